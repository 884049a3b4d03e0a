"""Checks that an SVM was fitted to the data that came with it."""

import warnings

import numpy as np

from svm_playground.arrays import Floats
from svm_playground.errors import InputError
from svm_playground.python.arguments import Inputs
from svm_playground.python.opening.fitted_svm import FittedSVM

_SAME = 1e-6
"""For f, relative to its range."""
_REMEDY = "Give the data that it was fitted to, in the same order."


def refuse_other_shapes(svm: FittedSVM, seen: Inputs) -> None:
    """What shows without solving."""
    estimator, (count, width) = svm.estimator, seen.X.shape
    if width != estimator.n_features_in_:
        reason = f"has {width:,} columns, but the {svm.name} was fitted to {estimator.n_features_in_:,}."
        raise InputError("X", f"{reason} {_REMEDY}", "conflict")
    if count != (fitted_count := getattr(estimator, "shape_fit_", seen.X.shape)[0]):
        reason = f"has {count:,} rows, but the {svm.name} was fitted to {fitted_count:,}."
        raise InputError("X", f"{reason} {_REMEDY}", "conflict")
    if (classes := seen.classes.tolist()) != svm.classes:
        reason = f"has the classes {classes!s:.200}, but the {svm.name} has {svm.classes!s:.200}."
        raise InputError("y", f"{reason} {_REMEDY}", "conflict")


def refuse_other_fit(svm: FittedSVM, seen: Inputs, optimum: Floats | None, steps: str) -> None:
    """A fit that is off the optimum either stopped early or answers another problem. Repeating it tells.

    `optimum` is the proved f, if there is one, in the estimator's units. `steps` names those before it.
    """
    found = svm.decisions(seen.X)
    if optimum is not None and _agree(found, optimum):
        return
    weights = seen.fields.get("sample_weight")
    remedy = _REMEDY
    if steps:
        remedy += (
            f" If you did, then transform and fit_transform may differ in {steps}: fit the {svm.name} alone "
            "to the transformed data, and give that."
        )
    if not _holds_support_vectors(svm, seen):
        reason = f"does not have the {svm.name}'s support vectors in their rows."
        raise InputError("X", f"{reason} {remedy}", "conflict")
    again = _decisions_of_refit(svm, seen)
    if again is not None and _agree(found, again):
        return
    if again is not None and _is_shuffled(svm, seen, again):
        reason = (
            "takes its steps in a random order, so its fit cannot be repeated, and nothing shows that it "
            "was fitted to this data. Fit it with a number as its random_state."
        )
        raise InputError("estimator", reason, "unsupported")
    reason = f"was not fitted to this data with its present parameters: a new {svm.name} finds another f."
    advice = (
        "If it was fitted with sample_weight, give that too." if weights is None else "Check sample_weight."
    )
    raise InputError("estimator", f"{reason} {remedy} {advice}", "conflict")


def _agree(one: Floats, other: Floats) -> bool:
    return bool(np.abs(one - other).max() <= _SAME * np.ptp(one) + 1e-12 * np.abs(one).max())


def _decisions_of_refit(svm: FittedSVM, seen: Inputs) -> Floats | None:
    with warnings.catch_warnings(action="ignore"):  # The caller has had them from the first fit.
        try:
            return svm.refitted(seen.X, seen.y, seen.fields.get("sample_weight")).decisions(seen.X)
        except ValueError:
            return None


def _is_shuffled(svm: FittedSVM, seen: Inputs, refit: Floats) -> bool:
    """Only liblinear, which keeps no support vectors, may take the points in a random order."""
    another = _decisions_of_refit(svm, seen) if svm.support_vectors is None else None
    return another is not None and not np.array_equal(refit, another)


def _holds_support_vectors(svm: FittedSVM, seen: Inputs) -> bool:
    if (vectors := svm.support_vectors) is None:
        return True
    # libsvm numbers only the points that have a weight.
    weighed = seen.X[np.broadcast_to(seen.fields.get("sample_weight", 1), len(seen.X)) > 0]
    rows, reach = svm.estimator.support_, _SAME * np.abs(seen.X).max()
    return any(
        np.abs(points.take(rows, axis=0, mode="clip") - vectors).max(initial=0) <= reach
        for points in (seen.X, weighed)
    )
