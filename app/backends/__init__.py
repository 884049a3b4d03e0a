"""All that the core takes from scipy and orjson, which a browser lacks. It imports nothing else of ours."""

from typing import Any

from numpy.typing import NDArray

Array = NDArray[Any]
