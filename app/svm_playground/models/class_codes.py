"""How classes are numbered. Two are −1 and +1. Any more go on from 2, so that they keep their order."""

CODES = (-1, 1, 2, 3, 4, 5, 6, 7, 8, 9)
MOST_CLASSES = len(CODES)
