"""The table of folded panels, and what they remember.

A panel is one entry in the table, `templates/panels/NAME.html` and `static/js/panels/NAME.js`.
"""

from dataclasses import dataclass
from typing import Literal

from pydantic import Field

from app.api.fields import Flag, LossName, Number, Pair, Positive, StrictModel


@dataclass(frozen=True)
class Panel:
    title: str
    is_docked: bool = True
    """It opens beside the plot, and in a frame too. Otherwise it is wide, under the plot of the full page."""


PANELS = {
    "points": Panel("Points", is_docked=False),
    "maths": Panel("The maths", is_docked=False),
    "test": Panel("Test error"),
    "beat": Panel("Beat the SVM"),
    "losses": Panel("Losses"),
    "path": Panel("Path over C"),
    "bounds": Panel("Generalization"),
    "shatter": Panel("Shattering"),
}


class PanelSettings(StrictModel):
    angle: Number = Field(default=90, ge=0, le=360, description="Of the user's own line.")
    through: Pair | None = Field(default=None, description="A place on it; by default the points' middle.")
    show_svm: Flag = True
    show_fan: Flag = False
    loss: LossName = "logistic"
    penalty: Literal["l2", "l1", "none"] = "l2"
    strength: Positive = Field(default=1.0, alias="lambda")
    all_losses: Flag = False
    theta: Number = Field(default=0.9, ge=0.05, le=2)
    shatter_points: int = Field(
        default=4, strict=True, ge=1, le=8, description="How many, in a larger scene."
    )
