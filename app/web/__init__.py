"""HTTP: the only package that imports FastAPI."""
