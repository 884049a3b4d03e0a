"""One plot of the figure: its rectangle, its ticks, and the map from data to pixels."""

from collections.abc import Iterable
from dataclasses import dataclass
from math import ceil, floor, log10

import numpy as np

from svm_playground.arrays import Floats
from svm_playground.picture.boundary import View

_TICK_SPACING = 85


@dataclass(frozen=True)
class Axes:
    left: float
    top: float
    width: float
    height: float
    view: View

    @classmethod
    def around(
        cls, view: View, left: float, top: float, width: float, height: float, *, stretch: bool
    ) -> "Axes":
        """Unless stretched, the view is widened along one axis so that both have the same scale."""
        if not stretch:
            size = np.array([width, height])
            halves, centres = size * (view.spans / size).max() / 2, np.mean([view.x1, view.x2], axis=1)
            low, high = (centres - halves).tolist(), (centres + halves).tolist()
            view = View((low[0], high[0]), (low[1], high[1]), view.plane)
        return cls(left, top, width, height, view)

    def to_pixels(self, points: Floats) -> Floats:
        """Far-off points are pulled in, since drawing programs choke on huge numbers."""
        fractions = (points - [self.view.x1[0], self.view.x2[1]]) / self.view.spans
        pixels: Floats = np.clip(fractions, -1000, 1000) * [self.width, -self.height] + [self.left, self.top]
        return pixels.round(2)

    def path(self, lines: Iterable[Floats]) -> str:
        return "".join(
            "M" + " ".join(f"{x:g},{y:g}" for x, y in self.to_pixels(line).tolist()) for line in lines
        )

    def ticks(self, axis: int) -> list[tuple[float, str]]:
        """Each tick's position along the axis, and its label. A number line has none upward."""
        if self.view.plane and not self.view.plane.axes[axis].any():
            return []
        low, high = (self.view.x1, self.view.x2)[axis]
        longest = len(f"{max(abs(low), abs(high)):.0f}")
        least = (
            (high - low) * max(_TICK_SPACING, 16 * longest * (axis == 0)) / (self.width, self.height)[axis]
        )
        power = 10.0 ** floor(log10(least))
        step = next(multiple * power for multiple in (1, 2, 5, 10) if multiple * power >= least)
        values = [index * step for index in range(ceil(low / step), floor(high / step) + 1)]
        return [
            (float(self.to_pixels(np.full(2, value))[axis]), f"{value:.12g}".replace("-", "−"))
            for value in values
        ]
