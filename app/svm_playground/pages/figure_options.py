"""What can be chosen for a figure, in the export dialog and on the command line."""

LAYERS = {
    "points": "Points",
    "axes": "Axes",
    "legend": "Legend",
    "regions": "Regions",
    "boundary": "Boundary",
    "margins": "Margins",
    "support": "Support vectors",
    "measures": "w, widths and slacks",
    "panel": "Panel",
}
ANSWER_LAYERS = [name for name in LAYERS if name not in ("points", "axes", "legend")]
SHAPES = {"16x9": "Slide, 16:9", "12x9": "Slide, 4:3", "10.5x6.5": "Within a Beamer frame", "8x8": "Square"}
"""In centimetres"""
USUAL_SIZE = (16, 9)
LENGTHS = (4, 60)
