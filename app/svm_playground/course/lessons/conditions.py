"""A task's conditions, such as `margin > 0.5`. static/js/lessons/conditions.js evaluates them."""

import re
from collections.abc import Collection
from dataclasses import dataclass
from difflib import get_close_matches
from math import isfinite

from svm_playground.parameters import PARAMETERS
from svm_playground.theory.losses import LOSSES


@dataclass(frozen=True)
class Fact:
    choices: Collection[str] = ()
    """Empty for a number"""
    panel: str | None = None
    """The panel that measures it, and so must be open"""
    title: str = ""
    """If it has one, the page shows its present value beside the task"""
    is_share: bool = False


FACTS = {
    "status": Fact(("optimal", "not_separable", "not_a_kernel", "inexact")),
    **{name: Fact(("true", "false") if each.is_flag else each.choices) for name, each in PARAMETERS.items()},
    **{
        name: Fact(title=name.replace("_", " "))
        for name in ("points", "classes", "features", "support_vectors", "misclassified", "margin")
    },
    "space": Fact(("linear", "map", "kernel")),
    "same_points": Fact(("true", "false")),
    "same_model": Fact(("true", "false")),
    "strategy": Fact(("ovo", "ovr")),
    "class_weight": Fact(("none", "balanced", "own")),
    "projection": Fact(("margin", "slice", "pca")),
    "drawn_score": Fact(panel="weights", title="your drawing’s score"),
    "training_error": Fact(panel="test", title="training error", is_share=True),
    "test_error": Fact(panel="test", title="test error", is_share=True),
    "precision": Fact(panel="test", title="precision", is_share=True),
    "recall": Fact(panel="test", title="recall", is_share=True),
    "negative_eigenvalues": Fact(panel="matrix", title="negative eigenvalues"),
    "own_error": Fact(panel="beat", title="on the wrong side", is_share=True),
    "own_margin": Fact(panel="beat", title="your margin"),
    "own_margin_share": Fact(panel="beat", title="of the best margin", is_share=True),
    "dual_share": Fact(panel="dual", title="your dual, of the optimum", is_share=True),
    "method": Fact(("smo", "subgradient", "perceptron"), "steps"),
    "step": Fact(panel="steps", title="step"),
    "steps_left": Fact(panel="steps", title="steps left"),
    "draws": Fact(panel="capacity", title="draws"),
    "loss": Fact(tuple(LOSSES), "losses"),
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
