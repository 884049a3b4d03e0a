"""All that the core takes from scipy, cvxopt and orjson. It imports nothing else of ours."""

from pathlib import Path
from typing import Any

from numpy.typing import NDArray

Array = NDArray[Any]


def use_portable() -> None:
    """Puts each module of `portable` in the place of its namesake. Call it before any of them is imported."""
    __path__.insert(0, str(Path(__path__[0], "portable")))
