"""The requests offered in /docs."""

from typing import Any, TypedDict


class Example(TypedDict):
    summary: str
    value: Any


_XOR = {"points": [[-1, -1], [-1, 1], [1, -1], [1, 1]], "labels": [-1, 1, 1, -1], "mode": "hard"}
_OVERLAP = {"points": [[0], [1], [3], [2], [4], [5]], "labels": [-1, -1, -1, 1, 1, 1]}

SOLVE_EXAMPLES = {
    "hard": Example(
        summary="Hard margin on two points",
        value={"points": [[1, 1], [2, 3]], "labels": [-1, 1], "mode": "hard"},
    ),
    "soft": Example(
        summary="Soft margin, named classes and predictions",
        value={
            "points": [[0, 0], [1, 2], [3, 1], [2, 1], [4, 0], [4, 3]],
            "labels": ["cat", "cat", "cat", "dog", "dog", "dog"],
            "C": 10,
            "predict": [[0, 1], [5, 1]],
        },
    ),
    "weights": Example(
        summary="A class that counts four times, and a point that is absent",
        value={
            "points": [[0, 0], [1, 0], [3, 0], [2, 0], [4, 0], [9, 9]],
            "labels": [-1, -1, -1, 1, 1, -1],
            "class_weight": {"1": 4},
            "sample_weight": [1, 1, 1, 1, 1, 0],
        },
    ),
    "feature_map": Example(
        summary="A disc in a ring, after (x₁², x₂²), with the picture",
        value={
            "points": [[0, 0], [-1, 0], [0, -1], [2, 0], [0, 2], [-2, 1], [1, -2]],
            "labels": [1, 1, 1, -1, -1, -1, -1],
            "mode": "hard",
            "feature_map": "squares",
            "view": {"x1": [-3, 3], "x2": [-3, 3]},
        },
    ),
    "kernel": Example(
        summary="XOR with a polynomial kernel",
        value=_XOR | {"kernel": "poly", "degree": 2, "gamma": 1, "coef0": 1},
    ),
    "features": Example(summary="XOR with a typed feature", value=_XOR | {"features": ["x1*x2"]}),
    "not_a_kernel": Example(
        summary="A typed formula that is no kernel", value=_XOR | {"kernel_formula": "dist"}
    ),
    "not_separable": Example(summary="XOR with a line: not separable, and the proof", value=_XOR),
    "nu": Example(summary="ν in place of C", value=_OVERLAP | {"nu": 0.8}),
    "no_margin": Example(summary="A ν so small that the reduced hulls meet", value=_OVERLAP | {"nu": 0.2}),
    "squared_hinge": Example(summary="The squared hinge", value=_OVERLAP | {"loss": "squared_hinge"}),
}

_CURVE = {"points": [[0], [1], [2], [3], [4]], "targets": [0.1, 0.9, 2.2, 2.8, 9]}

REGRESS_EXAMPLES = {
    "line": Example(
        summary="A line that one outlier does not move",
        value=_CURVE | {"C": 10, "epsilon": 0.25, "predict": [[5]]},
    ),
    "nu": Example(
        summary="ν in place of ε, with a kernel and the curve",
        value=_CURVE | {"kernel": "rbf", "nu": 0.5, "standardize_target": True, "view": {"x1": [0, 4]}},
    ),
}

_CLOUD = {"points": [[0, 0], [1, 0], [0, 1], [1, 1], [0.5, 0.4], [4, 3]]}

ONE_CLASS_EXAMPLES = {
    "plane": Example(
        summary="One point far from the others, with the picture",
        value=_CLOUD | {"nu": 0.5, "predict": [[0.5, 0.5], [9, 9]], "view": {"x1": [-2, 5], "x2": [-2, 5]}},
    ),
    "ball": Example(summary="The smallest circle", value=_CLOUD | {"kernel": "linear", "shape": "ball"}),
    "no_margin": Example(
        summary="No plane parts these from the origin",
        value={"points": [[1, 0], [-1, 1], [-1, -1]], "nu": 0.1, "kernel": "linear"},
    ),
}

_CORNERS = {
    "points": [[0, 0, 0], [1, 0, 0], [0, 2, 0], [1, 1, 2], [2, 0, 3], [0, 3, 3]],
    "labels": [-1, -1, -1, 1, 1, 1],
}

PROJECT_EXAMPLES = {
    "margin": Example(summary="Three features, along w", value=_CORNERS | {"mode": "hard"}),
    "kernel": Example(summary="The RBF kernel's feature space, along w", value=_XOR | {"kernel": "rbf"}),
    "pca": Example(summary="The principal axes", value=_CORNERS | {"method": "pca", "standardize": True}),
    "slice": Example(summary="The most telling pair of features", value=_CORNERS | {"method": "slice"}),
}

MULTICLASS_EXAMPLES = {
    "three": Example(
        summary="Three classes, one against one",
        value={
            "points": [[0, 0], [1, 0.5], [4, 0], [5, 1], [2, 4], [3, 5]],
            "labels": ["cat", "cat", "dog", "dog", "fox", "fox"],
            "predict": [[0, 1], [3, 4]],
        },
    ),
}

_TWO_CLUSTERS = {
    "points": [[-1, -1], [-1.5, 0], [0, -1.2], [-0.5, -0.4], [0.4, 0.2],
               [1, 1], [1.5, 0], [0, 1.2], [0.6, 0.5], [-0.2, 0.1]],
    "labels": [-1] * 5 + [1] * 5,
}  # fmt: skip

SOLVE_EXAMPLES["probability"] = Example(
    summary="Platt's probabilities", value=_TWO_CLUSTERS | {"probability": True, "predict": [[0, 0], [1, 1]]}
)

EVALUATE_EXAMPLES = {
    "k_fold": Example(summary="Five-fold cross-validation", value=_TWO_CLUSTERS | {"test_method": "k_fold"}),
    "split": Example(summary="A held-out part", value=_TWO_CLUSTERS | {"test_share": 0.4, "seed": 1}),
    "fresh": Example(
        summary="Fresh points from a generator",
        value=_TWO_CLUSTERS | {"test_method": "fresh", "dataset": {"name": "overlap"}, "test_count": 20},
    ),
    "own_folds": Example(summary="Folds of your own", value=_TWO_CLUSTERS | {"fold_of": [0, 1] * 5}),
    "regression": Example(summary="RMSE and R²", value=_CURVE | {"test_method": "k_fold", "folds": 2}),
}
GAMMA_CURVE_EXAMPLES = {
    "rbf": Example(summary="Three widths", value=_TWO_CLUSTERS | {"kernel": "rbf", "gammas": [0.1, 1, 100]})
}
GRID_EXAMPLES = {
    "rbf": Example(
        summary="A small grid",
        value=_TWO_CLUSTERS | {"kernel": "rbf", "costs": [1, 100], "gammas": [0.1, 10]},
    ),
    "regression": Example(
        summary="A line, over C and ε", value=_CURVE | {"costs": [1, 100], "epsilons": [0.1, 1], "folds": 2}
    ),
}
EXPORT_EXAMPLES = {
    "named": Example(
        summary="With names",
        value=_TWO_CLUSTERS
        | {"C": 10, "names": {"x1": "length", "x2": "width", "negative": "cat", "positive": "dog"}},
    )
}
SEPARATORS_EXAMPLES = {
    "own": Example(
        summary="An upright line against the SVM",
        value={"points": [[1, 1], [2, 3]], "labels": [-1, 1], "line": {"angle": 0, "through": [1.5, 2]}},
    )
}
FIT_EXAMPLES = {
    "logistic": Example(
        summary="Logistic regression", value=_TWO_CLUSTERS | {"loss": "logistic", "lambda": 0.5}
    ),
    "huber": Example(
        summary="Huber regression", value=_CURVE | {"loss": "huber", "delta": 0.5, "view": {"x1": [0, 4]}}
    ),
    "lasso": Example(
        summary="LASSO on a feature map",
        value=_TWO_CLUSTERS | {"loss": "squared", "penalty": "l1", "lambda": 3, "feature_map": "product"},
    ),
    "no_minimum": Example(
        summary="Separable points with no penalty: no minimum",
        value={"points": [[1, 1], [2, 3]], "labels": [-1, 1], "loss": "logistic", "lambda": 0},
    ),
}
PATH_EXAMPLES = {"few": Example(summary="Three values of C", value=_TWO_CLUSTERS | {"costs": [0.1, 1, 10]})}
BOUNDS_EXAMPLES = {"few": Example(summary="Ten points: far too few", value=_TWO_CLUSTERS | {"thetas": [0.5]})}
CURVE_EXAMPLES = {
    "gap": Example(
        summary="Samples from a generator",
        value=_TWO_CLUSTERS | {"dataset": {"name": "gap"}, "sizes": [100, 1000], "thetas": [0.9]},
    )
}
SHATTER_EXAMPLES = {
    "triangle": Example(summary="Lines shatter a triangle", value={"points": [[0, 0], [1, 0], [0, 1]]}),
    "square": Example(summary="They miss two labellings of a square", value={"points": _XOR["points"]}),
}
FORMULAS_EXAMPLES = {
    "typed": Example(summary="As a student writes them", value={"features": ["2x₁²", "√2 x1x2"]})
}
MATRIX_EXAMPLES = {"rbf": Example(summary="The RBF kernel's", value=_TWO_CLUSTERS | {"kernel": "rbf"})}
COMPARE_EXAMPLES = {"cost": Example(summary="Nine values of C", value=_TWO_CLUSTERS | {"vary": "C"})}
_TWO = {"points": [[1, 1], [2, 3]], "labels": [-1, 1]}
DUAL_EXAMPLES = {"two": Example(summary="Two points, and a guess at α", value=_TWO | {"alphas": [0.2, 0.2]})}
TRACE_EXAMPLES = {
    method: Example(summary=f"Five steps of {title}", value=_TWO_CLUSTERS | {"method": method, "steps": 5})
    for method, title in {
        "smo": "SMO",
        "subgradient": "descent",
        "pegasos": "Pegasos",
        "perceptron": "the perceptron",
    }.items()
}
OUTLINE_EXAMPLES = {
    "circle": Example(
        summary="The unit circle",
        value=_TWO | {"feature_map": "squares", "w": [1, 1], "b": -1, "view": {"x1": [-2, 2], "x2": [-2, 2]}},
    ),
    "formula": Example(summary="A typed line's margin", value=_TWO | {"formula": "x2 > 3 - x1"}),
}
BAYES_EXAMPLES = {
    "overlap": Example(
        summary="Two normal clouds", value={"dataset": {"name": "overlap"}, "predict": [[1, 0]]}
    ),
    "wave": Example(
        summary="A regression's best curve",
        value={"dataset": {"name": "wave"}, "along": {"x1": [-2, 2], "resolution": 9}},
    ),
}
SIGNS_EXAMPLES = {"few": Example(summary="Twenty draws", value=_TWO_CLUSTERS | {"draws": 20})}
NORMS_EXAMPLES = {"few": Example(summary="Three dimensions", value={"size": 100, "dimensions": [2, 20, 200]})}
DEGREES_EXAMPLES = {"few": Example(summary="Ten points", value=_TWO_CLUSTERS | {"C": 10})}
GENERATE_EXAMPLES = {"moons": Example(summary="Ten points", value={"name": "moons", "size": 10, "seed": 1})}
LINK_EXAMPLES = {
    "two": Example(
        summary="Two points",
        value={"scene": {"points": [[1, 1], [2, 3]], "labels": [-1, 1], "model": {"mode": "hard"}}},
    )
}
OPEN_EXAMPLES = {
    "words": Example(summary="A short link", value={"query": "dataset=circle&feature_map=squares&size=8"})
}

PROBLEM_EXAMPLES = {
    "line": Example(summary="A hard-margin line", value={"kind": "hard_linear", "student": "s1234567"}),
    **{
        kind: Example(
            summary=f"{kind}, for a course that minimises λ‖w‖² + Σξ, with its solution",
            value={"kind": kind, "student": "s1234567", "assignment": "week 2", "solution": True}
            | {"convention": {"norm": "whole", "cost": "lambda"}},
        )
        for kind in ("soft_linear", "lift", "kernel_dual", "remove_point", "tube")
    },
}
CHECK_EXAMPLES = {
    "slip": Example(
        summary="The right line, and the band's width for the margin",
        value=SOLVE_EXAMPLES["hard"]["value"]
        | {"answer": {"w": ["2/5", 0.8], "b": -2.2, "margin": "sqrt(5)"}},
    ),
    "tie": Example(
        summary="One of many optimal α",
        value={"points": [[0, 0], [0, 1], [2, 0], [2, 1]], "labels": [-1, -1, 1, 1], "mode": "hard"}
        | {"answer": {"alphas": ["1/6", 0.333, "1/6", 0.333], "support_vectors": [0, 2]}},
    ),
}
NUMBER_EXAMPLES = {"root": Example(summary="A root and a fraction", value={"text": "√2/2"})}
