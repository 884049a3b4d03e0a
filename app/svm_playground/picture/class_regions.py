"""The picture of several classes: where each wins, and where the machines leave a doubt."""

from dataclasses import dataclass
from math import isqrt

import numpy as np

from svm_playground.arrays import Floats
from svm_playground.models.fitted import Fitted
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


def seconds_to_draw(fitted: Fitted, view: View, resolution: int) -> float:
    scaling = fitted.prepared.scaling
    return sum(drawing_seconds(each.classifier, scaling, view, resolution) for each in fitted.solutions)


def class_regions(
    fitted: Fitted, view: View, resolution: int = MIN_RESOLUTION, most: int = MAX_RESOLUTION
) -> ClassRegions:
    scaling, classifiers = fitted.prepared.scaling, [each.classifier for each in fitted.solutions]
    costliest = max(classifiers, key=lambda each: each.term_count)
    wanted = resolution_for(costliest, view.spans / scaling.scale, resolution)
    size = min(max(wanted, resolution), most, isqrt(_MOST_VALUES // len(classifiers)))
    x1, x2 = view.axes(affordable(classifiers, size))
    fields = np.empty((len(classifiers), len(x2), len(x1)))
    for field, classifier in zip(fields, classifiers, strict=True):
        field[:] = field_of(classifier, scaling, x1, x2)
    gaps = np.zeros(fields.shape[1:])
    if costliest.space.may_be_undefined:
        fields, gaps = np.nan_to_num(fields), (0 * fields).sum(axis=0)
    tally = fitted.voting.tally(fields.reshape(len(fields), -1))

    def traced(field: Floats) -> tuple[Paths, Paths]:
        (lines,), (rings,) = trace(x1, x2, field.reshape(gaps.shape) + gaps, [0.0], view.decimals)
        return lines, rings

    lead, count = np.maximum(tally.lead, _LEAST_LEAD), fitted.prepared.class_count
    found = [traced(np.where(tally.winners == index, lead, -lead)) for index in range(count)]
    return ClassRegions(
        [rings for _, rings in found],
        [line for lines, _ in found[1:] for line in lines],  # The first class's are all among the others'.
        {name: traced(field)[1] for name, field in tally.doubts.items()},
        gaps_in(x1, x2, gaps, view.decimals),
    )
