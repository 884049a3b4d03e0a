"""The picture as a 16:9 SVG for slides, with no outside fonts, styles or images."""

from dataclasses import replace
from typing import Any

import numpy as np

from svm_playground.arrays import Floats
from svm_playground.backends.spatial import hull
from svm_playground.data.class_styles import CLASS_STYLES, MARK_SIZES, THE_REST
from svm_playground.data.export import captions
from svm_playground.data.export.axes import Axes
from svm_playground.data.export.jinja import templates
from svm_playground.data.export.labels import legend_layout, size_to_fit, stack_labels
from svm_playground.data.export.projected import Projected, Wanted, projected
from svm_playground.data.export.report import Report
from svm_playground.data.export.task_pictures import slack_lines, task_picture
from svm_playground.kernels.spaces import FEATURE_MAPS
from svm_playground.models.fitted import Fitted
from svm_playground.models.separability import Witness
from svm_playground.models.solution import Solution
from svm_playground.parameters import Task
from svm_playground.picture.boundary import View, draw
from svm_playground.picture.class_regions import class_regions
from svm_playground.solver.classifier import FeatureClassifier
from svm_playground.solver.scaling import Scaling

_PLOT = {"top": 84.0, "height": 500.0}
_NOTE_HEIGHT = 20
_RESOLUTION = 320
_USUAL_TINTS = ["#fbe9d5", "#fef7ef", "#eff6fc", "#d9e9f8"]
_REGION, _BAND = 0.16, 0.06
KEY_WORDS = {
    "boundary": "boundary",
    "margin": "margin",
    "free": "support vector",
    "bounded": "support vector that may cross the margin",
    "wrong": "misclassified",
    "witness": "points that rule out a boundary",
    "concave": "points that break the kernel",
    "test": "test point",
    "stacks": "points at one place",
}
"""As in the page's legend"""
TASK_WORDS: dict[Task, dict[str, str]] = {
    "classify": {},
    "regress": {
        "boundary": "curve",
        "margin": "edge of the tube",
        "bounded": "support vector outside the tube",
    },
    "outliers": {"bounded": "support vector at its bound"},
}


def figure_svg(report: Report, wanted: Wanted) -> str:
    """The points, and beside the plain plot the feature space, if that is a plane with one line in it."""
    space, shown = report.model.space, projected(report, wanted)
    labels, is_plain = space.feature_labels, not (shown.view.plane or shown.margin)
    is_mapped = not (space.is_input_plane or space.is_kernel or isinstance(report.answer, Fitted))
    has_second_plane = is_plain and is_mapped and len(labels) == 2
    room, width = _NOTE_HEIGHT if shown.note else 0, 500 if has_second_plane else 1130
    axes = Axes.around(
        shown.view, 110, _PLOT["top"] + room, width, _PLOT["height"] - room, stretch=shown.stretch
    )
    panel = _projected_panel(report, axes, shown, with_hulls=is_plain and space.is_input_plane)
    panel |= {"axis_labels": list(map(captions.shortened, shown.axis_labels)), "note": shown.note}
    if report.test:
        positions = axes.to_pixels(shown.place(report.test[0]))
        panel["tests"] = list(zip(positions.tolist(), report.test[1].tolist(), strict=True))
    if report.pinned and _is_input_plane(report, shown):
        panel["pinned"] = _boundary(report.pinned, axes, shown)
    else:
        report = replace(report, pinned=None)
    panels = [panel]
    if has_second_plane:
        panels.append(
            _feature_panel(report, wanted.stretch) | {"axis_labels": list(map(captions.shortened, labels))}
        )
    return _rendered(report, panels, captions.title(report), captions.result(report), _keys(report))


def grid_svg(report: Report, cells: dict[str, Report | None], wanted: Wanted) -> str:
    """Nine small plots, each under its title. A model that was refused has None."""
    panels, common = [], projected(report, wanted)
    is_own = not _is_input_plane(report, common) or common.margin  # Each has a w, or an f, of its own.
    if is_own:
        report = replace(report, pinned=None)
    for index, (title, cell) in enumerate(cells.items()):
        row, column = divmod(index, 3)
        shown = projected(cell, wanted) if cell and is_own else common
        axes = Axes.around(shown.view, 110 + 382 * column, 104 + 191 * row, 366, 162, stretch=shown.stretch)
        panel = _projected_panel(cell, axes, shown, with_hulls=False) if cell else _blank(axes)
        panel |= {"pinned": _boundary(report.pinned, axes, shown)} if report.pinned else {}
        panels.append(panel | {"heading": (title, captions.in_brief(cell)), "stacks": []})
    keys = [
        "boundary",
        "free",
        "bounded",
        *["wrong"] * (report.model.task == "classify"),
        *["pinned"] * bool(report.pinned),
    ]
    title = "Side by side, each along its own w" if common.margin else "Side by side"
    return _rendered(report, panels, title, f"Each differs from: {captions.title(report)}", keys)


def _is_input_plane(report: Report, shown: Projected) -> bool:
    """Whether any model can be drawn in it. A kernel's Along w and a plot against f show only their own."""
    return bool(shown.line if report.model.task == "regress" else shown.view.plane or not shown.margin)


def _boundary(report: Report, axes: Axes, shown: Projected) -> str:
    panel = _projected_panel(report, axes, replace(shown, margin=None), with_hulls=False)
    return str(panel["lines"].get("boundary", ""))


def _projected_panel(report: Report, axes: Axes, shown: Projected, *, with_hulls: bool) -> dict[str, Any]:
    if report.reading:
        picture = task_picture(report, shown, axes.view, _resolution(axes))
        return (
            _blank(axes)
            | _marks(report, axes, shown.positions)
            | {
                "lines": {name: axes.path(lines) for name, lines in picture.lines.items()},
                "class_regions": [(axes.path(picture.regions["boundary"]), CLASS_STYLES[1].tint(_REGION))],
                "gaps": axes.path(picture.gaps),
                "slacks": axes.path(slack_lines(report, shown)),
            }
        )
    if not shown.margin:
        return _panel(report, axes, shown.positions, report.prepared.scaling, with_hulls=with_hulls)
    flat = replace(axes, view=replace(axes.view, plane=None))
    upright = _with_line(report, np.array([1 / shown.margin, 0]), 0.0)
    return _panel(upright, flat, shown.positions, Scaling.identity(), with_hulls=False)


def _with_line(report: Report, w: Floats, b: float) -> Report:
    """Its answer, as it looks in a plane where f is linear."""
    assert isinstance(report.answer, Solution)
    line = FeatureClassifier(FEATURE_MAPS["identity"], w, b)
    return replace(report, answer=replace(report.answer, classifier=line))


def _rendered(report: Report, panels: list[dict[str, Any]], title: str, result: str, keys: list[str]) -> str:
    negative, positive = (CLASS_STYLES[code] if code else THE_REST for code in report.sides)
    tints = [negative.tint(_REGION), negative.tint(_BAND), positive.tint(_BAND), positive.tint(_REGION)]
    classes = captions.class_names(report)
    words: dict[int | str, str] = dict(classes.items())
    for key in keys + ["stacks"] * any(panel["stacks"] for panel in panels):
        if key == "pinned" and report.pinned:
            words[key] = f"pinned: {captions.caveat(report.pinned)}{captions.title(report.pinned)}"
        else:
            words[key] = (KEY_WORDS | TASK_WORDS[report.model.task])[key]
    places, legend_scale = legend_layout(list(words.values()))
    return templates.get_template("figure.svg.jinja").render(
        panels=panels,
        title=title,
        result=result,
        classes=classes,
        legend=list(zip(words.items(), places, strict=True)),
        legend_scale=legend_scale,
        size_to_fit=size_to_fit,
        styles=CLASS_STYLES,
        negative=negative.colour,
        positive=positive.colour,
        tints=_USUAL_TINTS if report.sides == (-1, 1) else tints,
        radius=round(_radius(report) / (2.2 if len(panels) > 2 else 1), 1),
    )


def _keys(report: Report) -> list[str]:
    """What the legend explains after the classes."""
    statuses = report.support_status
    is_solved = "witness" not in statuses
    applies = {
        "boundary": is_solved,
        "margin": isinstance(report.answer, Solution) or (is_solved and report.model.task == "regress"),
        "free": is_solved,
        "bounded": is_solved and not report.is_hard and report.model.loss == "hinge",
        "wrong": len(statuses.get("wrong", ())),
        "concave" if report.answer.status == "not_a_kernel" else "witness": not is_solved,
        "test": report.test,
        "pinned": report.pinned,
    }
    return [key for key, is_shown in applies.items() if is_shown]


def _feature_panel(report: Report, stretch: bool) -> dict[str, Any]:
    lifted, answer = report.prepared.mapped.lifted.astype(float), report.answer
    axes = Axes.around(
        View.around(lifted),
        740,
        width=500,
        stretch=bool(report.model.space.features) or (stretch and not report.model.standardize),
        **_PLOT,
    )
    if isinstance(answer, Solution) and answer.w is not None:
        report = _with_line(report, answer.w, answer.classifier.b)
    return _panel(report, axes, lifted, Scaling.identity(), with_hulls=True)


def _blank(axes: Axes) -> dict[str, Any]:
    return {
        "axes": axes,
        "lines": {},
        "regions": {},
        "gaps": "",
        "slacks": "",
        "pinned": "",
        "heading": None,
        "note": "",
    } | {name: [] for name in ("class_regions", "hulls", "tests", "marks", "stacks")}


def _panel(
    report: Report, axes: Axes, positions: Floats, scaling: Scaling, *, with_hulls: bool
) -> dict[str, Any]:
    problem, answer = report.machine, report.answer
    panel, resolution = _blank(axes), _resolution(axes)
    if isinstance(answer, Solution):
        picture = draw(answer, scaling, axes.view, resolution)
        panel["gaps"] = axes.path(picture.gaps)
        panel["lines"] = {name: axes.path(lines) for name, lines in picture.lines.items()}
        panel["regions"] = {name: axes.path(rings) for name, rings in picture.regions.items()}
    elif isinstance(answer, Fitted) and answer.can_predict:
        found = class_regions(answer, axes.view, resolution)
        tints = [CLASS_STYLES[code].tint(_REGION) for code in report.class_codes]
        panel["lines"] = {"boundary": axes.path(found.borders)}
        panel["class_regions"] = list(zip(map(axes.path, found.regions), tints, strict=True))
    elif isinstance(answer, Witness) and with_hulls and problem and problem.bias:
        sides = (
            positions[report.answered][sign * problem.signs * problem.sample_weights > 0] for sign in (1, -1)
        )
        panel["hulls"] = [axes.path([side[hull(side)]]) for side in sides]
    return panel | _marks(report, axes, positions)


def _resolution(axes: Axes) -> int:
    return _RESOLUTION if axes.height > _PLOT["height"] / 2 else _RESOLUTION // 2


def _marks(report: Report, axes: Axes, positions: Floats) -> dict[str, Any]:
    statuses = np.where(report.is_present, "", "absent").astype(object)
    for status, indices in report.support_status.items():
        statuses[indices] = status
    weights = np.ones(len(positions)) if report.weights is None else report.weights
    sizes = np.where(weights > 0, np.clip(np.sqrt(weights), *MARK_SIZES), 1)
    sizes = (sizes / max(sizes.mean(), 1)).round(1)  # As in the page, weights do not enlarge them all.
    marks = zip(
        axes.to_pixels(positions).tolist(), report.codes.tolist(), statuses, sizes.tolist(), strict=True
    )
    stacks = stack_labels(axes, positions, report.codes, _radius(report))
    return {"marks": list(marks), "stacks": stacks}


def _radius(report: Report) -> float:
    return float(np.clip(110 / np.sqrt(len(report.points)), 2, 7))
