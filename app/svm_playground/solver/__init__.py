"""The dual problem, the methods that solve it, and the certificate. See docs/solver.md."""
