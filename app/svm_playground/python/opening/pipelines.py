"""From a pipeline or a search to the SVM inside it, and to the points that the SVM saw."""

from collections.abc import Sequence
from contextlib import suppress
from copy import copy, deepcopy
from dataclasses import dataclass
from typing import Any

import numpy as np

from svm_playground.arrays import Floats
from svm_playground.errors import InputError
from svm_playground.python.arguments import column_names
from svm_playground.solver.scaling import Scaling

_ROUNDING = 1e-9
"""In standard deviations. A scaler that works in float32 is further off, and poses another problem."""


@dataclass(frozen=True)
class Parts:
    steps: tuple[Any, ...]
    """The transformers before it"""
    last: Any

    @classmethod
    def of(cls, estimator: Any) -> "Parts":
        if isinstance(estimator, type):
            raise InputError("estimator", f"is the class {estimator.__name__}. Give one that is fitted.")
        if hasattr(estimator, "best_estimator_"):
            return cls.of(estimator.best_estimator_)
        if hasattr(estimator, "refit"):
            reason = "is a search with no best estimator. Fit it first, with refit left on."
            raise InputError("estimator", reason, "missing")
        if not hasattr(estimator, "steps"):
            return cls((), estimator)
        parts = [cls.of(step) for _, step in estimator.steps if step not in (None, "passthrough")]
        *steps, last = [step for part in parts for step in (*part.steps, part.last)] or [None]
        return cls(tuple(steps), last)

    @property
    def step_names(self) -> str:
        return " and ".join(type(step).__name__ for step in self.steps)

    @property
    def fitted_columns(self) -> list[str] | None:
        names = getattr((*self.steps, self.last)[0], "feature_names_in_", None)
        return None if names is None else list(names)

    def matched(self, X: Any) -> Any:
        """A data frame's columns, by the names that were fitted."""
        given, wanted = column_names(X), self.fitted_columns
        if not (given and wanted):
            return X
        if missing := [name for name in wanted if name not in given]:
            reason = f"lacks the column {missing[0]!r}, which the estimator was fitted to. Give that data."
            raise InputError("X", reason, "conflict")
        return X[wanted]

    def transformed(self, X: Any) -> Any:
        X = deepcopy(X) if self.steps else X  # A step may work in place.
        for step in self.steps:
            name = type(step).__name__
            if not hasattr(step, "transform"):
                reason = (
                    f"has the step {name}, which is no transformer. Give its last step, and what that saw."
                )
                raise InputError("estimator", reason, "unsupported")
            try:
                X = step.transform(X)
            except (ValueError, TypeError) as error:
                raise InputError("X", f"does not pass the step {name}: {error}", "conflict") from None
        return X

    def names_after(self, names: Sequence[str] | None, width: int) -> list[str]:
        """Of the transformed features. One that keeps its name says that it has not kept its units."""
        count = len(names) if names else getattr(self.steps[0], "n_features_in_", width)
        before = list(names or (f"x{number + 1}" for number in range(count)))
        with suppress(AttributeError, ValueError):  # A step need not name what it gives.
            after = before
            for step in map(copy, self.steps):
                vars(step).pop("feature_names_in_", None)  # It would refuse any others.
                after = list(step.get_feature_names_out(after))
            if len(after) == width:
                return [f"{name} (transformed)" if name in before else name for name in after]
        return [f"transformed feature {number + 1}" for number in range(width)]


def as_standardizing(given: Floats, seen: Floats, *, may_shift: bool) -> Scaling | None:
    """The map from `given` to `seen`, if it is the page's own standardizing, or that and a harmless shift."""
    if given.shape != seen.shape:
        return None
    own = Scaling.fit(given)
    shift = seen.mean(axis=0) if may_shift else 0.0
    if np.abs(own.apply(given) + shift - seen).max() > _ROUNDING:
        return None
    return Scaling(own.mean - shift * own.scale, own.scale)
