"""The estimators' one limit."""

import psutil

_NEGLIGIBLE_BYTES = 50e6
_SOLVER_BYTES = 400e6
"""The most that its cached rows and its factored systems take, however many points there are."""
_COPIES_OF_A_FEATURE, _COPIES_OF_A_VARIABLE = 12, 30
"""The solver's arrays, some of them in long double."""


def require_memory(numbers: float, purpose: str, remedy: str, besides: float = 0.0) -> None:
    """For so many floats. Running out later would make the system swap, or end the whole process."""
    needed = 8 * numbers + besides
    if needed > _NEGLIGIBLE_BYTES and needed > (free := psutil.virtual_memory().available):
        raise MemoryError(
            f"{purpose} needs about {needed / 1e9:,.1f} GB of memory, but {free / 1e9:,.1f} GB are free. {remedy}"
        )


def require_memory_to_fit(count: int, features: int, machines: int, variables: int) -> None:
    """For `count` points, and machines of which the largest has `variables` dual coefficients."""
    own = features + variables
    numbers = _COPIES_OF_A_FEATURE * count * features + _COPIES_OF_A_VARIABLE * machines * variables
    purpose = f"Fitting {count:,} points" + (f" with {machines:,} pairs of classes" if machines > 1 else "")
    remedy = f"Use fewer points or fewer {'classes' if machines > 1 else 'features'}."
    require_memory(numbers + machines * own, purpose, remedy, min(_SOLVER_BYTES, 40 * variables**2))
