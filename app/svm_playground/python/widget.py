"""The notebook widget. static/widget.js and static/js/hosts/notebook.js are the other end."""

from collections.abc import Callable
from contextlib import suppress
from copy import copy
from dataclasses import replace
from inspect import isroutine
from types import MappingProxyType
from typing import Any

from numpy.typing import ArrayLike

from svm_playground import api
from svm_playground.api.operation import File, Host
from svm_playground.api.operations.links import DEFAULT_HEIGHT
from svm_playground.arrays import Floats
from svm_playground.backends import json
from svm_playground.errors import InputError, needs_plane
from svm_playground.models.recent_fits import RecentFits
from svm_playground.pages.assets import STATIC
from svm_playground.pages.notebook import widget_page
from svm_playground.parameters import FAMILY_PARAMETERS, KERNEL_PARAMETERS, PARAMETERS, Task
from svm_playground.picture.boundary import View
from svm_playground.python import user_classifier
from svm_playground.python.arguments import (
    Inputs,
    as_points,
    as_y,
    column_names,
    target_name,
    task_in,
    to_builtin,
    with_api_names,
)
from svm_playground.python.opening.distance import Distance
from svm_playground.python.opening.opened import Opened, opened
from svm_playground.python.operations import checked_seconds, solve_inputs
from svm_playground.python.result import Result, scene_figure
from svm_playground.python.scenes import inputs_from_scene, scene_from_inputs
from svm_playground.schema.refusals import validated
from svm_playground.schema.replies import Json
from svm_playground.schema.requests import Rectangle
from svm_playground.schema.sharing.scene import Scene, opening_scene, read_scene

try:
    import traitlets
    from anywidget import AnyWidget
    from IPython.display import publish_display_data

    from svm_playground.python.static_figure import StaticFigure
except ModuleNotFoundError as error:
    raise ModuleNotFoundError('The widget needs anywidget. Install "svm-playground[notebook]".') from error

_SPACE_FIELDS = {"kernel", "kernel_formula", "feature_map", "features"}
_RIVALS: dict[Task, list[set[str]]] = {
    "classify": [{"C", "lambda", "nu"}, {"nu", "loss"}, {"nu", "mode"}],
    "regress": [{"C", "lambda"}, {"epsilon", "nu"}],
    "outliers": [],
}
"""Choosing one field of a group resets the others."""
_OF_EVERY_TASK = {*_SPACE_FIELDS, *KERNEL_PARAMETERS, "standardize", "sample_weight"}
_MAX_MESSAGE_BYTES = 9_000_000
"""Jupyter's server closes the connection on a message over 10 MiB, and each request holds the points."""


def _scene_for_page(inputs: Inputs) -> Scene:
    scene = scene_from_inputs(inputs)
    if (size := len(json.dumps(scene.points))) > _MAX_MESSAGE_BYTES:
        limit = (
            f"takes {size / 1e6:.1f} MB as text, and a notebook's messages hold {_MAX_MESSAGE_BYTES / 1e6:g}"
        )
        raise InputError("X", f"{limit}. Round it, keep a part of it, or use solve.", "over_limit")
    return scene


def _kept_fields(inputs: Inputs, changes: Json) -> Json:
    """The fields that can stand beside the changed ones."""
    task, named = task_in(changes, inputs.task), with_api_names(dict.fromkeys(changes, True))
    chosen = {
        name
        for name, value in with_api_names(changes).items()
        if not (isinstance(value, str) and value in ("soft", "hinge"))
    }
    replaced = set(named).union(*(group for group in (_SPACE_FIELDS, *_RIVALS[task]) if group & chosen))
    kept = {
        name: value
        for name, value in inputs.fields.items()
        if name not in replaced and (task == inputs.task or name in _OF_EVERY_TASK)
    }
    spaces = with_api_names(kept | changes).keys() & _SPACE_FIELDS
    # Outliers have a kernel by default.
    has_kernel = spaces & {"kernel", "kernel_formula"} or (task == "outliers" and not spaces)
    return {name: value for name, value in kept.items() if has_kernel or name not in KERNEL_PARAMETERS}


def _first_inputs(X: Any, y: Any, fields: Json) -> Inputs:
    if X is None and y is None:
        opening = inputs_from_scene(opening_scene(task_in(fields, "classify")))
        X, y = opening.X, opening.y
        if opening.task != "classify":
            fields = _kept_fields(opening, fields) | fields
    return Inputs.of(X, y, fields)


def _bound(given: tuple[Any, ...], **named: Any) -> tuple[Any, ...]:
    """The estimator, X and y. Only what can be fitted is taken for an estimator."""
    has_estimator = given and isroutine(getattr(given[0], "fit", None))
    names = list(named)[0 if has_estimator else 1 :]
    if len(given) > len(names) or any(named[name] is not None for name in names[: len(given)]):
        raise TypeError("Playground takes (X, y) or (estimator, X, y), each once, and then keywords.")
    return tuple((named | dict(zip(names, given, strict=False))).values())


class Playground(AnyWidget):
    """The playground's page, solved by this kernel. It takes what `solve` takes, or nothing.

    `Playground(X, y)` classifies. With `task="regress"`, y holds targets. With X alone, it finds outliers.

    `Playground(estimator, X, y)` opens a fitted SVM, or a pipeline or a search that ends in one, with the
    data and any `sample_weight` that it was fitted to. For scikit-learn's, `distance` says how far that fit
    is from the proved optimum, until the points or the model change.

    `X`, `y`, `fields` and `result` follow the picture, and `observe` tells when. Setting `X` or `y`
    changes it. `result` is None while there is nothing to solve, as with points of only one class.
    """

    _esm = (STATIC / "widget.js").read_text(encoding="utf-8")
    height = traitlets.Int(DEFAULT_HEIGHT, min=240).tag(sync=True)
    edits = traitlets.Int().tag(sync=True)
    """A counter that the page raises, since marimo reruns cells only for a change that comes from there"""
    caption = traitlets.Unicode(read_only=True).tag(sync=True)
    """What is said under the picture, of the estimator that was opened"""
    distance = traitlets.Instance(Distance, allow_none=True, read_only=True)
    X = traitlets.Any()
    y = traitlets.Any()
    fields = traitlets.Instance(MappingProxyType, allow_none=True, read_only=True)
    result = traitlets.Instance(Result, allow_none=True, read_only=True)

    def __init__(
        self,
        *given: Any,
        estimator: Any = None,
        X: ArrayLike | None = None,
        y: ArrayLike | None = None,
        height: int = DEFAULT_HEIGHT,
        seconds: float = Host.seconds,
        **fields: Any,
    ) -> None:
        estimator, X, y = _bound(given, estimator=estimator, X=X, y=y)
        self._host = Host(seconds=checked_seconds(seconds))
        self._fits = RecentFits()
        """The page and `result` pose the same problem, and whichever comes first solves it for both."""
        with self._fits.in_use():
            self._opened = None if estimator is None else opened(estimator, X, y, fields, self._host.seconds)
        self._inputs = self._opened.inputs if self._opened else _first_inputs(X, y, fields)
        self._scene = _scene_for_page(self._inputs)
        self._revision, self._is_waiting = 0, False
        self._user_decision: user_classifier.Decision | None = None
        self._solved: Result | None = None
        """The scene's result. Unlike `result`, it stays while X and y differ in length."""
        self._static_figure = StaticFigure(self._repr_svg_, lambda: self.caption)
        super().__init__(height=height)
        self._publish()
        self.on_msg(self._on_page_message)

    def __setattr__(self, name: str, value: Any) -> None:
        if name in PARAMETERS or name in (
            *FAMILY_PARAMETERS,
            *_SPACE_FIELDS,
            "task",
            "lambda_",
            "sample_weight",
            "class_weight",
            "strategy",
        ):
            raise AttributeError(f"{name} is one of the fields. Change it with update({name}=...).")
        super().__setattr__(name, value)

    def update(self, X: ArrayLike | None = None, y: ArrayLike | None = None, **fields: Any) -> None:
        """Changes any of X, y and the fields at once, the `task` too. A field given as None is reset."""
        kept, task = _kept_fields(self._inputs, fields), task_in(fields, self._inputs.task)
        if task == "regress":
            kept["target_name"] = target_name(y) or self._inputs.target_name
        if y is None and task != "outliers":
            y = self.y
        points = self.X if X is None else X
        names = self._inputs.axis_names
        has_same_width = names and (not len(rows := as_points(points)) or rows.shape[1] == len(names))
        kept["axis_names"] = column_names(X) or (names if has_same_width else None)
        inputs = Inputs.of(points, y, kept | fields | {"task": task})
        # Weights belong to the points and the classes that they were given for.
        if "sample_weight" in kept and len(inputs.X) != len(self._inputs.X):
            del inputs.fields["sample_weight"]
        if isinstance(by_class := kept.get("class_weight"), dict):
            inputs.fields["class_weight"] = {
                label: by_class[label] for label in set(inputs.y) & by_class.keys()
            }
        scene = _scene_for_page(inputs)
        self._drop_user_decision(task)
        self._scene, self._inputs = scene, inputs
        self._revision += 1
        self.send(self._scene_message())
        self._publish()

    def compare(self, w: ArrayLike | Callable[..., ArrayLike] | None = None, b: float = 0) -> None:
        """Draws your own boundary or curve beside the proved one. With no argument, removes it.

        Give `w` and `b`, which mean what the result's do, or a function from rows of points to f.
        """
        if w is not None and self._scene.task == "regress" and self._scene.width != 1:
            raise InputError(
                "compare", "needs one feature to draw a curve. Compare with `result`.", "conflict"
            )
        if w is not None and not self._is_plane:
            raise needs_plane("compare", self._scene.width, "Give X two columns, or compare with `result`.")
        decision = w if w is None or callable(w) else user_classifier.from_coefficients(w, b, self._inputs)
        if decision:
            self._user_lines(decision, self._scene.view.as_view())  # Raises in the calling cell.
        self._user_decision = decision
        self.send({"kind": "own", "hasOwn": decision is not None})

    @traitlets.validate("X", "y")
    def _as_array(self, proposal: Any) -> Any:
        if proposal.trait.name == "y":
            y = as_y(proposal.value, self._inputs.task)
            if self._inputs.task == "regress" and (name := target_name(proposal.value)):
                self._inputs = replace(self._inputs, target_name=name)
            return y
        points = as_points(proposal.value)
        if names := column_names(proposal.value):
            self._inputs = replace(self._inputs, axis_names=tuple(names))
        return points

    @traitlets.observe("X", "y")
    def _on_data_change(self, _: Any) -> None:
        if self.y is not None and len(self.X) != len(self.y):
            # They are set one at a time, so the other is probably about to follow.
            self._is_waiting = True
            self._set_together({"result": None} | self._of_estimator(None))
            counts = f"X has {len(self.X)} rows and y has {len(self.y)}"
            self.send({"kind": "notice", "text": f"{counts}. The picture waits until they match."})
        elif self._is_waiting or to_builtin([self.X, self.y]) != to_builtin([self._inputs.X, self._inputs.y]):
            try:
                self.update()
            except InputError:
                self._publish()
                raise

    def _publish(self) -> None:
        """Sets X, y, fields and result together, so that no observer sees a partial change."""
        inputs, result, self._is_waiting = self._inputs, None, False
        with suppress(InputError), self._fits.in_use():  # The page shows the error.
            result = solve_inputs(inputs, self._host.seconds)
        values = {
            "X": inputs.X.copy(),
            "y": copy(inputs.y),
            "fields": MappingProxyType(inputs.keywords()),
            "result": result,
        }
        self._solved = result
        opened = self._opened if self._opened and result and self._opened.is_answered_by(result) else None
        self._set_together(values | self._of_estimator(opened))

    def _of_estimator(self, opened: Opened | None) -> Json:
        """Its caption and distance, and its line unless the user has their own. None takes them away."""
        if self._opened and bool(opened) != bool(self.caption):
            decision = self._opened.decision
            if opened and decision and self._is_plane and not self._user_decision:
                self.compare(decision)
            elif not opened and decision and self._user_decision is decision:
                self.compare()
        return {"caption": opened.caption if opened else "", "distance": opened and opened.distance}

    def _set_together(self, values: Json) -> None:
        with self.hold_trait_notifications():
            for name, value in values.items():
                if to_builtin(getattr(self, name)) != to_builtin(value):
                    self.set_trait(name, value)
            self._static_figure.refresh()

    def _scene_message(self) -> Json:
        return {"kind": "scene", "scene": self._scene.document(), "revision": self._revision}

    def _on_page_message(self, _: object, message: Json, __: object) -> None:
        reply: Json = {"kind": message["kind"], "to": message["from"], "id": message.get("id")}
        match message["kind"]:
            case "page":
                self.send(reply | {"html": widget_page(), "stillClass": self._static_figure.css_class})
            case "start":
                self.send(
                    reply
                    | self._scene_message()
                    | {"kind": "start", "hasOwn": self._user_decision is not None}
                )
            case "call":
                self.send(reply | self._reply(message["route"], message.get("body")))
            # An edit of a scene that Python has since replaced is dropped.
            case "edit" if message["revision"] == self._revision:
                self._apply_page_edit(read_scene(message["scene"]))
                self.send(self._scene_message() | {"editor": message["from"]})

    def _reply(self, route: str, body: str | None) -> Json:
        try:
            with self._fits.in_use():
                is_own = route == "own-boundary"
                reply = self._user_boundary(body) if is_own else api.perform(route, body, self._host)
        except InputError as error:
            return {"refusal": error.as_reply()}
        except Exception as error:  # It may be the student's function, and the page must not wait for ever.
            return {"refusal": {"detail": f"{type(error).__name__}: {error}"}}
        return {"text": reply.text if isinstance(reply, File) else json.dumps(reply).decode()}

    def _user_boundary(self, body: str | None) -> list[Any]:
        view: View = validated(Rectangle, json.loads((body or "").encode())).as_view()
        lines = self._user_lines(self._user_decision, view) if self._user_decision and self._is_plane else []
        return [line.tolist() for line in lines]

    @property
    def _is_plane(self) -> bool:
        return self._scene.width + (self._scene.task == "regress") == 2

    def _user_lines(self, decision: user_classifier.Decision, view: View) -> list[Floats]:
        return (user_classifier.curve if self._scene.task == "regress" else user_classifier.boundary)(
            decision, view
        )

    def _drop_user_decision(self, task: Task) -> None:
        """It means nothing in another task."""
        if self._user_decision and task != self._inputs.task:
            self.compare()

    def _apply_page_edit(self, scene: Scene) -> None:
        labels = self._inputs.y if self._inputs.task == "classify" else None
        self._drop_user_decision(scene.task)
        self._scene, self._inputs = scene, inputs_from_scene(scene, labels)
        self._publish()

    def _repr_svg_(self) -> str | None:
        if self._solved:
            with suppress(InputError), self._fits.in_use():
                return scene_figure(self._solved, self._scene.figure_fields(), self._host.seconds)
        return None

    def _ipython_display_(self) -> None:
        data, metadata = self._repr_mimebundle_() or ({}, {})
        publish_display_data(data, metadata)
        self._static_figure.show()

    def __repr__(self) -> str:
        return f"<Playground: {self.result or f'{len(self.X)} points, and nothing to solve'}>"
