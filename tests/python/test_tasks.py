"""Regression, outliers, ν and the squared hinge, from Python."""

import pickle

import numpy as np
import pandas as pd
import pytest
from matplotlib.figure import Figure
from sklearn.svm import SVR, NuSVC, OneClassSVM

import svm_playground as svm
from tests.python.test_widget import RecordingPlayground

WAVE, HILLS, CLOUD, MOONS = (svm.dataset(name, size=30) for name in ("wave", "hills", "cloud", "moons"))
CASES = {
    "regress": (HILLS, {"task": "regress", "kernel": "rbf", "nu": 0.4, "C": 3, "standardize_target": True}),
    "tube": (WAVE, {"task": "regress", "epsilon": 0.3, "bias": False, "target_name": "height"}),
    "one class": (CLOUD, {"task": "outliers", "sample_weight": np.arange(30)}),
    "ball": (CLOUD, {"task": "outliers", "shape": "ball", "feature_map": "squares", "nu": 0.2}),
    "nu": (MOONS, {"nu": 0.5, "kernel": "rbf"}),
    "squared hinge": (MOONS, {"loss": "squared_hinge", "C": 4}),
}


def test_predictions_agree_with_scikit_learn():
    X, y = HILLS
    expected = SVR(C=5, epsilon=0.2, tol=1e-9).fit(X, y).predict(X / 2)
    assert svm.regress(X, y, kernel="rbf", C=5, epsilon=0.2).predict(X / 2) == pytest.approx(
        expected, abs=1e-5
    )
    X, theirs = CLOUD.X, OneClassSVM(nu=0.3, tol=1e-9).fit(CLOUD.X)
    result = svm.one_class(X, nu=0.3)
    assert result.decision_function(X / 2) * 0.3 * 30 == pytest.approx(
        theirs.decision_function(X / 2), abs=1e-5
    )
    assert result.predict(2 * X).tolist() == theirs.predict(2 * X).tolist()
    assert np.flatnonzero(result.predict(X) < 0).tolist() == result.outliers.tolist()
    expected = NuSVC(nu=0.4, tol=1e-9).fit(*MOONS).decision_function(X)
    assert svm.solve(*MOONS, kernel="rbf", nu=0.4).decision_function(X) == pytest.approx(expected, abs=1e-4)


@pytest.mark.parametrize("case", CASES)
def test_a_result_survives_a_pickle_a_link_and_the_widget(case):
    (X, y), fields = CASES[case]
    result = svm.solve(X, y, **fields)
    linked = svm.from_link(svm.to_link(X, y, **fields))
    playground = RecordingPlayground(X, y, **fields)
    playground.edit()
    for again in (pickle.loads(pickle.dumps(result)), svm.solve(*linked, **linked.fields), playground.result):
        assert again.decision_function(X + 0.1) == pytest.approx(result.decision_function(X + 0.1), abs=1e-6)
    assert linked.fields.get("target_name") == fields.get("target_name")
    assert repr(result).startswith("<Result: optimal, 30 points")
    assert result._repr_svg_().count("<circle") == playground._repr_svg_().count("<circle")


def test_frames_and_series_bring_their_names():
    frame = pd.DataFrame(HILLS.X, columns=["a", "b", "c"]).assign(price=HILLS.y)
    result = svm.regress(frame[["a", "b", "c"]], frame["price"])
    assert result.predict(frame[["price", "c", "b", "a"]]) == pytest.approx(result.fitted)
    ax = result.plot(Figure().subplots(), "slice")
    assert (ax.get_xlabel(), ax.get_ylabel()) == ("a", "price")
    assert result.plot(Figure().subplots()).get_xlabel() == "predicted price"


def test_a_plot_has_the_curve_and_its_tube_or_the_boundary_round_the_inliers():
    result = svm.regress(*WAVE, kernel="rbf", epsilon=0.25, standardize_target=True)
    lines = {line.get_label(): line.get_xydata()[:-1] for line in result.plot(Figure().subplots()).lines}
    for name, distance in (("curve", 0), ("tube", result.tube)):
        x, y = lines[name][np.isfinite(lines[name][:, 0])].T
        assert np.abs(y - result.predict(x[:, None])) == pytest.approx(distance, abs=1e-6)
    result = svm.one_class(CLOUD.X, nu=0.3)
    ax = result.plot(Figure().subplots())
    (boundary,) = (line.get_xydata() for line in ax.lines)
    assert result.decision_function(boundary[np.isfinite(boundary[:, 0])]) == pytest.approx(0, abs=1e-3)
    assert ax.collections[1].get_offsets().tolist() == CLOUD.X[result.outliers].tolist()


@pytest.mark.parametrize(
    ("solve", "start"),
    [
        (lambda: svm.regress([[1], [2]], ["1.5", "b"]), r"y\[0\]: is '1.5', which is no number"),
        (lambda: svm.regress([[1], [2]], pd.Series([1, None])), r"y\[1\]: is missing"),
        (lambda: svm.regress([[1], [2]], np.ma.array([1, 2], mask=[0, 1])), r"y\[1\]: is missing"),
        (lambda: svm.regress([[1], [2]], [1, 1e200]), r"y\[1\]: must be at most"),
        (lambda: svm.regress([[1], [2]], [1]), "y: has 1 targets"),
        (lambda: svm.regress([[1], [2]], None), "y: must be a list"),
        (lambda: svm.regress([], []), "X: needs at least 1"),
        (lambda: svm.regress(*WAVE, epsilon=-1), "epsilon: "),
        (lambda: svm.regress(*WAVE, task="outliers"), "task: "),
        (lambda: svm.one_class(*MOONS), "y: cannot be given"),
        (lambda: svm.one_class(CLOUD.X, C=1), "C: .*Give nu"),
        (lambda: svm.solve(*MOONS, nu=0.5, C=1), "nu: "),
        (lambda: svm.solve(*WAVE), "y: .*use regress"),
        (lambda: svm.solve(*CLOUD), "y: "),
    ],
)
def test_bad_input_is_refused_by_its_arguments_name(solve, start):
    with pytest.raises(svm.InputError, match=f"^{start}"):
        solve()


def test_call_takes_targets_or_points_alone():
    assert svm.call("regress", *WAVE).fitted == pytest.approx(svm.regress(*WAVE).fitted)
    assert svm.call("one-class", CLOUD.X).outliers == svm.one_class(CLOUD.X).outliers.tolist()
    assert "SVR(" in svm.call("export/python", *WAVE, task="regress")
    assert "SVR(" in svm.call("export/python", WAVE.X, targets=WAVE.y)
    assert "OneClassSVM(" in svm.call("export/python", CLOUD.X)


def test_a_file_says_what_it_took_for_the_target_and_what_it_left_out(tmp_path):
    (path := tmp_path / "a.csv").write_text("id,time,speed\n7,1.5,2.5\n9,2.5,3.25\n4,3.5,1.75\n")
    with pytest.warns(UserWarning, match="a.csv") as caught:
        data = svm.read(path)
    assert [str(each.message).partition("a.csv: ")[2][:25] for each in caught] == [
        '"speed" holds measurement',
        'Left out: "id" (ids).',
    ]
    assert data.y.tolist() == [2.5, 3.25, 1.75]
    assert data.fields == {"task": "regress", "axis_names": ("time",), "target_name": "speed"}
    X, y = svm.read(path, columns=["time", "speed"], unlabelled=True)
    assert (X.shape, y) == ((3, 2), None)


def test_the_widget_follows_the_page_from_task_to_task():
    playground = RecordingPlayground(task="regress", C=5)
    assert (playground.X.shape, playground.fields["kernel"], playground.result.C) == ((40, 1), "rbf", 5)
    playground.edit(points=[[0], [1], [2]], targets=[1, 3, 5], recipe=None, model={"epsilon": 0, "C": 9})
    assert (playground.y.tolist(), playground.result.w) == ([1, 3, 5], pytest.approx([2]))
    playground.compare([2], 1)
    x, y = playground.own_boundary().T
    assert y == pytest.approx(2 * x + 1)
    playground.edit(task="outliers", points=CLOUD.X.tolist(), targets=[], model={"nu": 0.2})
    assert (playground.y, playground.result.task, playground.fields["nu"]) == (None, "outliers", 0.2)
    assert not playground.receive("start")["hasOwn"]


def test_the_page_follows_the_widget_from_task_to_task():
    playground = RecordingPlayground(CLOUD.X, gamma=2)
    playground.update(nu=0.2)
    playground.X = CLOUD.X[:9]
    scene = playground.last_sent["scene"]
    assert (scene["task"], len(scene["points"]), scene["model"]["gamma"]) == ("outliers", 9, 2)
    playground.update(*WAVE, task="regress", nu=0.5)
    playground.update(epsilon=0.3)
    playground.y = 2 * WAVE.y
    scene = playground.last_sent["scene"]
    assert (scene["targets"], scene["model"]["epsilon"], "nu" in scene["model"]) == (
        list(2 * WAVE.y),
        0.3,
        False,
    )
    playground.update(*MOONS, task="classify", C=3, loss="squared_hinge")
    playground.update(nu=0.6)
    assert (playground.fields, playground.result.status) == ({"nu": 0.6}, "optimal")
