"""A problem as a figure, a table or code."""

from contextlib import suppress
from dataclasses import replace
from functools import cached_property
from typing import Annotated, Any

import numpy as np
from pydantic import Field

from svm_playground.api.operation import File
from svm_playground.api.operations.one_class import OutliersRequest
from svm_playground.api.operations.regress import RegressionRequest
from svm_playground.arrays import Floats
from svm_playground.data.export.points_csv import points_csv
from svm_playground.data.export.projected import Wanted
from svm_playground.data.export.report import Names, Report
from svm_playground.deadline import Deadline
from svm_playground.errors import InputError
from svm_playground.kernels.spaces import KERNELS
from svm_playground.models.class_codes import CODES
from svm_playground.models.fitted import Fitted, fit
from svm_playground.models.model import Model, Prepared
from svm_playground.models.solve import Answer, solve
from svm_playground.parameters import Y_FIELDS, Task, route_for
from svm_playground.schema.fields import (
    Flag,
    ManyLabels,
    OneOf,
    Points,
    StrictModel,
    parameter_fields,
)
from svm_playground.schema.recipes import OwnTestFields
from svm_playground.schema.refusals import validated
from svm_playground.schema.replies import Json
from svm_playground.schema.requests import (
    ClassesRequest,
    FormulationFields,
    NamesRequest,
    PlaneView,
    Targets,
    WarmRequest,
    as_targets,
)
from svm_playground.schema.sharing.scene import PROJECTIONS, Projection
from svm_playground.schema.sharing.scene_model import Code, SceneModel
from svm_playground.theory.evaluation import Sample
from svm_playground.theory.model_comparison import Varied, variations

MEDIA_TYPES = {"svg": "image/svg+xml", "csv": "text/csv", "python": "text/plain", "curl": "text/plain"}


class ExportParams(StrictModel):
    form: Annotated[str, OneOf(MEDIA_TYPES)] = Field(
        description="A figure, a table of the points, a Python script, or a curl command."
    )


class LabelledRequest(ClassesRequest, FormulationFields):
    """Points in any number of classes, and the SVMs to fit to them."""


MODEL_REQUESTS: dict[Task, Any] = {
    "classify": LabelledRequest,
    "regress": RegressionRequest,
    "outliers": OutliersRequest,
}
"""Each task's points and model, with nothing about the reply"""
_MODEL_FIELDS = {name for request in MODEL_REQUESTS.values() for name in request.model_fields}
_TaskFields = parameter_fields(("epsilon", "shape", "standardize_target"))


class ExportRequest(_TaskFields, LabelledRequest, WarmRequest, OwnTestFields):  # type: ignore[misc,valid-type]
    """The points and the model are as the task's own route takes them, with its defaults."""

    task: Task | None = Field(None, description="By default `regress` with `targets`, and else `classify`.")
    kernel: Annotated[str, OneOf(KERNELS)] = Field(
        "linear", description="As in the task's own route: by default `linear`, or for outliers `rbf`."
    )
    points: Points = Field(min_length=1, description=ClassesRequest.model_fields["points"].description)  # type: ignore[assignment]
    labels: ManyLabels | None = Field(None, description="To classify: one a point.")  # type: ignore[assignment]
    targets: Targets | None = Field(None, description="To regress: one a point.")
    test_targets: Targets | None = Field(None, description="To regress: one for each of `test_points`.")
    names: NamesRequest = Field(
        NamesRequest(), description="Of the columns and classes. Classes default to their labels."
    )
    view: PlaneView | None = Field(
        None, description="What the plain plot or the slice must show; by default, the points."
    )
    projection: Projection | None = Field(
        None,
        description="As in a scene. By default the plain plot, and for more features `margin`, `predicted` "
        "in regression, or `pca` where there is no single w. A `view` with a `plane` takes its place.",
    )
    stretch: Flag = Field(False, description="Let the figure's axes have different scales.")
    pair: tuple[Code | None, Code] | None = Field(
        None,
        description="The one machine that the figure and the table show, as [negative, positive]. "
        "The classes count −1, 1, 2, … in rising order, and null stands for the rest.",
    )
    is_scene: Flag = Field(
        False,
        description="Whether the labels are a scene's own, and so choose the marks, `names` and `pair`.",
    )
    pinned: SceneModel | None = Field(
        None, description="A scene's model, whose boundary the figure shows too."
    )
    vary: Varied | None = Field(None, description="Make the figure the nine small plots of `/compare`.")

    @property
    def own_task(self) -> Task:
        return self.task or ("regress" if self.targets is not None and self.labels is None else "classify")

    def stated(self, *, but: str = "") -> Json:
        """The points and the model, as far as the caller gave them."""
        return self.model_dump(
            include=_MODEL_FIELDS - {but}, exclude_unset=True, exclude_none=True, by_alias=True
        )

    @cached_property
    def own(self) -> Any:
        """As the task's own request, which refuses the fields of the others."""
        return self._own_with(self.stated(but="points"))

    def _own_with(self, fields: Json) -> Any:
        checked = validated(MODEL_REQUESTS[self.own_task], fields | {"points": self.points[:2]})
        return checked.model_copy(update={"points": self.points})

    def sample(self) -> Sample:
        sample: Sample = self.own.sample()
        for task, name in Y_FIELDS.items():
            if name and task != self.own_task and getattr(self, f"test_{name}"):
                reason = f'cannot be given when the task is "{self.own_task}". Leave them out.'
                raise InputError(f"test_{name}", reason, "conflict")
        self._check_widths()
        return sample

    def model(self) -> Model:
        model: Model = self.own.model()
        return model

    def tested(self) -> tuple[Floats, Floats] | None:
        """The test points as a report holds them."""
        if self.own_task == "classify":
            return (test.points, self.codes_of(test.labels)) if (test := self.own_test()) else None
        if (rows := self.test_points) is None or not len(rows):
            return None
        if self.own_task == "regress":
            rows = np.column_stack([rows, as_targets(self.test_targets or [], rows, "test_targets")])
        return rows, np.ones(len(rows))

    def _check_widths(self) -> None:
        """A projection gives the view its plane. A regression's view has the target upward."""
        is_sliced = self.view and ((self.projection and not self.view.plane) or self.own_task == "regress")
        ClassesRequest._check_widths(self.model_copy(update={"view": None}) if is_sliced else self)

    def wanted(self) -> Wanted:
        wanted = Wanted(view=self.view.as_view() if self.view else None, stretch=self.stretch)
        if not (chosen := self.projection):
            return wanted
        if chosen.method not in (methods := PROJECTIONS[self.own_task]):
            reason = f'must be {" or ".join(methods)} for the task "{self.own_task}". Choose one of those.'
            raise InputError("projection.method", reason, "conflict")
        through = None if chosen.through is None else np.array(chosen.through)
        return replace(
            wanted, method=chosen.method, features=chosen.features, feature=chosen.feature, through=through
        )

    def pinned_model(self, pinned: SceneModel) -> Model:
        outcomes = self.model_dump(include={"labels", "targets"}, exclude_none=True)
        fields = pinned.request_fields(set(self.labels or ()), self.own_task)
        model: Model = self._own_with(outcomes | fields).model()
        return model

    def codes_of(self, labels: Floats) -> Floats:
        if not self.is_scene:
            return labels
        if not all(type(label) is int and label in CODES for label in self.classes):
            raise InputError("is_scene", "needs labels from −1, 1, 2, … 9. Leave it out.", "conflict")
        return np.array(self.labels_of(labels), float)

    def display_names(self) -> Names:
        names = self.names
        given = [names.negative, names.positive, *(names.others or [])]
        if self.labels and not self.is_scene and self.classes != (-1, 1):
            given += [None] * (len(self.classes) - len(given))
            given = [name or str(label) for name, label in zip(given, self.classes, strict=False)]
        return Names(names.x1, names.x2, given[0], given[1], given[2:], names.features or (), names.target)


def export(request: ExportRequest, params: ExportParams, deadline: Deadline, base: str) -> File:
    """The figure, the points, or code that solves the problem again

    `python` is a scikit-learn script, or a cvxopt one that says what scikit-learn lacks.
    Only the figure shows `test_points`.
    """
    from svm_playground.data.export.scripts import (  # A browser loads Jinja only for this.
        curl_command,
        python_script,
    )

    sample, model, names = request.sample(), request.model(), request.display_names()
    if params.form in ("python", "curl"):
        sample.prepared(model).machines()  # Raises the errors that solving would.
    if params.form == "svg":
        text = figure(request, deadline)
    elif params.form == "csv":
        report = _report(request, model, deadline)
        # Class weights go into the sample weights. "balanced" differs by machine, and has its own column.
        if model.class_weight != "balanced":
            report = replace(report, weights=model.with_class_weights(sample.labels, sample.weights))
        text = points_csv(report)
    elif params.form == "python":
        if model.task == "classify":
            classes = names.of_classes(request.codes_of(sample.labels), "-1", "+1")
            negative, positive, *others = classes.values()
            names = replace(names, negative=negative, positive=positive, others=others)
        may_lack_margin = model.nu and model.task != "regress"
        has_margin = not may_lack_margin or fit(sample.prepared(model), deadline).status != "no_margin"
        text = python_script(
            sample.points, sample.labels, model, names, sample.weights, has_margin=has_margin
        )
    else:
        route = route_for(model.task, len(set(request.labels or ())))
        text = curl_command(
            f"{base}/api/v1/{route}", request.stated(but="strategy" if route == "solve" else "")
        )
    return File(text, MEDIA_TYPES[params.form])


def _report(request: ExportRequest, model: Model, deadline: Deadline, fitted: Fitted | None = None) -> Report:
    prepared = fitted.prepared if fitted else request.sample().prepared(model)
    if not request.pair or prepared.class_count <= 2:
        hints = request.hints() if prepared.class_count <= 2 else None
        return report_of(request, fitted or fit(prepared, deadline, hints))
    (negative, positive), codes = request.pair, _class_codes(request, prepared)
    if negative == positive or not {negative or positive, positive} <= set(codes):
        raise InputError("pair", f"must name two of the classes {codes}, or null and one.", "conflict")
    for number, (first, second) in enumerate(prepared.pairs):
        sides = (None if first is None else codes[first], codes[second])
        if fitted and set(sides) == {negative, positive}:
            machine, indices = fitted.machines[number], fitted.indices_of(number)
            report = _base_report(request, prepared, machine.answer)
            return replace(report, sides=sides, machine=machine.problem, machine_indices=indices)
    problem = prepared.problem_of((negative and codes.index(negative), codes.index(positive)))
    answer = solve(problem, request.hint(), deadline).answer
    return replace(_base_report(request, prepared, answer), sides=request.pair, machine=problem)


def report_of(request: ExportRequest, fitted: Fitted) -> Report:
    """Two classes are shown as their one machine, with its margins."""
    if (prepared := fitted.prepared).model.task != "classify":
        points, names, marks = (
            prepared.mapped.given_points,
            request.display_names(),
            np.ones(len(prepared.labels)),
        )
        return Report(
            points,
            prepared.model,
            prepared,
            fitted,
            names,
            marks,
            prepared.sample_weights,
            (1, 1),
            request.tested(),
        )
    if len(fitted.machines) > 1:
        return _base_report(request, fitted.prepared, fitted)
    (machine,) = fitted.machines
    return replace(_base_report(request, fitted.prepared, machine.answer), machine=machine.problem)


def _class_codes(request: ExportRequest, prepared: Prepared) -> list[int]:
    """In the order of the model's classes, which differs from a scene's if it was fitted to their names."""
    firsts = np.unique(prepared.labels, return_index=True)[1]
    return [int(code) for code in request.codes_of(request.sample().labels)[firsts]]


def _base_report(request: ExportRequest, prepared: Prepared, answer: Answer | Fitted) -> Report:
    codes, tested = request.codes_of(request.sample().labels), request.tested()
    first, second, *_ = _class_codes(request, prepared)
    points, weights = prepared.mapped.given_points, prepared.sample_weights
    return Report(
        points,
        prepared.model,
        prepared,
        answer,
        request.display_names(),
        codes,
        weights,
        (first, second),
        tested,
    )


def figure(request: ExportRequest, deadline: Deadline, fitted: Fitted | None = None) -> str:
    """`fitted` is the request's model, if the caller has it already."""
    from svm_playground.data.export.figure import figure_svg, grid_svg

    report = _report(
        request,
        request.model(),
        deadline.share(0.3 if request.vary else 0.5 if request.pinned else 1),
        fitted,
    )
    if request.pinned:
        with suppress(InputError):  # The page leaves out a pinned model that has no answer, too.
            report = replace(
                report, pinned=_report(request, request.pinned_model(request.pinned), deadline.share(0.3))
            )
    if not request.vary:
        return figure_svg(report, request.wanted())
    models = variations(report.model, request.vary, report.points)
    cells: dict[str, Report | None] = dict.fromkeys(models)
    for title, model in models.items():
        with suppress(InputError):
            cells[title] = _report(request, model, deadline.share(0.2))
    return grid_svg(report, cells, request.wanted())
