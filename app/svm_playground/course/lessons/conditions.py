"""A task's conditions, such as `margin > 0.5`. static/js/lessons/conditions.js evaluates them."""

import re
from collections.abc import Collection
from dataclasses import dataclass
from difflib import get_close_matches
from functools import partial
from math import isfinite
from typing import get_args

from svm_playground.parameters import FAMILY_PARAMETERS, PARAMETERS, TASKS, Task
from svm_playground.schema.fields import Algorithm
from svm_playground.theory.losses import LOSSES, REGRESSION_LOSSES


@dataclass(frozen=True)
class Fact:
    choices: Collection[str] = ()
    """Empty for a number"""
    panel: str | None = None
    """The panel that measures it, and so must be open"""
    title: str = ""
    """If it has one, the page shows its present value beside the task"""
    is_share: bool = False
    task: Task | None = None
    """The only task in which it has a value"""


_FLAG = ("true", "false")
_to_classify, _to_regress = partial(Fact, task="classify"), partial(Fact, task="regress")

FACTS = {
    "task": Fact(tuple(TASKS)),
    "status": Fact(("optimal", "not_separable", "no_margin", "not_a_kernel", "inexact")),
    **{name: Fact(_FLAG if each.is_flag else each.choices) for name, each in PARAMETERS.items()},
    "nu": Fact(is_share=True),
    "squared_hinge": _to_classify(_FLAG),
    "epsilon": _to_regress(),
    "standardize_target": _to_regress(_FLAG),
    "shape": Fact(FAMILY_PARAMETERS["shape"].choices, task="outliers"),
    **{name: Fact(title=name.replace("_", " ")) for name in ("points", "features", "support_vectors")},
    **{name: _to_classify(title=name) for name in ("classes", "misclassified", "margin")},
    "largest_slack": Fact(title="largest slack"),
    "violating_share": Fact(title="violators", is_share=True),
    "support_share": Fact(title="support vectors", is_share=True),
    "equivalent_C": _to_classify(title="equal to C"),
    "tube": _to_regress(title="half-width"),
    "outside_tube": _to_regress(title="outside the tube"),
    "rmse": _to_regress(title="RMSE"),
    "r2": _to_regress(title="R²"),
    "outliers": Fact(title="outliers", task="outliers"),
    "space": Fact(("linear", "map", "kernel")),
    "same_points": Fact(_FLAG),
    "same_model": Fact(_FLAG),
    "strategy": Fact(("ovo", "ovr")),
    "class_weight": Fact(("none", "balanced", "own")),
    "projection": Fact(("margin", "slice", "pca", "predicted")),
    "drawn_score": Fact(panel="weights", title="your drawing’s score"),
    "training_error": _to_classify(panel="test", title="training error", is_share=True),
    "test_error": _to_classify(panel="test", title="test error", is_share=True),
    "precision": _to_classify(panel="test", title="precision", is_share=True),
    "recall": _to_classify(panel="test", title="recall", is_share=True),
    "false_positive_rate": _to_classify(panel="test", title="false positive rate", is_share=True),
    "threshold": _to_classify(panel="test", title="threshold"),
    "auc": _to_classify(panel="test", title="area under the ROC curve", is_share=True),
    "log_loss": _to_classify(panel="test", title="log loss"),
    "searched": Fact(_FLAG, "test"),
    "at_best": Fact(_FLAG, "test"),
    "training_rmse": _to_regress(panel="test", title="training RMSE"),
    "test_rmse": _to_regress(panel="test", title="test RMSE"),
    "test_r2": _to_regress(panel="test", title="test R²"),
    "negative_eigenvalues": Fact(panel="matrix", title="negative eigenvalues"),
    "own_error": Fact(panel="beat", title="on the wrong side", is_share=True),
    "own_margin": Fact(panel="beat", title="your margin"),
    "own_margin_share": Fact(panel="beat", title="of the best margin", is_share=True),
    "dual_share": Fact(panel="dual", title="your dual, of the optimum", is_share=True),
    "method": Fact(get_args(Algorithm), "steps"),
    "step": Fact(panel="steps", title="step"),
    "steps_left": Fact(panel="steps", title="steps left"),
    "draws": Fact(panel="capacity", title="draws"),
    "loss": Fact(tuple(LOSSES | REGRESSION_LOSSES), "losses"),
    "delta": _to_regress(panel="losses"),
    "penalty": Fact(("l2", "l1", "none"), "losses"),
    "lambda": Fact(panel="losses"),
    "zero_weights": Fact(panel="losses", title="weights at 0"),
    "weighted_points": Fact(panel="losses", title="points with weight"),
    "margin_bound": Fact(panel="bounds", title="bound"),
    "separable": Fact(panel="shatter", title="separable labellings"),
}


@dataclass(frozen=True)
class Condition:
    fact: str
    relation: str
    value: float | str

    @classmethod
    def parse(cls, text: str, panel: str | None) -> "Condition":
        if not (match := re.fullmatch(r"\s*(\w+)\s*(==|!=|<=|>=|<|>)\s*([\w.+-]+)\s*", text)):
            raise ValueError(f'{text!r} is no comparison. Write one such as "margin > 0.5" or "mode == soft"')
        name, relation, value = match.groups()
        if name not in FACTS:
            close = get_close_matches(name, FACTS, 1)
            advice = f"Did you mean {close[0]}" if close else f"The facts are {', '.join(FACTS)}"
            raise ValueError(f"{name} is not a known fact. {advice}{'?' * len(close)}")
        fact = FACTS[name]
        if fact.panel not in (None, panel):
            raise ValueError(f'{name} is measured by a panel. Give the scene panel = "{fact.panel}"')
        if not fact.choices:
            if fact.is_share and _number(name, value) > 1:
                raise ValueError(f"{name} runs up to 1. Write 10% as 0.1")
            return cls(name, relation, _number(name, value))
        if relation not in ("==", "!=") or value not in fact.choices:
            raise ValueError(f"{name} takes == or != and one of {', '.join(fact.choices)}")
        return cls(name, relation, value)


def _number(name: str, text: str) -> float:
    try:
        if isfinite(value := float(text)):
            return value
    except ValueError:
        pass
    raise ValueError(f"{name} is a number, and {text} is not")
