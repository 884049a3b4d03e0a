"""A result on Matplotlib's axes."""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any

import numpy as np

from svm_playground.data.class_styles import CLASS_STYLES
from svm_playground.picture.boundary import View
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


def plot(
    result: "Result", names: Sequence[str] | None, draw: Callable[[Json], Json], ax: Axes | None
) -> Axes:
    """`draw` gives the reply for a view. Limits that the caller has set stay as they are."""
    ax = ax or pyplot.gca()
    around = View.around(result.X)
    ax.update_datalim(np.transpose([around.x1, around.x2]))
    for label, style in zip(result.classes, CLASS_STYLES.values(), strict=False):
        points = result.X[[bool(each == label) for each in result.y]]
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
        rings = result.X[result.support_vectors].T
        ax.scatter(
            rings[0],
            rings[1],
            s=130,
            facecolors="none",
            edgecolors=text_colour,
            linewidths=0.8,
            label="support vector",
        )
        reply = draw({"x1": np.sort(ax.get_xlim()).tolist(), "x2": np.sort(ax.get_ylim()).tolist()})
        levels = reply.get("contours") or {"boundary": reply.get("borders") or []}
        margins = levels.get("positive_margin", []) + levels.get("negative_margin", [])
        for name, lines in (("boundary", levels["boundary"]), ("margin", margins)):
            if lines:
                joined = np.concatenate([[*line, (np.nan, np.nan)] for line in lines])
                curve = Line2D(joined[:, 0], joined[:, 1], color=text_colour, linewidth=1.2, label=name)
                curve.set_linestyle("-" if name == "boundary" else "--")
                ax.add_artist(curve)  # Unlike `plot`, this does not widen the limits.
    if result.status == "inexact":  # Not as the title, which the caller may set.
        ax.add_artist(AnchoredText("Not proved optimal", "upper left", prop={"color": "black"})).set_zorder(6)
    if not (ax.get_xlabel() or ax.get_ylabel()):
        x_label, y_label = map(_escape_dollars, names) if names else ("$x_1$", "$x_2$")
        ax.set(xlabel=x_label, ylabel=y_label)
    return ax


def _escape_dollars(text: object) -> str:
    """Matplotlib reads maths between dollar signs."""
    return str(text).replace("$", r"\$")
