"""The estimators' one limit."""

import psutil

from svm_playground.solver.mapped_points import MappedPoints

_NEGLIGIBLE_BYTES = 50e6
_SOLVER_BYTES = 400e6
"""The most that its cached rows and its factored systems take, however many points there are."""
_COPIES_OF_A_FEATURE, _COPIES_OF_A_VARIABLE = 12, 30
"""The solver's arrays, some of them in long double."""


def require_memory(numbers: float, purpose: str, remedy: str, besides: float = 0.0) -> None:
    """For so many floats. Running out later would make the system swap, or end the whole process."""
    needed = 8 * numbers + besides
    if needed > _NEGLIGIBLE_BYTES and needed > (free := psutil.virtual_memory().available):
        cause = f"{purpose} needs about {needed / 1e9:,.1f} GB of memory, but {free / 1e9:,.1f} GB are free."
        raise MemoryError(f"{cause} {remedy}")


def require_memory_to_fit(mapped: MappedPoints, machines: int, variables: int) -> None:
    """For machines of which the largest has `variables` dual coefficients."""
    count, features = mapped.points.shape
    if not mapped.kernel:
        features = len(mapped.features.float_lift(mapped.points[:1]))
    numbers = _COPIES_OF_A_FEATURE * count * features + machines * (
        _COPIES_OF_A_VARIABLE * variables + features
    )
    purpose = f"Fitting {count:,} points" + (f" with {machines:,} pairs of classes" if machines > 1 else "")
    remedy = f"Use fewer points or fewer {'classes' if machines > 1 else 'features'}."
    require_memory(numbers, purpose, remedy, min(_SOLVER_BYTES, 40 * variables**2))
