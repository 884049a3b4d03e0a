"""How each class is marked, in the page and in figures. Its shape alone tells it from the others."""

from dataclasses import dataclass

from svm_playground.models.class_codes import CODES

Outline = tuple[tuple[float, float], ...]


@dataclass(frozen=True)
class ClassStyle:
    letter: str
    """Its name among several, unless the user has given one"""
    glyph: str
    colour: str
    """On white. static/css/theme.css has the same, and one for the dark theme."""
    outline: Outline = ()
    """A polygon with about the area of a disc of radius 1, with y down. The square and the disc need none."""

    def tint(self, strength: float) -> str:
        """The colour mixed with white: 1 gives the colour, and 0 white."""
        return (
            "#" + bytes(round(255 + strength * (part - 255)) for part in bytes.fromhex(self.colour[1:])).hex()
        )


def _rotated(outline: Outline, quarters: int = 1) -> Outline:
    return _rotated(tuple((-y, x) for x, y in outline), quarters - 1) if quarters else outline


def _fourfold(*corners: tuple[float, float]) -> Outline:
    return tuple(corner for quarters in range(4) for corner in _rotated(corners, quarters))


_TRIANGLE = ((0, -1.35), (1.25, 0.85), (-1.25, 0.85))
_STYLES = [
    ClassStyle("A", "■", "#cc6200"),
    ClassStyle("B", "●", "#1d6cb4"),
    ClassStyle("C", "▲", "#00805f", _TRIANGLE),
    ClassStyle("D", "◆", "#b8479a", _fourfold((0, -1.3))),
    ClassStyle("E", "▼", "#4b515b", _rotated(_TRIANGLE, 2)),
    ClassStyle("F", "✚", "#94800a", _fourfold((-0.45, -1.2), (0.45, -1.2), (0.45, -0.45))),
    ClassStyle("G", "✦", "#5c35b0", _fourfold((0, -1.55), (0.48, -0.48))),
    ClassStyle("H", "▶", "#a31f34", _rotated(_TRIANGLE)),
    ClassStyle(
        "I", "⧓", "#1596b8", ((-1.1, -1.05), (0, -0.35), (1.1, -1.05), (1.1, 1.05), (0, 0.35), (-1.1, 1.05))
    ),
    ClassStyle("J", "◀", "#7a5230", _rotated(_TRIANGLE, 3)),
]
CLASS_STYLES = dict(zip(CODES, _STYLES, strict=True))
THE_REST = ClassStyle("", "", "#566171")
MARK_SIZES = (0.6, 2.4)
"""A mark's area follows its sample weight, within these multiples of the usual radius."""
