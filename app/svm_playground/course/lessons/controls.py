"""Which controls stand beside a lesson's task. Each name is a `data-control` in the templates."""

from collections.abc import Iterable

from svm_playground.course.lessons.conditions import FACTS, Condition
from svm_playground.kernels.spaces import KERNELS
from svm_playground.parameters import PARAMETERS
from svm_playground.schema.sharing.scene import Scene

_SCENE_CONTROLS = ("task", "data", "space", "features", "kernel_formula", "pin", "projection")
_CLASS_CONTROLS = ("class_weight", "strategy", "machine", "doubts")
_FAMILY_CONTROLS = ("notation", "shape", "epsilon", "nu", "squared_hinge", "standardize_target")
CONTROLS: dict[str, str | None] = {
    **dict.fromkeys([*_SCENE_CONTROLS, *PARAMETERS, *_FAMILY_CONTROLS, *_CLASS_CONTROLS]),
    "vary": "compare",
    "threshold": "test",
    "search": "test",
    "bayes": "test",
    "line": "beat",
    "turn": "beat",
    "shift": "beat",
    "alphas": "dual",
    "method": "steps",
    "player": "steps",
    "signs": "capacity",
    "loss": "losses",
    "penalty": "losses",
    "theta": "bounds",
    "sample": "bounds",
    "shapes": "shatter",
    "least_margin": "shatter",
}
"""Each with the panel that it belongs to, if any."""

_CONTROLS_BY_FACT = {
    "feature_map": ["space", "feature_map"],
    "kernel": ["space", "kernel"],
    "features": ["features"],
    "negative_eigenvalues": ["kernel_formula"],
    "strategy": ["strategy"],
    "projection": ["projection"],
    **{fact: ["class_weight"] for fact in ("class_weight", "precision", "recall")},
    "false_positive_rate": ["threshold"],
    "searched": ["search"],
    "at_best": ["search"],
    "space": ["space"],
    "method": ["method"],
    "lambda": ["penalty"],
    "own_error": ["line"],
    "own_margin": ["line"],
    "own_margin_share": ["line"],
    "dual_share": ["alphas"],
    "step": ["player"],
    "steps_left": ["player"],
    "draws": ["signs"],
    "loss": ["loss"],
    "delta": ["loss"],
    "penalty": ["penalty"],
    "zero_weights": ["penalty"],
    "weighted_points": ["loss"],
    "margin_bound": ["sample", "theta"],
    # The drawing tools are always shown, so these need no control.
    "points": [],
    "classes": [],
    "separable": [],
    "drawn_score": [],
    "same_points": [],
    "same_model": [],
}


def validate_controls(names: Iterable[str], scene: Scene) -> list[str]:
    for name in names:
        if name not in CONTROLS:
            raise ValueError(f"controls: {name} is not a control. They are {', '.join(CONTROLS)}")
        if CONTROLS[name] not in (None, scene.panel):
            raise ValueError(
                f'controls: {name} belongs to a panel. Give the scene panel = "{CONTROLS[name]}"'
            )
    return list(dict.fromkeys(names))


def controls_for(conditions: Iterable[Condition], scene: Scene) -> list[str]:
    """The controls that can change the facts in the conditions."""
    needed = {name for condition in conditions for name in _controls_of(condition.fact, scene)}
    # A slider shows only with its own kernel or margin mode, so add the controls that switch to it.
    if needed & set(_kernel_parameters()) - set(_in_use(scene)):
        needed |= {"space", "kernel"}
    if scene.model.kernel_formula and "kernel" in needed:
        needed.add("kernel_formula")
    if needed & {"C", "nu", "squared_hinge"} and scene.task == "classify" and scene.model.mode == "hard":
        needed.add("mode")
    if needed & {"C", "nu", "epsilon"} - set(_slack_parameters(scene)) and scene.task != "outliers":
        needed.add("notation")
    return [name for name in CONTROLS if name in needed]


def _controls_of(fact: str, scene: Scene) -> list[str]:
    if fact in _CONTROLS_BY_FACT or fact in CONTROLS:
        return _CONTROLS_BY_FACT.get(fact, [fact])
    modes = ["mode"] * (scene.task == "classify")
    if FACTS[fact].choices or not _in_use(scene):
        return ["space", "feature_map", "kernel", *_kernel_parameters(), *modes, *_slack_parameters(scene)]
    return _in_use(scene)


def _in_use(scene: Scene) -> list[str]:
    """The sliders of the scene's own model."""
    has_slack = scene.task != "classify" or scene.model.mode == "soft"
    of_kernel = [name for name in scene.solve_fields() if name in _kernel_parameters()]
    return of_kernel + _slack_parameters(scene) * has_slack


def _slack_parameters(scene: Scene) -> list[str]:
    """Those by which the scene states its soft margin, its tube or its share of outliers."""
    if scene.task == "regress":
        return ["C", "nu" if scene.model.nu else "epsilon"]
    return ["nu" if scene.model.nu or scene.task == "outliers" else "C"]


def _kernel_parameters() -> list[str]:
    return [name for kernel in KERNELS.values() for name in kernel.parameters]
