"""Where a figure puts the points: as they are, along w, in a slice, on principal axes or against f."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Literal

import numpy as np

from svm_playground.arrays import Floats
from svm_playground.data.export.report import Report
from svm_playground.errors import InputError, unequal_widths
from svm_playground.kernels.formulas.spelling import as_text
from svm_playground.models.regression import Regression
from svm_playground.models.solution import Solution
from svm_playground.picture import projections
from svm_playground.picture.boundary import View
from svm_playground.picture.plane import Plane

Method = Literal["margin", "slice", "pca", "predicted"]
_ON_A_PLANE = (
    "The points are projected on to it, so one may lie in the wrong region and be classified rightly."
)


@dataclass(frozen=True)
class Wanted:
    """What the caller has asked for. Everything has a default."""

    method: Method | None = None
    features: tuple[int, int] | None = None
    feature: int | None = None
    through: Floats | None = None
    view: View | None = None
    """Of the plain plot, the slice, or a plane of its own. The other views fit themselves."""
    stretch: bool = False


@dataclass(frozen=True)
class Projected:
    positions: Floats
    place: Callable[[Floats], Floats]
    """The positions of other points"""
    view: View
    axis_labels: tuple[str, str]
    stretch: bool
    note: str = ""
    """What is true in this view. The plain plot needs none."""
    margin: float | None = None
    """Along w: the boundary is the upright line at 0, and the margins those at ± this"""
    line: Plane | None = None
    """In regression, the inputs that lie across. Without it, f lies across, and the curve is the diagonal."""


def projected(report: Report, wanted: Wanted) -> Projected:
    """By default the plain plot for one or two features, Along w for one machine, and else principal axes."""
    width, answer = report.points.shape[1], report.answer
    if report.model.task == "regress":
        is_sliced = (wanted.method or ("slice" if width == 1 else "predicted")) == "slice"
        reading = report.reading
        return (
            _against_f(report, reading)
            if isinstance(reading, Regression) and not is_sliced
            else _against_a_feature(report, wanted)
        )
    if wanted.view and wanted.view.plane:
        return _on_own_plane(report, wanted.view, wanted.view.plane, stretch=wanted.stretch)
    method = wanted.method or ("slice" if width <= 2 else "margin")
    if method == "margin" and isinstance(answer, Solution) and answer.margin:
        return _along_w(report, answer)
    if (method == "pca" and width == 2) or (method != "slice" and width > 2):
        return _on_principal_axes(report)
    return _in_slice(report, wanted)


def _against_f(report: Report, reading: Regression) -> Projected:
    def place(rows: Floats) -> Floats:
        return np.column_stack([reading.values_at(report.prepared.scaling.apply(rows[:, :-1])), rows[:, -1]])

    positions, name = np.column_stack([reading.values, report.prepared.labels]), report.names.target or "y"
    note = "Predicted against true: each point's height above the diagonal is its error."
    return Projected(positions, place, _fitted_view(positions), (f"predicted {name}", name), True, note)


def _against_a_feature(report: Report, wanted: Wanted) -> Projected:
    points, targets, width = report.points, report.prepared.labels, report.points.shape[1]
    if (wanted.feature or 0) >= width:
        raise InputError("projection.feature", f"must be from 0 to {width - 1}.", "conflict")
    is_chosen = wanted.feature is not None or width == 1
    feature = wanted.feature or 0 if is_chosen else projections.telling_feature(points, targets)
    axis, positions = np.eye(1, width, feature)[0], np.column_stack([points[:, feature], targets])
    line = Plane(_through(points, wanted) * (1 - axis), np.array([axis, 0 * axis]))
    given = wanted.view if is_chosen else None
    note = "The points are projected on to it, so one may lie outside the tube here and be fitted well."
    return Projected(
        positions,
        lambda rows: rows[:, [feature, -1]],
        replace(given, plane=None) if given else _fitted_view(positions),
        (_feature_names(report)[feature], report.names.target or "y"),
        True,
        f"{_slice_note(wanted)} {note}" if width > 1 else "",
        line=line,
    )


def _feature_names(report: Report) -> list[str]:
    given = report.names.of_features(report.points.shape[1])
    return [name or as_text(f"x{at}") for at, name in enumerate(given, 1)]


def _through(points: Floats, wanted: Wanted) -> Floats:
    if wanted.through is not None and len(wanted.through) != points.shape[1]:
        raise unequal_widths("projection.through", len(wanted.through), points.shape[1])
    through: Floats = np.median(points, axis=0) if wanted.through is None else wanted.through
    return through


def _slice_note(wanted: Wanted) -> str:
    held = "their medians" if wanted.through is None else "chosen values"
    return f"A slice, with the other features at {held}."


def _along_w(report: Report, solution: Solution) -> Projected:
    if report.machine_indices is not None:
        solution = replace(solution, decision=solution.classifier.decision(report.prepared.mapped.points))
    with np.errstate(all="ignore"):
        found = projections.along_w(report.prepared, solution)
    labels = ("distance from the boundary, f/‖w‖", "the widest spread across w")
    note = "Along w: every point is at its true distance from the boundary and the margins."
    view = replace(_fitted_view(found.coordinates), plane=found.plane)
    return Projected(found.coordinates, found.of, view, labels, True, note, solution.margin)


def _on_principal_axes(report: Report) -> Projected:
    found = projections.principal_axes(report.points, report.prepared.scaling)
    assert found.explained
    across, up = (
        f"{rank} principal axis, {share:.0%} of the variance"
        for rank, share in zip(("first", "second"), found.explained, strict=True)
    )
    note = f"The plane of the principal axes. {_ON_A_PLANE}" if report.points.shape[1] > 2 else ""
    view = replace(_fitted_view(found.coordinates), plane=found.plane)
    return Projected(found.coordinates, found.of, view, (across, up), False, note)


def _in_slice(report: Report, wanted: Wanted) -> Projected:
    points, width = report.points, report.points.shape[1]
    names = _feature_names(report)
    if width == 2:
        view = wanted.view or View.around(points)
        return Projected(points, lambda rows: rows, view, (names[0], names[1]), wanted.stretch)
    chosen = wanted.features if width > 2 else None
    if chosen and (max(chosen) >= width or chosen[0] == chosen[1]):
        raise InputError(
            "projection.features", f"must be two different ones from 0 to {width - 1}.", "conflict"
        )
    if report.model.task == "outliers":
        pair = chosen or projections.widest_pair(points)
    else:
        pair = chosen or projections.telling_pair(points, report.prepared.class_indices)
    found = projections.slice_through(points, pair, _through(points, wanted))
    # A rectangle says nothing about a pair that was chosen here.
    given = wanted.view if chosen or width == 1 else None
    view = replace(given or _fitted_view(found.coordinates), plane=found.plane)
    if width == 1:
        return Projected(found.coordinates, found.of, replace(view, x2=(-1, 1)), (names[0], ""), True)
    note = f"{_slice_note(wanted)} {_ON_A_PLANE}"
    labels = (names[pair[0]], names[pair[1]])
    return Projected(found.coordinates, found.of, view, labels, wanted.stretch or not given, note)


def _on_own_plane(report: Report, view: View, plane: Plane, *, stretch: bool) -> Projected:
    """Each point goes to the nearest one of the plane, in the units that the model sees."""
    scale = report.prepared.scaling.scale
    components = np.linalg.pinv(plane.axes / scale) / scale[:, None]

    def place(rows: Floats) -> Floats:
        return (rows - plane.origin) @ components

    labels = ("along the plane’s first axis", "along its second axis")
    return Projected(
        place(report.points), place, view, labels, stretch, f"A plane of the input space. {_ON_A_PLANE}"
    )


def _fitted_view(positions: Floats) -> View:
    if not np.isfinite(positions).all():
        raise InputError("points", "are too large to place in this view. Standardize them.", "overflow")
    return View.around(positions)
