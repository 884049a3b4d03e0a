"""What one request may hold."""

MAX_BODY_BYTES = 5_000_000
MAX_POINTS = 10_000
MAX_LABEL_LENGTH = 200
MAX_DEGREE = 10
# Within these, squares and sums stay far from float64's own limits.
MAX_COORDINATE = 1e100
MIN_PARAMETER, MAX_PARAMETER = 1e-30, 1e30
