"""Array types and machine precisions."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.floating[Any]]
Indices = NDArray[np.intp]
Mask = NDArray[np.bool_]
BigInts = NDArray[np.object_]
"""Python's integers, which have no limit"""

# 64 mantissa bits on x86 Linux and macOS, 113 in a browser, and plain float64 on Windows and Apple silicon.
LongDouble = np.longdouble

EPSILON = float(np.finfo(np.float64).eps)
LONG_DOUBLE_EPSILON = max(float(np.finfo(LongDouble).eps), 2.0**-63)
"""No finer than on x86, since `backends.special.exp` promises no more."""


def greatest(values: Floats) -> float:
    """A vector's maximum, or NaN if it holds one. On a short vector, `max` takes four times as long."""
    return float(values[values.argmax()])
