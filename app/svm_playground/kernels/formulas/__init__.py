"""Formulas that people type. They are data: read into a tree, and never run as code."""
