"""The quick solver: many duals at once, in float64. Each array has the problems along its first axis."""
