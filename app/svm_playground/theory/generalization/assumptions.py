"""Which assumptions of the bounds a sample and a model break."""

from collections.abc import Iterator

import numpy as np

from svm_playground.kernels.formulas.features import TypedFeatures
from svm_playground.kernels.formulas.kernel import TypedKernel
from svm_playground.models.model import Model
from svm_playground.theory.evaluation import Sample
from svm_playground.theory.generalization.capacity import is_bounded
from svm_playground.theory.testing import Source


def broken_assumptions(model: Model, sample: Sample, source: Source | None) -> Iterator[str]:
    if source is None:
        yield (
            "The points may not be a random sample, and R covers only them, not their distribution. "
            "So the bounds are only illustrative."
        )
    elif not (source.is_random and _is_drawn(sample, source)):
        yield "Some points were placed, not drawn at random, so the bounds are only illustrative."
    if source and (model.space.features or model.space.kernel_formula):
        prepared = sample.prepared(model)
        if not is_bounded(prepared.problem, prepared.scaling, source.bound):
            yield "The formula has a pole or a gap where points may fall, so no R and no margin bound holds."
        elif sample.points.shape[1] > 2 and isinstance(prepared.problem.space, TypedFeatures | TypedKernel):
            yield "R is the greatest that a search of the generator's domain found, and could be larger."
    if not sample.is_present.all():
        yield "Points of weight 0, or of a class outside this machine, are left out, and m counts the rest."
    if model.nu is not None:
        yield "Leaving a point out changes νm, so the leave-one-out figures hold C at the value that ν gives."
    has_fitted_gamma = model.space.gamma == "scale" and "gamma" in model.space.parameters
    if model.standardize or has_fitted_gamma:
        step = "Standardizing" if model.standardize else "An automatic γ"
        yield f"{step} lets the sample choose the space, which the bounds assume is fixed beforehand."


def _is_drawn(sample: Sample, source: Source) -> bool:
    drawn = source.training(len(sample.labels))
    return np.array_equal(drawn.points, sample.points) and np.array_equal(drawn.labels, sample.labels)
