"""The backends again, without scipy, cvxopt or orjson.

A browser uses them all (see `use_portable`), and an install without cvxopt uses `quadratic`.
"""
