"""What one request may hold."""

from svm_playground.data.files.table import MAX_POINTS as MAX_POINTS

MAX_WIDTH = 5000
"""Features of a point"""
MAX_NUMBERS = 1_000_000
"""Points × features, in one field"""
MAX_LABEL_LENGTH = 200
MAX_FOLDS = 20
MAX_GRID_SIDE = 12
# Within this, squares and sums stay far from float64's own limits.
MAX_COORDINATE = 1e100
MAX_STEPS = 100
"""Values of C, θ or m in one request."""
