"""The five estimators beside scikit-learn's, with the same parameters on the same data."""

import warnings
from collections import defaultdict
from collections.abc import Iterator
from functools import partial
from typing import Any

from sklearn import svm as theirs
from sklearn.datasets import load_iris, make_blobs
from sklearn.exceptions import ConvergenceWarning
from sklearn.metrics.pairwise import rbf_kernel
from sklearn.preprocessing import scale

import svm_playground as ours
from benchmarks import everyday
from benchmarks.report import milliseconds, print_table


def cases() -> Iterator[tuple[str, str, dict[str, Any], Any, Any]]:
    X, y = load_iris(return_X_y=True)
    many = make_blobs(1200, 12, centers=40, cluster_std=4, random_state=everyday.SEED)
    classes = [
        ("iris", scale(X), y),
        ("40 classes", scale(many[0]), many[1]),
        *everyday.plane_scenes(),
        *everyday.wide_scenes(),
    ]
    for kernel, model in everyday.KERNELS.items():
        for title, X, y in classes:
            yield "SVC", f"{title}, {kernel}", model, X, y
            if kernel == "RBF":
                yield "NuSVC", title, {"nu": 0.7}, X, y
                yield "OneClassSVM", title, {"nu": 0.1}, X, y
                yield "SVC, precomputed", title, {"kernel": "precomputed"}, rbf_kernel(X), y
        for title, X, y in everyday.regression_scenes():
            yield from ((name, f"{title}, {kernel}", model, X, y) for name in ("SVR", "NuSVR"))


def fit_and_predict(estimator: Any, X: Any, y: Any) -> None:
    with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
        estimator.fit(X, y).predict(X)


def run() -> None:
    ratios: dict[tuple[str, str], list[tuple[float, str]]] = defaultdict(list)
    rows = []
    for name, title, model, X, y in cases():
        pair = [getattr(each, name.split(",")[0])(**model) for each in (ours, theirs)]
        own, other = everyday.interleaved(
            [partial(fit_and_predict, each, X, y) for each in pair], everyday.cpu_timed, 0.2
        )
        ratios[name, "Python"].append((other / own, title))
        rows.append([f"{name}, {title}", milliseconds(own), milliseconds(other), pair[0].certificate_.status])
    print_table(
        "Estimators: fit and predict, in ms of CPU time", ["case", "ours", "scikit-learn", "status"], rows
    )
    everyday.print_ratios("Estimators", ratios)
