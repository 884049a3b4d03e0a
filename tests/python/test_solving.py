"""`svm_playground.solve` and its result."""

import datetime
import enum
import pickle
import subprocess
import sys
import xml.etree.ElementTree as ET
from decimal import Decimal
from functools import partial

import numpy as np
import pandas as pd
import pytest
from matplotlib.figure import Figure
from sklearn.svm import SVC

import svm_playground as svm
from svm_playground.api import call

X = [[1, 1], [2, 3], [0, 0], [3, 4]]
XOR = [[0, 0], [1, 1], [0, 1], [1, 0]], [0, 0, 1, 1]
Kind = enum.Enum("Kind", "A B")


def test_the_result_has_every_field_of_the_reply():
    result = svm.solve(X, [0, 1, 0, 1], mode="hard")
    reply = call("solve", {"points": X, "labels": [0, 1, 0, 1], "mode": "hard"})
    for name in reply.keys() - {"solver"}:
        assert np.asarray(getattr(result, name)).tolist() == reply[name], name
    assert result.w / 2 == pytest.approx([0.2, 0.4])
    assert result.certificate.gap == result.certificate["gap"] < 1e-9
    assert result.decision_function([[0, 0], [1, 1]]) == pytest.approx([-2.2, -1])
    assert repr(result) == (
        "<Result: optimal, 4 points in 2 classes, 2 support vectors, "
        "w = (0.4, 0.8), b = -2.2, margin = 1.118>"
    )
    assert pickle.loads(pickle.dumps(result)).predict([[9, 9]]).tolist() == [1]


@pytest.mark.parametrize(
    "y",
    [
        ["no", "yes"] * 2,
        [False, True] * 2,
        [0.5, 2] * 2,
        [1, "1"] * 2,
        [(1, 2), (3, 4)] * 2,
        [Kind.A, Kind.B] * 2,
        [datetime.date(2020, 1, 1), datetime.date(2021, 1, 1)] * 2,
        [b"a", b"b"] * 2,
        np.array([7, 3] * 2, np.uint8),
        np.array(["2020-01-01", "2021-01-01"] * 2, "datetime64[ns]"),
        pd.Series(["b", "a"] * 2, index=[9, 3, 5, 1], dtype="category"),
        pd.Series([4, 5] * 2, dtype="Int64"),
    ],
    ids=str,
)
def test_labels_of_any_kind_come_back_as_they_were(y):
    assert list(svm.solve(X, y, mode="hard").predict(X)) == list(y)
    assert list(svm.solve(X, y, class_weight={next(iter(y)): 1e-6}).predict(X[:1])) == list(y)[1:2]


@pytest.mark.parametrize(
    "fields", [{"C": 3}, {"kernel": "rbf", "C": 10}, {"kernel": "poly", "coef0": 1}], ids=str
)
@pytest.mark.parametrize("classes", [2, 4])
def test_it_agrees_with_scikit_learn(classes, fields):
    random = np.random.default_rng(1)
    y = np.arange(80) % classes
    points, fresh = random.normal(size=(80, 2)) + y[:, None], random.normal(1, 2, (10_500, 2))
    peer = SVC(**{"kernel": "linear"} | fields, tol=1e-9, decision_function_shape="ovo").fit(points, y)
    result = svm.solve(points, y, **fields)
    expected = peer.decision_function(fresh) * (1 if classes == 2 else -1)
    assert result.decision_function(fresh) == pytest.approx(expected, rel=1e-2, abs=1e-2)
    # The two break a tied vote differently, so this is where one class wins all its matches clearly.
    peer.decision_function_shape = "ovr"
    is_clear = np.abs(expected).reshape(len(fresh), -1).min(axis=1) > 0.02
    is_clear &= classes == 2 or peer.decision_function(fresh).max(axis=1).round() == classes - 1
    assert is_clear.mean() > 0.5
    assert np.array_equal(result.predict(fresh)[is_clear], peer.predict(fresh)[is_clear])
    assert result.decision_function([]).shape == (0, *expected.shape[1:])


def test_a_data_frame_names_the_axes():
    frame = pd.DataFrame(X, columns=["<age>", "pay $ or $"])
    result = svm.solve(frame, pd.DataFrame({"bought": list("nyny")}), sample_weight=pd.Series([1, 2, 1, 1]))
    assert {"<age>", "pay $ or $"} <= set(ET.fromstring(result._repr_svg_()).itertext())


FRAME = pd.DataFrame({"age": [1.0, 2, 8, 9], "pay": [9.0, 8, 2, 1], "kids": [0.0, 3, 1, 2]})
BOUGHT = [0, 0, 1, 1]


@pytest.mark.parametrize("columns", [["pay", "age"], ["kids", "pay", "age"]])
def test_columns_are_matched_by_name(columns):
    training, later = FRAME[["age", "pay"]], FRAME[columns]
    result = svm.solve(training, BOUGHT, predict=later)
    assert result.predict(later).tolist() == result.predictions.labels == BOUGHT
    assert result.decision_function(later) == pytest.approx(result.decision)
    assert svm.call("evaluate", training, BOUGHT, X_test=later, y_test=BOUGHT).test.error == 0


def test_numbered_columns_and_axis_names_are_matched_too():
    numbered = pd.DataFrame(FRAME[["age", "pay"]].to_numpy())
    assert svm.solve(numbered, BOUGHT).predict(numbered[[1, 0]]).tolist() == BOUGHT
    assert svm.solve(numbered, BOUGHT).predict(FRAME[["age", "pay"]]).tolist() == BOUGHT
    captioned = svm.solve(numbered.to_numpy(), BOUGHT, axis_names=("age", "pay"))
    assert captioned.predict(FRAME).tolist() == BOUGHT


def test_other_columns_are_refused_by_name():
    training, later = FRAME[["age", "pay"]], FRAME[["pay", "kids"]]
    names = r"has the columns \['pay', 'kids'], but the model was fitted to \['age', 'pay']"
    with pytest.raises(ValueError, match=f"^X: {names}"):
        svm.solve(training, BOUGHT).predict(later)
    with pytest.raises(ValueError, match=f"^X_test: {names}"):
        svm.call("evaluate", training, BOUGHT, X_test=later, y_test=BOUGHT)


@pytest.mark.parametrize("name", ["y", "sample_weight", "y_test", "X_test"])
def test_a_masked_entry_is_refused(name):
    points = FRAME[["age", "pay"]].to_numpy()
    given = {"y": BOUGHT, "sample_weight": [1, 1, 1, 1], "X_test": points, "y_test": BOUGHT}
    masked = np.ma.array(given[name], mask=False)
    assert svm.call("evaluate", points, **given | {name: masked}).test.error == 0
    masked[2] = np.ma.masked
    with pytest.raises(ValueError, match=rf"^{name}\[2]"):
        svm.call("evaluate", points, **given | {name: masked})


@pytest.mark.parametrize(("name", "kernel"), [("gamma", "rbf"), ("degree", "poly"), ("coef0", "poly")])
def test_a_kernels_parameter_without_a_kernel_is_refused(name, kernel):
    y, refusal = [0, 1, 0, 1], f'^{name}: has no effect.*Set kernel to "{kernel}"'
    for attempt in (svm.solve, svm.to_link, partial(svm.call, "path"), partial(svm.call, "fit")):
        with pytest.raises(ValueError, match=refusal):
            attempt(X, y, **{name: 5})
    assert svm.solve(X, y, kernel="linear", **{name: 5}).b == svm.solve(X, y, gamma="scale", degree=3).b
    stored = svm.from_link(f"dataset=gap&{name}=5")
    assert svm.solve(*stored, **stored.fields).status == "optimal"


@pytest.mark.parametrize(
    ("points", "labels", "fields", "start"),
    [
        ([1, 2, 3, 4], [0, 1, 0, 1], {}, "X: has the shape (4,)"),
        ([[1, 2], [3]], [0, 1], {}, "X[1]: has length 1"),
        ([["a", "b"]] * 2, [0, 1], {}, "X: must be rows of numbers"),
        (np.array(X) * 1j, [0, 1, 0, 1], {}, "X: must be rows of numbers"),
        (np.array([["2020"], ["NaT"]], "M8[s]"), [0, 1], {}, "X: must be rows of numbers (some are dates)"),
        ([[1, 2], [3, np.nan]], [0, 1], {}, "X[1]: is missing"),
        (pd.DataFrame([[1, 2], [3, None]], dtype="Float64"), [0, 1], {}, "X[1]: is missing"),
        (np.ma.masked_equal(X, 4), [0, 1, 0, 1], {}, "X[3]: is missing"),
        ([[1, 2], [3, 1e300]], [0, 1], {}, "X[1][1]: "),
        (X, [0, 1, 0], {}, "y: has 3 labels for the 4 rows"),
        (X, [0, 0, 0, 0], {}, "y: must hold"),
        (X, "abab", {}, "y: must be a list"),
        (X, [0, 1, None, 1], {}, "y[2]: is None"),
        (X, pd.Series(["a", "b", pd.NA, "a"], dtype="string"), {}, "y[2]: "),
        (np.ones((11, 2)), range(11), {}, "y: must hold 2 to 10"),
        (X, [0, 1, 0, 1], {"C": -1}, "C: "),
        (X, [0, 1, 0, 1], {"kernal": "rbf"}, "kernal: "),
        (X, [0, 1, 0, 1], {"seconds": 0}, "seconds: "),
        (X, [0, 1, 0, 1], {"axis_names": "xy"}, "axis_names: "),
        (X, [0, 1, 0, 1], {"axis_names": 3}, "axis_names: "),
        (X, [0, 1, 0, 1], {"strategy": "ova"}, "strategy: "),
    ],
)
def test_bad_input_is_a_value_error_that_names_the_argument(points, labels, fields, start):
    with pytest.raises(ValueError, match=r".") as raised:
        svm.solve(points, labels, **fields)
    assert str(raised.value).startswith(start)


def test_exact_numbers_are_ordered_as_numbers():
    assert svm.solve(X, [Decimal(2), Decimal(10)] * 2).classes.tolist() == [2, 10]


def test_a_point_where_f_has_no_value_is_named_by_its_row():
    result = svm.solve(X, [0, 1, 0, 1], features=["log(x1 + 1)"])
    with pytest.raises(ValueError, match=r"^X\[10001]: "):
        result.predict([[1, 1]] * 10_001 + [[-5, 0]])


def test_there_is_no_predicting_without_a_classifier():
    result = svm.solve(*XOR, mode="hard")
    assert (result.status, result.w) == ("not_separable", None)
    assert result.message in repr(result)
    assert result._repr_svg_().startswith("<svg")
    for method in (result.predict, result.decision_function):
        with pytest.raises(ValueError, match="not_separable"):
            method(X)


def test_an_unproved_answer_warns_and_predicts_with_the_classifier_that_it_reports():
    points, y = svm.dataset("moons", size=600, noise=0.4)
    with pytest.warns(svm.InexactWarning, match="[Tt]ime") as warned:
        result = svm.solve(points, y, kernel="rbf", C=1e4, seconds=1e-6)
    assert warned[0].filename == __file__
    assert result.decision_function(points) == pytest.approx(result.decision, rel=1e-6, abs=1e-6)


def test_several_classes_point_to_their_machines():
    result = svm.solve(X, list("abca"), lambda_=0.01)
    assert [machine.classes for machine in result.machines] == [["a", "b"], ["a", "c"], ["b", "c"]]
    assert (result.machines[0].C, result.fitted.tolist()) == (100, result.predict(X).tolist())
    with pytest.raises(AttributeError, match="each of `machines` has one"):
        _ = result.w


@pytest.mark.parametrize("name", ["moons", "iris3"])
def test_it_draws_on_the_axes_that_it_is_given(name):
    points, y = svm.dataset(name)
    result, ax = svm.solve(points, y, kernel="rbf", axis_names=("$a$", "b")), Figure().subplots()
    assert result.plot(ax) is ax
    drawn = {artist.get_label(): artist for artist in (*ax.collections, *ax.lines)}
    assert sum(len(drawn[str(label)].get_offsets()) for label in result.classes) == len(y)
    assert np.array_equal(drawn["support vector"].get_offsets(), points[result.support_vectors])
    on_curve = drawn["boundary"].get_xydata()
    values = result.decision_function(on_curve[np.isfinite(on_curve[:, 0])])
    assert np.median(np.abs(values).reshape(len(values), -1).min(axis=1)) < 0.01
    assert ax.get_xlabel() == r"\$a\$"


def test_importing_loads_nothing_and_solving_changes_no_setting():
    script = """
import os, sys, warnings
import svm_playground
assert not {"numpy", "svm_playground.api", "pydantic"} & set(sys.modules)
import cvxopt.solvers, numpy, scipy.linalg, scipy.optimize, scipy.special, threadpoolctl
threadpoolctl.threadpool_limits(2)
def settings():
    threads = [pool["num_threads"] for pool in threadpoolctl.threadpool_info()]
    return threads, numpy.geterr(), dict(os.environ), list(warnings.filters), dict(cvxopt.solvers.options)
before = settings()
svm_playground.solve(*svm_playground.dataset("moons"), kernel="rbf")._repr_svg_()
assert settings() == before
assert not {"fastapi", "matplotlib", "anywidget", "pandas"} & set(sys.modules)
"""
    ran = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=False)
    assert ran.returncode == 0, ran.stderr


@pytest.mark.parametrize("name", ["moons", "rings"])
@pytest.mark.parametrize(
    "fields",
    [
        {},
        {"kernel": "rbf", "standardize": True},
        {"kernel": "poly", "bias": False},
        {"kernel_formula": "exp(-dist)"},
        {"kernel_formula": "1/(1 + dist^2)"},
        {"features": ["sin(x1)", "x2"]},
    ],
    ids=str,
)
def test_every_result_pickles(name, fields):
    X, y = svm.dataset(name, size=45)
    result = svm.solve(X, y, **fields)
    again = pickle.loads(pickle.dumps(result))
    assert again.reply == result.reply
    assert again.decision_function(X + 0.1).tolist() == result.decision_function(X + 0.1).tolist()


def test_a_result_draws_itself_without_solving_again(monkeypatch):
    result = svm.solve(*svm.dataset("moons"), kernel="rbf")
    monkeypatch.delattr("svm_playground.models.fitted.solve_all")
    assert f"{len(result.support_vectors)} support vectors" in result._repr_svg_()
    assert result.plot(Figure().subplots()).get_lines()
