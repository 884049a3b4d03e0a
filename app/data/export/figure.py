"""The picture as a 16:9 SVG for slides, with no outside fonts, styles or images."""

from dataclasses import replace
from typing import Any

import numpy as np

from app.backends.spatial import hull
from app.data.export.frame import Frame
from app.data.export.report import Report, printable
from app.data.export.templates import templates
from app.svm.arrays import Floats
from app.svm.classifier import FeatureClassifier
from app.svm.parameters import PARAMETERS
from app.svm.picture import View, draw
from app.svm.scaling import Scaling
from app.svm.separability import Witness
from app.svm.solution import Solution
from app.svm.spaces import FEATURE_MAPS, KERNELS

_PLOT = {"top": 84.0, "height": 500.0}
_LONGEST_NAME = 28


def figure_svg(report: Report, view: View, *, stretch: bool) -> str:
    """Input space, and beside it the feature space if that is another plane."""
    names, space = report.names, report.model.space
    features = FEATURE_MAPS[space.feature_map].features
    has_second_plane = space.feature_map != "identity" and len(features) == 2
    frame = Frame.around(view, 110, width=500 if has_second_plane else 1130, stretch=stretch, **_PLOT)
    is_input_plane = space.kernel == "linear" and space.feature_map == "identity"
    panels = [
        _panel(report, frame, report.points, report.answer, report.posed.scaling, with_hulls=is_input_plane)
        | {"axes": [_name(names.x1, "x₁"), _name(names.x2, "x₂")]}
    ]
    if has_second_plane:
        panels.append(_feature_panel(report, stretch) | {"axes": [feature.label for feature in features]})
    return templates.get_template("figure.svg.jinja").render(
        panels=panels,
        title=_title(report),
        result=_result(report),
        classes=[_name(names.positive, "class +1"), _name(names.negative, "class −1")],
        is_solved=isinstance(report.answer, Solution),
        has_errors=isinstance(report.answer, Solution) and report.answer.is_misclassified.any(),
        is_soft=not report.posed.problem.is_hard,
        radius=float(np.clip(110 / np.sqrt(len(report.points)), 2, 7).round(1)),
    )


def _feature_panel(report: Report, stretch: bool) -> dict[str, Any]:
    lifted, answer = report.posed.problem.lifted.astype(float), report.answer
    frame = Frame.around(
        View.around(lifted), 740, width=500, stretch=stretch and not report.model.standardize, **_PLOT
    )
    if isinstance(answer, Solution) and answer.w is not None:
        answer = replace(
            answer, classifier=FeatureClassifier(FEATURE_MAPS["identity"], answer.w, answer.classifier.b)
        )
    return _panel(report, frame, lifted, answer, Scaling.identity(), with_hulls=True)


def _panel(
    report: Report,
    frame: Frame,
    places: Floats,
    answer: Solution | Witness,
    scaling: Scaling,
    *,
    with_hulls: bool,
) -> dict[str, Any]:
    problem = report.posed.problem
    panel: dict[str, Any] = {"frame": frame, "lines": {}, "regions": {}, "hulls": []}
    if isinstance(answer, Solution):
        picture = draw(answer, scaling, frame.view, 320)
        panel["lines"] = {name: frame.path(lines) for name, lines in picture.lines.items()}
        panel["regions"] = {name: frame.path(rings) for name, rings in picture.regions.items()}
    elif with_hulls and problem.bias:
        sides = (places[problem.signs == sign] for sign in (1, -1))
        panel["hulls"] = [frame.path([side[hull(side)]]) for side in sides]
    rings = np.full(len(places), "", object)
    for standing, indices in answer.standings.items():
        rings[indices] = standing
    marks = list(zip(frame.place(places).tolist(), problem.signs > 0, rings, strict=True))
    return panel | {"marks": marks, "stacks": _stacks(frame, places, problem.signs)}


def _stacks(frame: Frame, places: Floats, signs: Floats) -> list[tuple[list[float], int, int]]:
    """Each place that holds several points, with how many are positive and how many negative."""
    distinct, which, counts = np.unique(places, axis=0, return_inverse=True, return_counts=True)
    positives = np.bincount(which.ravel(), signs > 0).astype(int)
    found = zip(
        frame.place(distinct).tolist(), positives.tolist(), (counts - positives).tolist(), strict=True
    )
    return [stack for stack, count in zip(found, counts, strict=True) if count > 1]


def _name(name: str | None, default: str) -> str:
    name = printable(name or default)
    return name if len(name) <= _LONGEST_NAME else f"{name[: _LONGEST_NAME - 1]}…"


def _title(report: Report) -> str:
    model, space = report.model, report.model.space
    parts = ["Hard margin" if report.posed.problem.is_hard else f"Soft margin, C = {model.cost:.4g}"]
    if space.kernel != "linear":
        values = space.values_for(report.posed.problem.points)
        parts.append(f"{KERNELS[space.kernel].title} kernel")
        parts += [f"{PARAMETERS[name].symbol} = {value:.4g}" for name, value in values.items()]
    elif space.feature_map != "identity":
        parts.append(f"φ(x) = {FEATURE_MAPS[space.feature_map].formula}")
    return ", ".join(parts + ["no bias"] * (not model.bias) + ["standardized"] * model.standardize)


def _result(report: Report) -> str:
    answer = report.answer
    if not isinstance(answer, Solution):
        return "Not separable"
    parts = [
        "w = 0" if answer.margin is None else f"Margin {answer.margin:.3g}",
        f"{len(answer.support_vectors):,} support vectors",
        f"{answer.is_misclassified.sum():,} of {len(report.points):,} misclassified",
    ]
    return ", ".join(parts + ["not proved optimal"] * (not answer.certificate.holds))
