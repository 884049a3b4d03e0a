"""Array types and machine precisions."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.floating[Any]]
Indices = NDArray[np.intp]
Mask = NDArray[np.bool_]

# 64 mantissa bits on x86 Linux and macOS; plain float64 on Windows and Apple silicon.
Wide = np.longdouble

EPSILON = float(np.finfo(np.float64).eps)
WIDE_EPSILON = float(np.finfo(Wide).eps)
