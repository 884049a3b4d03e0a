"""All that the core takes from scipy, cvxopt and orjson. It imports nothing else of ours.

scipy loads a subpackage when it is first named, and each takes longer than a solve. So none is imported here.
"""

from pathlib import Path
from typing import Any

from numpy.typing import NDArray

Array = NDArray[Any]


def use_portable() -> None:
    """Makes `backends.X` import `backends/portable/X.py`. Call it before any backend is imported."""
    __path__.insert(0, str(Path(__path__[0], "portable")))
