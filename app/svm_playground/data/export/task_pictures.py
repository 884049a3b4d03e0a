"""What a figure draws for a regression, and round the inliers."""

import numpy as np

from svm_playground.arrays import Floats
from svm_playground.data.export.projected import Projected
from svm_playground.data.export.report import Report
from svm_playground.models.outliers import Outliers
from svm_playground.models.regression import Regression
from svm_playground.picture.boundary import BOUNDARY, LEVELS, Picture, View, curve, draw


def task_picture(report: Report, shown: Projected, view: View, resolution: int) -> Picture:
    """Its one region, "boundary", is the tube or the inliers. The tube's edges are its margins."""
    reading, scaling = report.reading, report.prepared.scaling
    if isinstance(reading, Outliers):
        return draw(reading.drawn, scaling, view, resolution, BOUNDARY)
    assert isinstance(reading, Regression)
    if shown.line:
        x, values = curve(reading.classifier, scaling, view.x1, shown.line, resolution)
        values = reading.unscaled(values)
    else:
        x = values = np.array(view.x1)
    curves = finite_pieces(x, values)
    lines = {
        name: [piece + np.array([0, level * reading.tube]) for piece in curves]
        for name, level in LEVELS.items()
    }
    edges = zip(lines["negative_margin"], lines["positive_margin"], strict=True)
    return Picture(lines, {"boundary": [np.concatenate([low, high[::-1]]) for low, high in edges]})


def finite_pieces(x: Floats, values: Floats) -> list[Floats]:
    """A curve as polylines, broken wherever it has no value."""
    pieces = np.split(np.column_stack([x, values]), np.flatnonzero(~np.isfinite(values)))
    return [line for piece in pieces if len(line := piece[np.isfinite(piece[:, 1])]) > 1]


def slack_lines(report: Report, shown: Projected) -> list[Floats]:
    """From each point outside the tube to its edge. In a slice, the curve is not the point's own."""
    reading = report.reading
    if not isinstance(reading, Regression) or (shown.line and report.points.shape[1] > 1):
        return []
    steps = np.sign(reading.values - shown.positions[:, 1]) * reading.slacks
    return [
        np.array([(x, y), (x, y + step)]) for (x, y), step in zip(shown.positions, steps, strict=True) if step
    ]
