"""A scene's model, and the request that it stands for."""

from typing import Any, Literal, Self

from pydantic import Field, model_validator

from svm_playground.errors import InputError
from svm_playground.kernels.spaces import KERNELS
from svm_playground.models.machines import Strategy
from svm_playground.parameters import DEFAULT_EPSILON, FAMILY_PARAMETERS, PARAMETERS, Task
from svm_playground.schema.fields import (
    TypedFields,
    parameter_fields,
)
from svm_playground.schema.replies import Json
from svm_playground.schema.weights import ClassWeights

SPACE_IMPLIED_BY = {"kernel_formula": "kernel", "features": "map", "kernel": "kernel", "feature_map": "map"}
Code = Literal[-1, 1, 2, 3, 4, 5, 6, 7, 8, 9]
_TASK_DEFAULTS: dict[Task, Json] = {
    "classify": {},
    "regress": {"epsilon": DEFAULT_EPSILON, "standardize_target": False},
    "outliers": {"nu": 0.1, "shape": "plane"},
}


class SceneModel(TypedFields, parameter_fields(PARAMETERS | FAMILY_PARAMETERS, in_scene=True)):  # type: ignore[misc]
    """It keeps the choices of every space, so that switching back restores them.

    A typed formula overrides the built-in choice for its space.
    """

    space: Literal["linear", "map", "kernel"] = Field(
        default="linear",
        description="Which space is in use. By default, that of a kernel or a feature map that is named, "
        "or else `linear`, or for outliers `kernel`.",
    )
    class_weight: ClassWeights | None = Field(
        default=None,
        description="From each class's number, as text, to a weight for its points; or `balanced`.",
    )
    strategy: Strategy | None = Field(
        default=None,
        description="With more than two classes: one against one, the default, or one against the rest.",
    )
    pair: tuple[Code | None, Code] | None = Field(
        default=None, description="Of several classes, the one machine to show. Null stands for the rest."
    )

    @model_validator(mode="before")
    @classmethod
    def _infer_space(cls, model: object) -> object:
        if not isinstance(model, dict):
            return model
        return next(
            ({"space": space} | model for name, space in SPACE_IMPLIED_BY.items() if name in model), model
        )

    @model_validator(mode="after")
    def _has_a_choice_for_each_space(self) -> Self:
        if self.feature_map == "identity" or self.kernel == "linear":
            reason = 'cannot have the identity map or the linear kernel, which are the space "linear"'
            raise ValueError(reason)
        try:
            self.typed_space().checked_formulas()
        except InputError as error:
            raise ValueError(f"{error.field} {error.reason.removesuffix('.')}") from None
        return self

    def document(self, task: Task) -> Json:
        """Version 1 lacks the family's parameters, so it has only the task's own, and those that are set."""
        model = self.model_dump(by_alias=True, exclude_none=True)
        changed = self.model_dump(exclude_defaults=True)
        kept = {name: model[name] for name in model if name not in FAMILY_PARAMETERS or name in changed}
        return kept | {name: model.get(name, default) for name, default in _TASK_DEFAULTS[task].items()}

    def request_fields(self, classes: set[Any], task: Task = "classify") -> Json:
        """As the task's request takes it, for points of these classes."""
        model = self.model_dump(by_alias=True) | self.document(task)
        space = {
            "linear": [],
            "map": ["features" if self.features else "feature_map"],
            "kernel": ["kernel_formula", "gamma"]
            if self.kernel_formula
            else ["kernel", *KERNELS[self.kernel].parameters],
        }[self.space]
        if task == "outliers":  # Its route's default kernel is RBF.
            linear = {} if self.space == "kernel" else {"kernel": "linear"}
            return linear | {name: model[name] for name in ["nu", "shape", "standardize", *space]}
        if task == "regress":
            tube = ["C", "nu" if self.nu else "epsilon"]
            return {
                name: model[name] for name in [*tube, "bias", "standardize", "standardize_target", *space]
            }
        is_soft = self.mode == "soft"
        margin = ["nu" if is_soft and self.nu else "C", *["loss"] * (is_soft and self.loss != "hinge")]
        by_class = self.class_weight
        if isinstance(by_class, dict):  # A scene keeps the weight of a class that has been erased.
            by_class = {name: weight for name, weight in by_class.items() if name in set(map(str, classes))}
        optional = {"class_weight": by_class, "strategy": self.strategy if len(classes) > 2 else None}
        chosen = {name: model[name] for name in ["mode", *margin, "bias", "standardize", *space]}
        return chosen | {name: value for name, value in optional.items() if value}
