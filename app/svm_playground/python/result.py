"""What `solve`, `regress` and `one_class` give back."""

import warnings
from collections.abc import Callable, Iterator
from functools import cached_property
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from svm_playground.api import operations
from svm_playground.api.operations.answers import refuse_overflow
from svm_playground.api.operations.probability import calibrated
from svm_playground.arrays import Floats
from svm_playground.backends import json
from svm_playground.deadline import Deadline
from svm_playground.models.fitted import Fitted
from svm_playground.models.outliers import Outliers
from svm_playground.models.probabilities import Sigmoids
from svm_playground.python.arguments import Inputs, as_points
from svm_playground.schema.refusals import validated
from svm_playground.schema.replies import Json
from svm_playground.schema.requests import ViewRequest

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_FLOAT_FIELDS = ("w", "alphas", "decision", "slacks", "direction", "coefficients", "centre")
_INDEX_FIELDS = ("support_vectors", "indices", "outliers")
_SHOWN_COEFFICIENTS = 12
_BATCH_ROWS = 10_000


class InexactWarning(UserWarning):
    """Time or precision ran out before the answer was proved."""


class Fields(dict[str, Any]):
    """A part of a reply. Its fields are both keys and attributes."""

    def __getattr__(self, name: str) -> Any:
        if name not in self:
            raise AttributeError(f"There is no field {name!r}. There are {', '.join(self)}.")
        return self[name]

    def __dir__(self) -> list[str]:
        return list(self)


def with_attributes(value: Any) -> Any:
    if isinstance(value, dict):
        return Fields({name: with_attributes(each) for name, each in value.items()})
    return list(map(with_attributes, value)) if isinstance(value, list) and _holds_objects(value) else value


def _holds_objects(values: list[Any]) -> bool:
    """No list in a reply mixes objects with numbers or text."""
    first = next((each for each in values if each is not None), None)
    return isinstance(first, dict) or (isinstance(first, list) and (not first or _holds_objects(first)))


def _with_arrays(reply: Json) -> Json:
    kinds = dict.fromkeys(_FLOAT_FIELDS, float) | dict.fromkeys(_INDEX_FIELDS, int)
    arrays = {
        name: np.array(reply[name], kind) for name, kind in kinds.items() if reply.get(name) is not None
    }
    return Fields(with_attributes(reply) | arrays)


def scene_figure(result: "Result", fields: Json, seconds: float) -> str:
    """The result's own model, in the view and style of the scene that it answers."""
    return operations.export.figure(
        validated(operations.export.ExportRequest, fields), Deadline.after(seconds), result._fitted
    )


class Result:
    """An SVM with its proof. Each field of the API's reply is an attribute, and `reply` holds them as JSON.

    With two classes these include `w`, `b`, `margin`, `alphas` and `certificate`.
    With more, each of `machines` has them. A regression has `fitted`, `coefficients`, `epsilon` and `rmse`,
    and one class has `outliers`, `alphas`, and `rho` or `radius`.
    """

    def __init__(
        self, inputs: Inputs, request: Any, fitted: Fitted, reply_for: Callable[[Any], Json], seconds: float
    ) -> None:
        self.X, self.y, self.status = inputs.X, inputs.y, fitted.status
        self.task = inputs.task
        self.classes: Any = inputs.classes if self.task == "classify" else None
        """With two classes, f > 0 predicts the second"""
        self._inputs, self._request, self._fitted, self._reply_for = inputs, request, fitted, reply_for
        self._seconds = seconds
        if request.view or request.predict is not None or getattr(request, "probability", False):
            _ = self.reply  # Raise any error in those now, not when a field is read.

    @cached_property
    def reply(self) -> Json:
        reply: Json = json.loads(json.dumps(self._reply_for(self._request)))
        return reply

    @cached_property
    def _fields(self) -> Json:
        fields = _with_arrays(self.reply)
        if "machines" in fields:
            fields["machines"] = list(map(_with_arrays, self.reply["machines"]))
            fields["fitted"] = fields["fitted"] and self.classes[self._fitted.training_predictions]
        elif fields.get("fitted") is not None:
            fields["fitted"] = np.array(fields["fitted"])
        return fields

    def __getattr__(self, name: str) -> Any:
        fields = {} if name.startswith("_") or name == "reply" else self._fields
        if name in fields:
            return fields[name]
        is_machine_field = name in fields.get("machines", [{}])[0]
        advice = ". With several classes, each of `machines` has one" if is_machine_field else ""
        raise AttributeError(f"The result has no {name!r}{advice}.", name=name, obj=self)

    def __dir__(self) -> list[str]:
        return [*super().__dir__(), *self._fields]

    def predict(self, X: ArrayLike) -> NDArray[Any]:
        """The class of each row, its value in regression, or +1 for an inlier and −1 for an outlier."""
        if self.task != "classify":
            values = self.decision_function(X)
            return values if self.task == "regress" else Outliers.predicted(values)
        winners = [self._fitted.voting.winners(part) for part in self._decisions(X)]
        labels: NDArray[Any] = self.classes.take(np.concatenate(winners))
        return labels

    def decision_function(self, X: ArrayLike) -> Floats:
        """f at each row. With several classes, it has a column for each of `machines`."""
        decisions = np.concatenate([part.T for part in self._decisions(X)])
        return decisions if decisions.shape[1] > 1 else decisions[:, 0]

    def predict_proba(self, X: ArrayLike) -> Floats:
        """Platt's probability of each of `classes` at each row. The first call takes five more fits.

        f decides the class, so near the boundary the likeliest may not be the one that `predict` gives.
        """
        return np.concatenate([self._sigmoids.probabilities(part) for part in self._decisions(X)])

    @cached_property
    def _sigmoids(self) -> Sigmoids:
        if self.task != "classify":
            raise ValueError("Only a classifier has probabilities.")
        reply, sigmoids = calibrated(self._request, self._fitted, Deadline.after(self._seconds))
        if not sigmoids:
            raise ValueError(f"There are no probabilities, as a fold has no answer. {reply['message']}")
        if reply["status"] == "inexact":
            warnings.warn(reply["message"], InexactWarning, stacklevel=4)
        return sigmoids

    def _decisions(self, X: ArrayLike) -> Iterator[Floats]:
        if not self._fitted.can_predict:
            lack = {"classify": "classifier", "regress": "function", "outliers": "boundary"}[self.task]
            raise ValueError(f"There is no {lack}, as the status is {self.status}. {self.message}")
        points = as_points(self._inputs.matched(X, "X"), self.X.shape[1])
        for start in range(0, max(len(points), 1), _BATCH_ROWS):
            refuse_overflow(
                decisions := self._fitted.decisions(points[start : start + _BATCH_ROWS]), "X", start
            )
            yield decisions

    def plot(self, ax: "Axes | None" = None, projection: str | Json | None = None) -> "Axes":
        """Draws the points, and the boundary and its margins or the curve and its tube, on Matplotlib's axes.

        `projection` is "margin", "slice" or "pca", or a dict as in a scene. More than two features are
        shown along w by default, or with several classes on their principal axes, as are outliers.
        A regression on several features is shown as "predicted" against true, or as a "slice".
        """
        from svm_playground.data.export.projected import projected
        from svm_playground.python.plotting import plot

        request = self._export_request({"method": projection} if isinstance(projection, str) else projection)
        report = operations.export.report_of(request, self._fitted)
        return plot(self, report, projected(report, request.wanted()), self._reply_with_view, ax)

    def _export_request(self, projection: Json | None = None) -> "operations.export.ExportRequest":
        own = {
            field.alias or name
            for name, field in operations.export.MODEL_REQUESTS[self.task].model_fields.items()
        }
        body = {name: value for name, value in self._inputs.body().items() if name in own}
        style = {"task": self.task, "names": self._inputs.named_axes(), "projection": projection}
        return validated(operations.export.ExportRequest, body | style)

    def _reply_with_view(self, view: Json) -> Json:
        update = {"view": validated(ViewRequest, view), "predict": None, "brief": False, "probability": False}
        return self._reply_for(self._request.model_copy(update=update))

    def _repr_svg_(self) -> str:
        from svm_playground.data.export.figure import figure_svg
        from svm_playground.data.export.projected import Wanted

        return figure_svg(operations.export.report_of(self._export_request(), self._fitted), Wanted())

    def __repr__(self) -> str:
        classes = f" in {len(self.classes)} classes" if self.task == "classify" else ""
        facts = [self.status, f"{len(self.X)} points{classes}"]
        if self.reply.get("outliers") is not None:
            facts.append(f"{len(self.outliers)} outliers")
        if self.support_vectors is not None:
            facts.append(f"{len(self.support_vectors)} support vectors")
        if w := self.reply.get("w"):
            shown = [f"{each:.4g}" for each in w[:_SHOWN_COEFFICIENTS]] + ["…"] * (
                len(w) > _SHOWN_COEFFICIENTS
            )
            facts.append(f"w = ({', '.join(shown)})")
        facts += [
            f"{name} = {self.reply[name]:.4g}"
            for name in ("b", "margin", "epsilon", "rmse", "rho", "radius")
            if self.reply.get(name) is not None
        ]
        return f"<Result: {', '.join(facts)}{'' if self.status == 'optimal' else '. ' + self.message}>"
