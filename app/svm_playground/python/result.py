"""What `solve` gives back."""

import re
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from svm_playground import api
from svm_playground.arrays import Floats
from svm_playground.errors import InputError
from svm_playground.python.arguments import Given, as_points, column_names
from svm_playground.schema.replies import Json, Predictor
from svm_playground.schema.requests import ClassesRequest

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_NUMBERS = ("w", "alphas", "decision", "slacks", "direction")
_INDICES = ("support_vectors", "indices")
_OF_MODEL = {field.alias or name for name, field in ClassesRequest.model_fields.items()}
_ROWS_AT_ONCE = 10_000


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
    return list(map(with_attributes, value)) if isinstance(value, list) else value


def _with_arrays(reply: Json) -> Json:
    kinds = dict.fromkeys(_NUMBERS, float) | dict.fromkeys(_INDICES, int)
    arrays = {
        name: np.array(reply[name], kind) for name, kind in kinds.items() if reply.get(name) is not None
    }
    return Fields(with_attributes(reply) | arrays)


class Result:
    """An SVM with its proof. Each field of the API's reply is an attribute, and `reply` holds them as JSON.

    With two classes these include `w`, `b`, `margin`, `alphas` and `certificate`.
    With more, each of `machines` has them.
    """

    status: str
    message: str
    classes: NDArray[Any]
    """Of two, the second is the one where f > 0"""

    def __init__(self, given: Given, reply: Json, predictor: Predictor | None) -> None:
        vars(self).update(_with_arrays(reply))
        self.X, self.y, self.reply = given.X, given.y, reply
        self.classes = given.own_labels(reply["classes"])
        self._given, self._predictor = given, predictor
        if "machines" in reply:
            self.machines = list(map(_with_arrays, reply["machines"]))
            self.fitted = reply["fitted"] and given.own_labels(reply["fitted"])

    def __getattr__(self, name: str) -> Any:
        machines = vars(self).get("machines")
        advice = (
            ". With several classes, each of `machines` has one" if machines and name in machines[0] else ""
        )
        raise AttributeError(f"The result has no {name!r}{advice}.", name=name, obj=self)

    def predict(self, X: ArrayLike) -> NDArray[Any]:
        """The class of each row."""
        return self._given.own_labels([label for part in self._predictions(X) for label in part["labels"]])

    def decision_function(self, X: ArrayLike) -> Floats:
        """f at each row. With several classes, it has a column for each of `machines`."""
        nothing = np.empty((0, len(self.machines)) if len(self.classes) > 2 else 0)
        return np.concatenate([nothing, *(part["decision"] for part in self._predictions(X))])

    def _predictions(self, X: ArrayLike) -> list[Json]:
        if not self._predictor:
            raise ValueError(f"There is no classifier, as the status is {self.status}. {self.message}")
        points, names, known = as_points(X), column_names(X), self._given.axis_names
        if names and known and names[::-1] == list(known) != names:
            raise InputError("X", f"has its columns the other way round. Give them as {list(known)}.")
        parts = []
        for start in range(0, len(points), _ROWS_AT_ONCE):
            try:
                parts.append(self._predictor(points[start : start + _ROWS_AT_ONCE]))
            except InputError as error:
                row = re.fullmatch(r"predict\[(\d+)]", error.field)
                field = f"X[{start + int(row[1])}]" if row else error.field
                raise InputError(field, error.reason, error.code) from None
        return parts

    def plot(self, ax: "Axes | None" = None) -> "Axes":
        """Draws the points, the boundary and the margins, by default on Matplotlib's current axes."""
        from svm_playground.python.plotting import plot

        route = "multiclass" if len(self.classes) > 2 else "solve"
        return plot(self, self._given.axis_names, lambda view: api.call(route, self._again() | view), ax)

    def _again(self) -> Json:
        """The request, with a start that makes it quick."""
        body = {name: value for name, value in self._given.body().items() if name in _OF_MODEL}
        if len(self.classes) > 2:
            starts = [machine["alphas"] for machine in self.reply["machines"]]
            return body | {"warm_start": starts if all(starts) else None}
        body.pop("strategy", None)
        return body | {"warm_start": self.reply["alphas"]}

    def _repr_svg_(self) -> str:
        body = self._again() | ({"warm_start": None} if len(self.classes) > 2 else {})
        figure: str = api.call("export/svg", body | {"names": self._given.named_axes()})
        return figure

    def __repr__(self) -> str:
        facts = [self.status, f"{len(self.X)} points in {len(self.classes)} classes"]
        if self.support_vectors is not None:
            facts.append(f"{len(self.support_vectors)} support vectors")
        if w := self.reply.get("w"):
            facts.append(f"w = ({', '.join(f'{each:.4g}' for each in w)})")
        facts += [
            f"{name} = {self.reply[name]:.4g}" for name in ("b", "margin") if self.reply.get(name) is not None
        ]
        return f"<Result: {', '.join(facts)}{'' if self.status == 'optimal' else '. ' + self.message}>"
