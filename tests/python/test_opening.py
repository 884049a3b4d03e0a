"""`Playground(estimator, X, y)`, against scikit-learn."""

import subprocess
import sys
import warnings

import numpy as np
import pandas as pd
import pytest
from scipy import sparse
from sklearn import svm as theirs
from sklearn.compose import make_column_transformer
from sklearn.decomposition import PCA
from sklearn.linear_model import LogisticRegression
from sklearn.metrics.pairwise import rbf_kernel
from sklearn.model_selection import GridSearchCV
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import MinMaxScaler, OneHotEncoder, StandardScaler, TargetEncoder
from sklearn.svm import SVC, SVR, LinearSVC, LinearSVR, NuSVC, OneClassSVM

import svm_playground as svm
from tests.python.test_widget import RecordingPlayground as Playground

X, Y = MOONS = svm.dataset("moons")
IRIS, WAVE, CANCER = map(svm.dataset, ("iris_all", "wave", "breast_cancer"))
DATA = {"SVC": IRIS, "NuSVC": MOONS, "SVR": WAVE, "NuSVR": WAVE, "OneClassSVM": (X, None)}
TIGHT = 1e-9


def weights_for(y):
    return np.random.default_rng(0).integers(0, 4, len(y)).astype(float)


def opened(estimator, X, y=None, **weights):
    with warnings.catch_warnings(action="ignore"):
        estimator.fit(X, y, **weights)
    return Playground(estimator, X, y, **weights)


def assert_same_function(playground, estimator, points, unit=1):
    """At places that were not fitted, and through nothing that the distance uses."""
    places = (points[1:] + points[:-1]) / 2
    ours = playground.result.decision_function(places)
    is_ovo = ours.ndim == 2 and "strategy" not in playground.fields
    if is_ovo:
        estimator.decision_function_shape = "ovo"
    expected = getattr(estimator, "decision_function", estimator.predict)(places)
    assert (-ours if is_ovo else ours) * unit == pytest.approx(expected, abs=1e-4, rel=1e-4)


@pytest.mark.parametrize("is_weighted", [False, True])
@pytest.mark.parametrize("name", DATA)
@pytest.mark.parametrize("library", [theirs, svm], ids=["theirs", "ours"])
def test_each_class_opens_as_its_own_problem(library, name, is_weighted):
    X, y = DATA[name]
    weights = weights_for(X) if is_weighted else None
    estimator = getattr(library, name)(tol=TIGHT)
    playground = opened(estimator, X, y, sample_weight=weights)
    total = weights.sum() if is_weighted else len(X)
    assert_same_function(playground, estimator, X, total / 2 if y is None else 1)
    if library is svm:
        assert (playground.distance, "proved optimum" in playground.caption) == (None, True)
    else:
        distance = playground.distance
        assert (distance.objective_excess < 1e-6, distance.largest_difference < 1e-4) == (True, True)
        assert distance.predicted_differently in (None, distance.undecided)


@pytest.mark.parametrize("library", [theirs, svm], ids=["theirs", "ours"])
@pytest.mark.parametrize(
    ("name", "parameters", "data"),
    [
        ("SVC", {"kernel": "linear", "class_weight": {"setosa": 0.1, "virginica": 4}}, IRIS),
        ("SVC", {"gamma": "auto", "class_weight": "balanced"}, (X[10:], Y[10:] > 0)),
        ("SVC", {"kernel": "poly", "degree": 2, "coef0": 1.5}, MOONS),
        ("SVC", {"C": np.inf, "gamma": 3}, MOONS),
        ("SVC", {"kernel": "sigmoid", "coef0": -1.0}, (np.eye(4), [0, 0, 1, 1])),
        ("SVC", {"kernel": "poly", "degree": 1, "coef0": -2.5}, MOONS),
        ("NuSVC", {"nu": 0.3, "class_weight": {"versicolor": 2}}, IRIS),
        ("NuSVR", {"nu": 0.2, "C": 5}, (WAVE.X, WAVE.y + 100)),
    ],
    ids=lambda each: str(each) if isinstance(each, str | dict) else "",
)
def test_parameters_keep_their_meaning(library, name, parameters, data):
    estimator, (X, y) = getattr(library, name)(tol=TIGHT, **parameters), data
    assert_same_function(opened(estimator, X, y), estimator, X)


@pytest.mark.parametrize(
    ("estimator", "data"),
    [
        (LinearSVC(class_weight={1: 3}, intercept_scaling=2), MOONS),
        (LinearSVC(loss="hinge", fit_intercept=False), MOONS),
        (LinearSVC(), IRIS),
        (LinearSVR(epsilon=0.2), WAVE),
    ],
    ids=lambda each: "",
)
def test_liblinear_opens_with_its_penalised_intercept(estimator, data):
    playground = opened(estimator.set_params(tol=1e-10, max_iter=10**6, random_state=0), *data)
    assert_same_function(playground, estimator, data.X)
    assert playground.distance.objective_excess < 1e-6


@pytest.mark.parametrize("name", DATA)
def test_the_distance_grows_as_the_solver_stops_sooner(name):
    stops = [{"tol": TIGHT}, {"tol": 0.05}, {"max_iter": 3}]
    distances = [opened(getattr(theirs, name)(**stop), *DATA[name]).distance for stop in stops]
    for field in ("objective_excess", "largest_difference"):
        tight, loose, cut_short = (getattr(each, field) for each in distances)
        assert 100 * tight < loose < cut_short


def test_the_figures_are_those_that_one_works_out_by_hand():
    def objective(model):
        beta, gram = model.dual_coef_[0], rbf_kernel(model.support_vectors_, gamma=2)
        return beta @ gram @ beta / 2 + 5 * np.maximum(1 - Y * model.decision_function(X), 0).sum()

    early, best = SVC(C=5, gamma=2, max_iter=2), SVC(C=5, gamma=2, tol=TIGHT).fit(X, Y)
    distance = opened(early, X, Y).distance
    assert distance.objective_excess == pytest.approx(objective(early) / objective(best) - 1, rel=1e-4)
    difference = np.abs(early.decision_function(X) - best.decision_function(X)).max()
    assert distance.largest_difference == pytest.approx(difference, rel=1e-4)
    assert distance.predicted_differently == tuple(np.flatnonzero(early.predict(X) != best.predict(X))) != ()


def test_with_several_classes_the_worst_machine_gives_the_excess():
    def objectives(model):
        pairs = [(first, second) for first in model.classes_ for second in model.classes_ if first < second]
        for w, b, (first, second) in zip(model.coef_, model.intercept_, pairs, strict=True):
            signs = (IRIS.y == first) * 1 - (IRIS.y == second)
            yield w @ w / 2 + np.maximum(1 - signs * (IRIS.X @ w + b), 0)[signs != 0].sum()

    loose, best = SVC(kernel="linear", tol=0.5), SVC(kernel="linear", tol=TIGHT).fit(*IRIS)
    excess = opened(loose, *IRIS).distance.objective_excess
    assert excess == pytest.approx(np.divide([*objectives(loose)], [*objectives(best)]).max() - 1, rel=1e-3)


def test_what_is_said_of_the_fit_stays_only_with_its_problem():
    estimator = make_pipeline(StandardScaler(), SVC(tol=0.5))
    playground = opened(estimator, X, Y)
    distance, line = playground.distance, playground.own_boundary()
    assert estimator.decision_function(line) == pytest.approx(0, abs=0.02)
    assert str(distance) in playground._static_figure._mime_bundle()["text/html"]
    estimator.fit(X, -Y * (X[:, 0] > 0))
    for change, back in [({"C": 2}, {"C": 1}), ({"X": X + 1}, {"X": X}), ({"y": -Y}, {"y": Y})]:
        playground.update(**change)
        assert (playground.distance, playground.caption, playground.receive("start")["hasOwn"]) == (
            None,
            "",
            False,
        )
        playground.update(**back, axis_names=["a", "b"])
        assert (playground.distance, playground.own_boundary().tolist()) == (distance, line.tolist())
    playground.compare(lambda points: points[:, 0])
    playground.edit(points=(2 * X).tolist())
    assert (playground.distance, playground.own_boundary()[:, 0]) == (None, pytest.approx(0))


def test_a_search_over_a_pipeline_keeps_the_frames_names_and_units():
    names = list(CANCER.fields["axis_names"])
    frame, labels = pd.DataFrame(CANCER.X, columns=names), pd.Series(CANCER.y, dtype="category")
    pipeline = make_pipeline(make_pipeline(StandardScaler(copy=True)), "passthrough", SVC(tol=TIGHT))
    search = GridSearchCV(pipeline.set_output(transform="pandas"), {"svc__C": [0.01, 3]}, cv=2).fit(
        frame, labels
    )
    playground = Playground(search, X=frame[names[::-1]], y=labels)
    assert playground.fields.items() >= {"C": 3, "standardize": True, "axis_names": tuple(names)}.items()
    assert (playground.X.tolist(), playground.y.tolist()) == (CANCER.X.tolist(), CANCER.y.tolist())
    assert playground.result.decision == pytest.approx(search.decision_function(frame), abs=1e-4)
    assert Playground(search, *CANCER).fields == playground.fields
    with pytest.raises(svm.InputError, match=f"^X: lacks the column '{names[0]}'"):
        Playground(search, frame[names[1:]], labels)


@pytest.mark.parametrize(("kernel", "keeps_units"), [("rbf", True), ("linear", True), ("poly", False)])
def test_sparse_points_keep_their_units_where_the_missing_shift_changes_nothing(kernel, keeps_units):
    points = sparse.csr_matrix(np.maximum(X, 0))
    pipeline = make_pipeline(StandardScaler(with_mean=False), SVC(kernel=kernel, tol=0.1))
    playground = opened(pipeline, points, Y)
    assert np.array_equal(playground.X, points.toarray()) == keeps_units
    best = pipeline.set_params(svc__tol=1e-6).fit(points, Y)
    assert playground.result.decision == pytest.approx(best.decision_function(points), abs=1e-3)


@pytest.mark.parametrize(
    ("step", "name"),
    [
        (MinMaxScaler().fit(X), "a (transformed)"),
        (StandardScaler().fit(X[:50]), "a (transformed)"),
        (PCA(1).fit(X), "pca0"),
    ],
    ids=["min-max", "other data", "pca"],
)
def test_other_steps_show_their_own_features_and_say_so(step, name):
    seen = step.transform(X)
    playground = Playground(make_pipeline(step, SVC().fit(seen, Y)), X, Y, axis_names=np.array(["a", "b"]))
    assert (playground.X.tolist(), playground.fields["axis_names"][0]) == (seen.tolist(), name)
    assert f"come out of {type(step).__name__}" in playground.caption
    assert playground.distance.largest_difference < 0.01


def test_steps_may_take_text_and_never_alter_the_callers_points():
    frame = pd.DataFrame({"size": X[:, 0], "side": np.where(X[:, 1] > 0, "up", "down")})
    columns = make_column_transformer((OneHotEncoder(), ["side"]), remainder=StandardScaler())
    assert opened(make_pipeline(columns, SVC()), frame, Y).X.shape == (len(X), 3)
    points, pipeline = X.copy(), make_pipeline(StandardScaler(copy=False), SVC()).fit(X.copy(), Y)
    assert Playground(pipeline, points, Y).X.tolist() == points.tolist() == X.tolist()


def test_a_problem_with_no_optimum_has_no_distance():
    playground = opened(SVC(kernel="sigmoid"), X, Y)
    assert (playground.result.status, playground.distance) == ("not_a_kernel", None)
    assert "not convex" in playground.caption


class Reweighing(SVC):
    def fit(self, X, y):
        return super().fit(X, y, sample_weight=weights_for(y))


OTHER_FIT = "estimator: was not fitted to this data"
REFUSALS = {
    "estimator: is not fitted": lambda: (make_pipeline(StandardScaler(), SVC()), X, Y),
    "estimator: is not fitted. Call the SVR": lambda: (svm.SVR(), X, Y),
    "estimator: is the class SVC": lambda: (SVC, X, Y),
    "estimator: is a search with no best": lambda: (GridSearchCV(SVC(), {}), X, Y),
    "estimator: is a LogisticRegression": lambda: (LogisticRegression().fit(X, Y), X, Y),
    "estimator: has a precomputed": lambda: (SVC(kernel="precomputed").fit(X @ X.T, Y), X @ X.T, Y),
    "estimator: has a callable": lambda: (SVC(kernel=rbf_kernel).fit(X, Y), X, Y),
    'estimator: has penalty="l1"': lambda: (LinearSVC(penalty="l1").fit(X, Y), X, Y),
    "estimator: has class weights": lambda: (LinearSVC(class_weight="balanced").fit(*IRIS), *IRIS),
    "estimator: takes its steps in a random": lambda: (LinearSVR(max_iter=2).fit(X, Y), X, Y),
    "X: is missing": lambda: (SVC().fit(X, Y),),
    "y: is missing": lambda: (SVC().fit(X, Y), X),
    "X: has 70 rows, but the SVC was fitted to 80": lambda: (SVC().fit(X, Y), X[10:], Y[10:]),
    "X: has 1 columns": lambda: (SVC().fit(X, Y), X[:, :1], Y),
    "X: does not pass the step": lambda: (make_pipeline(StandardScaler(), SVC().fit(X, Y)), X, Y),
    "X: does not have the SVC's support vectors": lambda: (SVC().fit(X / 2, Y), X, Y),
    "X: .*fit_transform may differ in TargetEncoder": lambda: (
        make_pipeline(TargetEncoder(), SVC()).fit(X.round(), Y),
        X.round(),
        Y,
    ),
    "estimator: has gamma=0.0, .* at least 1e-30": lambda: (SVC(gamma=0).fit(X, Y), X, Y),
    "estimator: has C=inf, .* finite": lambda: (svm.SVR(C=np.inf).fit(X[:3], Y[:3]), X[:3], Y[:3]),
    "X: has 6,000 columns": lambda: (SVC().fit(wide := sparse.eye(4, 6000), [0, 1] * 2), wide, [0, 1] * 2),
    "y: has the classes": lambda: (SVC().fit(X, Y), X, Y + 1),
    "y: must hold 2 to 10": lambda: (SVC().fit(X, many := np.arange(80) % 11), X, many),
    OTHER_FIT: lambda: (SVC().fit(X, Y), X, -Y),
    f"{OTHER_FIT}.* give that too": lambda: (NuSVC().fit(X, Y, weights_for(Y) + 1), X, Y),
    f"{OTHER_FIT}.*new SVR": lambda: (SVR(max_iter=5).fit(*WAVE), WAVE.X, WAVE.y + 0.01),
    f"{OTHER_FIT}.*new OneClassSVM": lambda: (OneClassSVM().fit(X).set_params(nu=0.45), X),
    f"{OTHER_FIT}.*new LinearSVC": lambda: (LinearSVC().fit(X, Y), X * 1.01, Y),
    f"{OTHER_FIT}.*new NuSVR": lambda: (svm.NuSVR().fit(*WAVE), WAVE.X, WAVE.y * 1.01),
    "(estimator|X): .*SVC": lambda: (Reweighing().fit(X, Y), X, Y),
}


@pytest.mark.parametrize("start", REFUSALS)
def test_what_the_page_would_show_wrongly_is_refused_with_its_cause(start):
    with warnings.catch_warnings(action="ignore"):
        arguments = REFUSALS[start]()
    with pytest.raises(svm.InputError, match=f"^{start}"):
        Playground(*arguments)


def test_the_model_comes_from_the_estimator_alone():
    with pytest.raises(svm.InputError, match=r"^C: cannot be given with an estimator"):
        Playground(SVC().fit(X, Y), X, Y, C=2)
    with pytest.raises(TypeError, match="each once"):
        Playground(X, Y, y=Y)


@pytest.mark.slow
def test_the_widget_needs_no_scikit_learn():
    script = """
import sys
sys.modules["sklearn"] = None
import svm_playground as svm
assert svm.Playground(*svm.dataset("moons")).result.status == "optimal"
"""
    ran = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=False)
    assert ran.returncode == 0, ran.stderr
