"""What one request may hold."""

from svm_playground.data.files.table import MAX_NUMBERS as MAX_NUMBERS
from svm_playground.data.files.table import MAX_POINTS as MAX_POINTS
from svm_playground.data.files.table import MAX_WIDTH as MAX_WIDTH

MAX_LABEL_LENGTH = 200
MAX_FOLDS = 20
MAX_GRID_SIDE = 20
# Within this, squares and sums stay far from float64's own limits.
MAX_COORDINATE = 1e100
MAX_STEPS = 100
"""Values of C, θ or m in one request."""
