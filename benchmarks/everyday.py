"""Each everyday call beside scikit-learn doing the same work, through Python and over HTTP."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from itertools import product
from pathlib import Path
from statistics import geometric_mean, median
from time import process_time

import numpy as np
import orjson
from sklearn.calibration import CalibratedClassifierCV
from sklearn.datasets import (
    load_breast_cancer,
    load_diabetes,
    load_digits,
    load_wine,
    make_blobs,
    make_circles,
    make_classification,
    make_friedman1,
)
from sklearn.metrics import log_loss, precision_recall_curve, roc_auc_score, roc_curve
from sklearn.model_selection import GridSearchCV, KFold, PredefinedSplit, cross_validate, train_test_split
from sklearn.preprocessing import scale
from sklearn.svm import SVC, SVR

import svm_playground as svm
from benchmarks.report import milliseconds, print_table
from benchmarks.workload import Client, Json, timed
from svm_playground.api import Host, call
from tests.support.server import serving

SEED, SIZES, CLASSES = 31, (180, 2400), (2, 3, 10)
KERNELS: dict[str, Json] = {
    "linear": {"kernel": "linear"},
    "polynomial": {"kernel": "poly", "degree": 3, "coef0": 1},
    "RBF": {"kernel": "rbf"},
}
COSTS = [0.1, 1, 10, 100]
GAMMAS = {"poly": [0.01, 0.1, 1], "rbf": [0.1, 1, 10]}
REGRESSION_SIZES, EPSILONS = (180, 1000), [0.03, 0.3]
PATH = np.geomspace(0.01, 100, 21).tolist()
NEW_POINTS, NEW_NUMBERS = 5000, 200_000
WIDE_SHAPES = (150, 1000), (1500, 20)
SECONDS_A_CASE = 0.5
Timer = Callable[[Callable[[], object]], float]


@dataclass(frozen=True)
class Case:
    call: str
    theirs: Callable[[], object]
    in_python: Callable[[], str]
    """It returns the status"""
    route: str
    fields: Json
    theirs_beside_http: Callable[[], object] | None = None
    """A server keeps no model, so to predict it must fit too. Its reply has each machine's f as well."""


def scene(size: int, classes: int, seed: int) -> tuple[np.ndarray, np.ndarray]:
    """Classes that overlap a little."""
    if classes == 2:
        X, y = make_circles(size, noise=0.2, factor=0.4, random_state=seed)
        return scale(X + 0.6 * y[:, None]), y
    X, y = make_blobs(size, centers=classes, cluster_std=5 / classes**0.6, random_state=seed)
    return scale(X), y


def plane_scenes() -> Iterator[tuple[str, np.ndarray, np.ndarray]]:
    for size, classes in product(SIZES, CLASSES):
        yield f"{size:,} points, {classes} classes", *scene(size, classes, SEED)


def wide_scenes() -> Iterator[tuple[str, np.ndarray, np.ndarray]]:
    """All are standardized."""
    sets = {"wine": load_wine, "breast cancer": load_breast_cancer, "digits": load_digits}
    for name, load in sets.items():
        X, y = load(return_X_y=True)
        yield name, scale(X), y
    for size, width in WIDE_SHAPES:
        X, y = make_classification(size, width, n_informative=10, random_state=SEED)
        yield f"{size:,} × {width:,}", scale(X), y


def cases(X: np.ndarray, y: np.ndarray, model: Json) -> Iterator[Case]:
    def called(route: str, **fields: object) -> tuple[Callable[[], str], str, Json]:
        return lambda: svm.call(route, X, y, seconds=120, **model, **fields).status, route, fields

    def fit() -> str:
        (result := svm.solve(X, y, **model)).predict(X)
        return result.status

    def predict() -> str:
        ours.predict(new)
        return ours.status

    def refit_and_predict() -> None:
        fitted = SVC(decision_function_shape="ovo", **model).fit(X, y)
        fitted.predict(new), fitted.decision_function(new)

    def calibrated(X: np.ndarray, y: np.ndarray) -> CalibratedClassifierCV:
        return CalibratedClassifierCV(SVC(**model), ensemble=False).fit(X, y)

    def probabilities() -> str:
        (result := svm.solve(X, y, **model)).predict_proba(X)
        return result.status

    def curves() -> None:
        fitted = SVC(**model).fit(training, known)
        for points, truth in ((training, known), (test, hidden)):
            scores = fitted.decision_function(points)
            roc_curve(truth, scores), roc_auc_score(truth, scores), precision_recall_curve(truth, scores)

    def path() -> None:
        for cost in PATH:
            SVC(C=cost, **model).fit(X, y).score(X, y)
            SVC(C=cost, **model).fit(training, known).score(test, hidden)

    training, test, known, hidden = train_test_split(X, y, test_size=0.3, stratify=y, random_state=0)
    route, width = "multiclass" if y.max() > 1 else "solve", X.shape[1]
    new = np.random.default_rng(0).normal(size=(min(NEW_POINTS, NEW_NUMBERS // width), width))
    ours, theirs = svm.solve(X, y, **model), SVC(**model).fit(X, y)
    yield Case("fit", lambda: SVC(**model).fit(X, y).predict(X), fit, route, {})
    yield Case(
        "predict",
        lambda: theirs.predict(new),
        predict,
        route,
        {"predict": new.tolist()},
        refit_and_predict,
    )
    folds = partial(cross_validate, SVC(**model), X, y, return_train_score=True)
    yield Case("five folds", folds, *called("evaluate", test_method="k_fold"))
    if gammas := [2 * gamma / width for gamma in GAMMAS.get(model["kernel"], [])]:
        search = GridSearchCV(SVC(**model), {"C": COSTS, "gamma": gammas}, refit=False)
        yield Case(
            "grid search", lambda: search.fit(X, y), *called("grid-search", costs=COSTS, gammas=gammas)
        )
    if model["kernel"] != "rbf":
        name, field, values = (
            ("C", "costs", COSTS[:3]) if model["kernel"] == "linear" else ("degree", "degrees", [1, 2, 3])
        )
        fold_of = np.random.default_rng(0).permutation(len(y)) % 5
        alone = GridSearchCV(SVC(**model), {name: values}, cv=PredefinedSplit(fold_of), refit=False)
        yield Case(
            "one parameter",
            lambda: alone.fit(X, y),
            *called("grid-search", fold_of=fold_of.tolist(), **{field: values}),
        )
    yield Case(
        "probabilities",
        lambda: calibrated(X, y).predict_proba(X),
        probabilities,
        route,
        {"probability": True, "predict": X.tolist()},
    )
    yield Case(
        "log loss",
        lambda: log_loss(hidden, calibrated(training, known).predict_proba(test)),
        *called("evaluate", probability=True),
    )
    if route == "solve":  # These take two classes.
        yield Case("ROC", curves, *called("evaluate"))
        yield Case("path", path, *called("path", costs=PATH))


def cpu_timed(work: Callable[[], object]) -> float:
    """With the time of the server's processes. Other work on the machine hardly changes it. Linux only."""
    theirs, started = _descendants_seconds("self"), process_time()
    work()
    return process_time() - started + _descendants_seconds("self") - theirs


def _descendants_seconds(process: str) -> float:
    lists = Path("/proc", process, "task").glob("*/children")
    seconds = 0.0
    for child in (child for each in lists for child in each.read_text().split()):
        threads = Path("/proc", child, "task").glob("*/schedstat")
        seconds += sum(int(each.read_text().split()[0]) for each in threads) / 1e9 + _descendants_seconds(
            child
        )
    return seconds


def wall_timed(work: Callable[[], object]) -> float:
    return timed(work)[0]


def interleaved(
    works: list[Callable[[], object]], timer: Timer, seconds: float = SECONDS_A_CASE
) -> list[float]:
    """The median seconds of each. They take turns, since the machine's speed drifts."""
    rounds: list[list[float]] = []
    while not rounds or (len(rounds) < 15 and np.sum(rounds) < seconds):
        rounds.append([timer(work) for work in works])
    return list(map(median, zip(*rounds, strict=True)))


def proved(work: Callable[[], str]) -> None:
    assert (status := work()) == "optimal", status


def run(
    scenes: Callable[[], Iterator[tuple[str, np.ndarray, np.ndarray]]] = plane_scenes,
    timer: Timer = wall_timed,
) -> None:
    ratios: dict[tuple[str, str], list[tuple[float, str]]] = defaultdict(list)
    rows = []
    with serving("--deadline", "120") as url:
        Client(url).wait_for_helpers()
        for (title, X, y), kernel in product(scenes(), KERNELS):
            for case in cases(X, y, KERNELS[kernel]):
                body = {"points": X.tolist(), "labels": y.tolist()} | KERNELS[kernel] | case.fields
                over_http = partial(posted, Client(url), case.route, body)
                theirs, python = interleaved([case.theirs, partial(proved, case.in_python)], timer)
                http, theirs_too = interleaved(
                    [partial(proved, over_http), case.theirs_beside_http or case.theirs], timer
                )
                name = f"{title}, {kernel}"
                ratios[case.call, "Python"].append((theirs / python, name))
                ratios[case.call, "HTTP"].append((theirs_too / http, name))
                rows.append([f"{case.call}, {name}", *map(milliseconds, (python, theirs, http, theirs_too))])
    print_table("Everyday calls, in ms", ["case", "Python", "scikit-learn", "HTTP", "scikit-learn"], rows)
    print_ratios("Everyday calls", ratios)


def print_ratios(title: str, ratios: dict[tuple[str, str], list[tuple[float, str]]]) -> None:
    everything = [each for found in ratios.values() for each in found]
    summary = {f"{call}, {way}": found for (call, way), found in ratios.items()} | {"**all**": everything}
    print_table(
        f"{title}, as scikit-learn's time / ours",
        ["call", "geometric mean", "slowest", "which is"],
        [
            [
                name,
                f"{geometric_mean(ratio for ratio, _ in found):.2f}×",
                f"{min(found)[0]:.2f}×",
                min(found)[1],
            ]
            for name, found in summary.items()
        ],
    )


def regression_scenes() -> Iterator[tuple[str, np.ndarray, np.ndarray]]:
    """Features and targets are standardized."""
    rng = np.random.default_rng(SEED)
    for size in REGRESSION_SIZES:
        X = rng.uniform(-2, 2, (size, 1))
        yield f"{size:,} points of a wave", scale(X), scale(np.sin(2 * X[:, 0]) + rng.normal(0, 0.2, size))
    yield "diabetes", *map(scale, load_diabetes(return_X_y=True))
    yield "Friedman, 300 × 5", *map(scale, make_friedman1(300, 5, noise=1, random_state=SEED))


def regression_cases(X: np.ndarray, y: np.ndarray, model: Json) -> Iterator[Case]:
    def called(route: str, **fields: object) -> tuple[Callable[[], str], str, Json]:
        body = {"points": X.tolist(), "targets": y.tolist()} | model | fields
        return lambda: call(route, body, Host(seconds=120))["status"], route, fields

    folds = partial(
        cross_validate, SVR(**model), X, y, cv=KFold(shuffle=True, random_state=0), return_train_score=True
    )
    yield Case("five folds", folds, *called("evaluate", test_method="k_fold"))
    gammas = [2 * gamma / X.shape[1] for gamma in GAMMAS.get(model["kernel"], [])]
    name, values = ("gamma", gammas[:2]) if gammas else ("epsilon", EPSILONS)
    search = GridSearchCV(
        SVR(**model), {"C": COSTS[:3], name: values}, cv=KFold(shuffle=True, random_state=0), refit=False
    )
    yield Case(
        "grid search",
        lambda: search.fit(X, y),
        *called("grid-search", costs=COSTS[:3], **{f"{name}s": values}),
    )


def run_regression() -> None:
    """In process, and in CPU time."""
    rows, ratios = [], []
    for (title, X, y), kernel in product(regression_scenes(), KERNELS):
        for case in regression_cases(X, y, KERNELS[kernel]):
            theirs, ours = interleaved([case.theirs, partial(proved, case.in_python)], cpu_timed)
            ratios.append(theirs / ours)
            rows.append(
                [f"{case.call}, {title}, {kernel}", *map(milliseconds, (ours, theirs)), f"{ratios[-1]:.2f}×"]
            )
    rows.append(["**geometric mean**", "", "", f"{geometric_mean(ratios):.2f}×"])
    print_table(
        "Judging a regression, in ms of CPU time", ["case", "ours", "scikit-learn", "theirs / ours"], rows
    )


def posted(client: Client, route: str, body: Json) -> str:
    return str(orjson.loads(client.replay(orjson.dumps(body), route)[1])["status"])
