"""A result on Matplotlib's axes."""

import re
from collections.abc import Callable
from dataclasses import replace
from typing import TYPE_CHECKING, Any
from unicodedata import normalize

import numpy as np

from svm_playground.data.class_styles import CLASS_STYLES, ClassStyle
from svm_playground.data.export.projected import Projected
from svm_playground.data.export.report import Report
from svm_playground.data.export.task_pictures import task_picture
from svm_playground.picture.boundary import LEVELS
from svm_playground.schema.replies import Json

try:
    from matplotlib import pyplot
    from matplotlib.axes import Axes
    from matplotlib.lines import Line2D
    from matplotlib.offsetbox import AnchoredText
except ModuleNotFoundError as error:
    raise ModuleNotFoundError("Plotting needs Matplotlib. Run: pip install matplotlib") from error

if TYPE_CHECKING:
    from svm_playground.python.result import Result

_RESOLUTION = 256


def plot(
    result: "Result", report: Report, shown: Projected, draw: Callable[[Json], Json], ax: Axes | None
) -> Axes:
    """`draw` gives the reply for a view. Limits that the caller has set stay as they are."""
    ax = ax or pyplot.gca()
    ax.update_datalim(np.transpose([shown.view.x1, shown.view.x2]))
    for label, style, rows in _groups(result):
        points = shown.positions[rows]
        marker: Any = [(x, -y) for x, y in (*style.outline, *style.outline[:1])] or {"■": "s", "●": "o"}[
            style.glyph
        ]
        ax.scatter(
            points[:, 0],
            points[:, 1],
            s=26,
            marker=marker,
            color=style.colour,
            label=_escape_dollars(label),
            zorder=3,
        )
    text_colour = pyplot.rcParams["text.color"]
    if result.support_vectors is None:
        ax.set_title(result.status.replace("_", " "))
    else:
        rings = shown.positions[result.support_vectors].T
        ax.scatter(
            rings[0],
            rings[1],
            s=130,
            facecolors="none",
            edgecolors=text_colour,
            linewidths=0.8,
            label="support vector",
        )
        x1, x2 = np.sort([ax.get_xlim(), ax.get_ylim()]).tolist()
        if report.reading:
            levels = task_picture(report, shown, replace(shown.view, x1=x1, x2=x2), _RESOLUTION).lines
        else:
            levels = _levels(shown, draw, x1, x2)
        solid, dashed = ("curve", "tube") if result.task == "regress" else ("boundary", "margin")
        margins = levels.get("positive_margin", []) + levels.get("negative_margin", [])
        for name, lines in ((solid, levels["boundary"]), (dashed, margins)):
            if lines:
                joined = np.concatenate([[*line, (np.nan, np.nan)] for line in lines])
                curve = Line2D(joined[:, 0], joined[:, 1], color=text_colour, linewidth=1.2, label=name)
                curve.set_linestyle("-" if name == solid else "--")
                ax.add_artist(curve)  # Unlike `plot`, this does not widen the limits.
    if result.status == "inexact":  # Not as the title, which the caller may set.
        ax.add_artist(AnchoredText("Not proved optimal", "upper left", prop={"color": "black"})).set_zorder(6)
    if not (ax.get_xlabel() or ax.get_ylabel()):
        x_label, y_label = map(_as_label, shown.axis_labels)
        ax.set(xlabel=x_label, ylabel=y_label)
    if result.X.shape[1] == 1 and not shown.margin and result.task != "regress":
        ax.set_yticks([])
    return ax


def _groups(result: "Result") -> list[tuple[Any, ClassStyle, Any]]:
    """Each entry of the legend, with its style and its rows."""
    if result.task == "classify":
        styles = zip(result.classes, CLASS_STYLES.values(), strict=False)
        return [(label, style, [bool(each == label) for each in result.y]) for label, style in styles]
    if result.task == "regress" or result.outliers is None:
        return [("point", CLASS_STYLES[1], slice(None))]
    is_outlier = np.isin(np.arange(len(result.X)), result.outliers)
    return [("inlier", CLASS_STYLES[1], ~is_outlier), ("outlier", CLASS_STYLES[-1], is_outlier)]


def _levels(shown: Projected, draw: Callable[[Json], Json], x1: list[float], x2: list[float]) -> Json:
    if margin := shown.margin:
        return {name: [[(level * margin, end) for end in x2]] for name, level in LEVELS.items()}
    view: Json = {"x1": x1, "x2": x2}
    if plane := shown.view.plane:
        view["plane"] = {"origin": plane.origin.tolist(), "axes": plane.axes.tolist()}
    reply = draw(view)
    return reply.get("contours") or {"boundary": reply.get("borders") or []}


def _as_label(name: str) -> str:
    """Many fonts lack lowered digits and the double bar."""
    if re.fullmatch("x[₀-₉]+", name):
        number = normalize("NFKC", name[1:])
        return f"$x_{number}$" if len(number) == 1 else f"$x_{{{number}}}$"
    return _escape_dollars(name).replace("‖", "||")


def _escape_dollars(text: object) -> str:
    """Matplotlib reads maths between dollar signs."""
    return str(text).replace("$", r"\$")
