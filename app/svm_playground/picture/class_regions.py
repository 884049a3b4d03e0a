"""The picture of several classes: where each wins, and where the machines leave a doubt."""

from dataclasses import dataclass
from math import isqrt

import numpy as np

from svm_playground.arrays import Floats
from svm_playground.models.multiclass import Multiclass
from svm_playground.picture.boundary import (
    MAX_RESOLUTION,
    MIN_RESOLUTION,
    View,
    affordable,
    drawing_seconds,
    field_of,
    resolution_for,
)
from svm_playground.picture.contours import Paths, gaps_in, trace

_MOST_VALUES = 1_500_000
"""Grid cells × machines"""
_LEAST_LEAD = 1e-300


@dataclass(frozen=True)
class ClassRegions:
    regions: list[Paths]
    """For each class, closed rings around where it wins"""
    borders: Paths
    doubts: dict[str, Paths]
    undefined: Paths


def seconds_to_draw(ensemble: Multiclass, view: View, resolution: int) -> float:
    scaling = ensemble.machines[0].prepared.scaling
    return sum(drawing_seconds(each.classifier, scaling, view, resolution) for each in ensemble.solutions)


def class_regions(
    ensemble: Multiclass, view: View, resolution: int = MIN_RESOLUTION, most: int = MAX_RESOLUTION
) -> ClassRegions:
    scaling, classifiers = (
        ensemble.machines[0].prepared.scaling,
        [each.classifier for each in ensemble.solutions],
    )
    wanted = min(resolution_for(each, view.spans / scaling.scale, resolution) for each in classifiers)
    size = min(max(wanted, resolution), most, isqrt(_MOST_VALUES // len(classifiers)))
    x1, x2 = view.axes(affordable(classifiers, size))
    fields = np.array([field_of(each, scaling, x1, x2) for each in classifiers])
    tally, gaps = ensemble.tally(np.nan_to_num(fields)), (0 * fields).sum(axis=0)

    def traced(field: Floats) -> tuple[Paths, Paths]:
        (lines,), (rings,) = trace(x1, x2, field + gaps, [0.0], view.decimals)
        return lines, rings

    lead = np.maximum(tally.lead, _LEAST_LEAD)
    found = [traced(np.where(tally.winners == place, lead, -lead)) for place in range(len(ensemble.signs))]
    return ClassRegions(
        [rings for _, rings in found],
        [line for lines, _ in found[1:] for line in lines],  # The first class's are all among the others'.
        {name: traced(field)[1] for name, field in tally.doubts.items()},
        gaps_in(x1, x2, gaps, view.decimals),
    )
