"""How each class is marked, in the page and in figures. Its shape alone tells it from the others."""

from dataclasses import dataclass

from svm_playground.models.class_codes import CODES

Outline = tuple[tuple[float, float], ...]


@dataclass(frozen=True)
class ClassLook:
    letter: str
    """Its name among several, unless the user has given one"""
    glyph: str
    colour: str
    """On white. static/css/theme.css has the same, and one for the dark theme."""
    outline: Outline = ()
    """About as heavy as a disc of radius 1, with y down. The square and the disc need none."""

    def tint(self, share: float) -> str:
        """So much of the colour, and the rest white."""
        return "#" + bytes(round(255 + share * (part - 255)) for part in bytes.fromhex(self.colour[1:])).hex()


def _turned(outline: Outline, quarters: int = 1) -> Outline:
    return _turned(tuple((-y, x) for x, y in outline), quarters - 1) if quarters else outline


def _fourfold(*corners: tuple[float, float]) -> Outline:
    return tuple(corner for quarters in range(4) for corner in _turned(corners, quarters))


_TRIANGLE = ((0, -1.35), (1.25, 0.85), (-1.25, 0.85))
_LOOKS = [
    ClassLook("A", "■", "#cc6200"),
    ClassLook("B", "●", "#1d6cb4"),
    ClassLook("C", "▲", "#00805f", _TRIANGLE),
    ClassLook("D", "◆", "#b8479a", _fourfold((0, -1.3))),
    ClassLook("E", "▼", "#4b515b", _turned(_TRIANGLE, 2)),
    ClassLook("F", "✚", "#94800a", _fourfold((-0.45, -1.2), (0.45, -1.2), (0.45, -0.45))),
    ClassLook("G", "✦", "#5c35b0", _fourfold((0, -1.55), (0.48, -0.48))),
    ClassLook("H", "▶", "#a31f34", _turned(_TRIANGLE)),
    ClassLook(
        "I", "⧓", "#1596b8", ((-1.1, -1.05), (0, -0.35), (1.1, -1.05), (1.1, 1.05), (0, 0.35), (-1.1, 1.05))
    ),
    ClassLook("J", "◀", "#7a5230", _turned(_TRIANGLE, 3)),
]
CLASS_STYLES = dict(zip(CODES, _LOOKS, strict=True))
THE_REST = ClassLook("", "", "#566171")
MARK_SIZES = (0.6, 2.4)
"""A mark's area follows its point's weight, within these multiples of the usual radius."""
