"""Bounds on the test error, and what they are made of. docs/maths.md states each with its conditions."""
