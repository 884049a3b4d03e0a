"""Feature maps, kernels and typed formulas."""
