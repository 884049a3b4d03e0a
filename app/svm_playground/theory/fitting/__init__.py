"""Regularised loss minimisation: min λR(w) + Σ loss(yᵢf(xᵢ))."""
