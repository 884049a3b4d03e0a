"""The scene document, version 1 (docs/scene-format.md). Every later release must go on reading it."""

from typing import TYPE_CHECKING, Annotated, Any, Literal, Self

from pydantic import Field, model_validator

from app.data.files.saved_json import SCENE_FORMAT, SCENE_VERSION
from app.svm.spaces import KERNELS
from app.web.fields import Flag, Number, Points, Positive, StrictModel
from app.web.limits import MAX_DEGREE, MAX_PARAMETER, MAX_POINTS
from app.web.panels import PANELS, PanelSettings
from app.web.recipes import RecipeRequest
from app.web.requests import FeatureMapName, KernelName, NamesRequest, Rectangle

if TYPE_CHECKING:
    PanelName = str
else:
    PanelName = Literal[tuple(PANELS)]

LESSON_NAME = r"^[a-z0-9][a-z0-9_-]{0,79}$"


class SceneModel(StrictModel):
    """It keeps the choices of every space, so that switching back restores them."""

    space: Literal["linear", "map", "kernel"] = "linear"
    feature_map: FeatureMapName = "squares"
    kernel: KernelName = "rbf"
    gamma: Positive = 1.0
    degree: int = Field(default=3, strict=True, ge=1, le=MAX_DEGREE)
    coef0: Number = Field(default=1.0, ge=0, le=MAX_PARAMETER)
    mode: Literal["hard", "soft"] = "soft"
    cost: Positive = Field(default=1.0, alias="C")
    bias: Flag = True
    standardize: Flag = False

    @model_validator(mode="before")
    @classmethod
    def _naming_a_space_chooses_it(cls, model: object) -> object:
        if isinstance(model, dict) and ("kernel" in model or "feature_map" in model):
            return {"space": "kernel" if "kernel" in model else "map"} | model
        return model

    @model_validator(mode="after")
    def _has_a_choice_for_each_space(self) -> Self:
        if self.feature_map == "identity" or self.kernel == "linear":
            raise ValueError(
                'cannot have the identity map or the linear kernel, which are the space "linear"'
            )
        return self


class SceneView(Rectangle):
    stretch: Flag = False


class Scene(StrictModel):
    format: Literal["svm-playground-scene"] = SCENE_FORMAT
    version: Literal[1] = SCENE_VERSION
    points: Points
    labels: Annotated[list[Literal[-1, 1]], Field(max_length=MAX_POINTS, fail_fast=True)]
    model: SceneModel = SceneModel()
    view: SceneView = SceneView(x1=(-2.4, 2.4), x2=(-2.2, 2.2))
    names: NamesRequest = NamesRequest()
    recipe: RecipeRequest | None = None
    panel: PanelName | None = Field(default=None, description="The panel that is unfolded.")
    panel_settings: PanelSettings | None = None
    lesson: str | None = Field(default=None, pattern=LESSON_NAME, description="The lesson that is open.")

    @model_validator(mode="after")
    def _has_a_label_for_each_point(self) -> Self:
        if len(self.points) != len(self.labels):
            raise ValueError("needs as many labels as points")
        return self

    def document(self) -> dict[str, Any]:
        """With every default written out, so that changing one later cannot change a stored scene."""
        document = self.model_dump(by_alias=True, exclude_none=True)
        return document | ({"recipe": vars(self.recipe.recipe())} if self.recipe else {})

    def solve_fields(self) -> dict[str, Any]:
        """The points and the model as `/solve` takes them."""
        model = self.model.model_dump(by_alias=True)
        space = {
            "linear": [],
            "map": ["feature_map"],
            "kernel": ["kernel", *KERNELS[self.model.kernel].parameters],
        }[self.model.space]
        chosen = {name: model[name] for name in ["mode", "C", "bias", "standardize", *space]}
        return {"points": self.points, "labels": self.labels} | chosen
