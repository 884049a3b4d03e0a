"""The widget's Python end, with the page's messages faked. tests/browser/test_notebook.py has the page."""

import json

import numpy as np
import pandas as pd
import pytest

import svm_playground as svm
from svm_playground.models import fitted
from svm_playground.schema.sharing.scene import read_scene

X, Y = [[1, 1], [2, 3], [0, 0], [3, 4]], ["no", "yes", "no", "yes"]


class RecordingPlayground(svm.Playground):
    def send(self, message):
        self.last_sent = json.loads(json.dumps(message))

    def receive(self, kind, **message):
        self._handle_custom_msg({"kind": kind, "from": "view"} | message, [])
        return self.last_sent

    def edit(self, **change):
        start = self.receive("start")
        self.receive("edit", scene=start["scene"] | change, revision=start["revision"])

    def own_boundary(self):
        reply = self.receive("call", route="own-boundary", body='{"x1": [-5, 5], "x2": [-5, 5]}')
        return np.concatenate(json.loads(reply["text"]))


def test_observers_see_points_labels_and_result_change_together():
    playground, seen = RecordingPlayground(X, Y, mode="hard"), []
    playground.observe(
        lambda change: seen.append((change.name, len(playground.y), len(playground.result.X))),
        ["X", "y", "result"],
    )
    playground.edit(points=[*X, [5, 5]], labels=[-1, 1, -1, 1, 1])
    assert seen == [("X", 5, 5), ("y", 5, 5), ("result", 5, 5)]
    assert playground.y.tolist() == [*Y, "yes"]
    seen.clear()
    playground.X += 1
    assert sorted(seen) == [("X", 5, 5), ("result", 5, 5)]
    assert playground.last_sent["scene"]["points"][0] == [2, 2]
    assert playground.result.b == pytest.approx(-3.4)


def test_points_and_labels_can_be_set_one_after_the_other():
    playground = RecordingPlayground(X, Y, sample_weight=[1, 2, 3, 4], class_weight={"no": 2})
    playground.X = pd.DataFrame(X[:3], columns=["a", "b"])
    assert (playground.result, playground.last_sent["kind"]) == (None, "notice")
    playground.y = [0, 1, 2]
    assert playground.result.classes.tolist() == [0, 1, 2]
    assert playground.last_sent["scene"]["names"]["x1"] == "a"


@pytest.mark.parametrize(
    ("name", "value"), [("X", [1, 2, 3]), ("X", np.full((4, 2), 1e300)), ("y", [1, 2, 3, None])]
)
def test_a_bad_value_is_refused_and_the_data_stay(name, value):
    playground = RecordingPlayground(X, Y)
    with pytest.raises(ValueError, match=f"^{name}"):
        setattr(playground, name, value)
    assert (playground.X.tolist(), playground.y.tolist(), playground.result.status) == (X, Y, "optimal")


def test_a_new_space_or_cost_replaces_the_old():
    playground = RecordingPlayground(X, Y, kernel="rbf", C=5, standardize=True)
    playground.update(feature_map="squares", lambda_=4, standardize=None)
    assert playground.fields == {"feature_map": "squares", "lambda": 4}
    assert (
        playground.last_sent["scene"]["model"].items()
        >= {"space": "map", "C": 0.25, "standardize": False}.items()
    )


@pytest.mark.parametrize(
    ("y", "added"),
    [
        ([], [-1, 1, 2]),
        ([0], [0, 1, 2]),
        ([3, 7], [3, 7, 8]),
        (["B"], ["B", "A", "C"]),
        ([(1, 2)], [(1, 2), "B", "C"]),
    ],
)
def test_a_class_that_is_drawn_gets_a_label_of_the_same_kind(y, added):
    playground = RecordingPlayground(X[: len(y)], y)
    assert (playground.result is None) == (len(y) < 2)
    playground.edit(points=X[:3], labels=[-1, 1, 2])
    assert playground.y.tolist() == added


def test_an_edit_of_a_scene_that_python_has_replaced_is_dropped():
    playground = RecordingPlayground(X, Y)
    start = playground.receive("start")
    playground.y = Y[::-1]
    playground.receive("edit", scene=start["scene"], revision=start["revision"])
    assert playground.y.tolist() == Y[::-1]


@pytest.mark.parametrize(
    "fields", [{}, {"feature_map": "squares"}, {"features": ["x1", "x2", "x1*x2"], "standardize": True}]
)
def test_a_users_w_and_b_mean_the_same_as_the_results(fields):
    playground = RecordingPlayground(X, Y, mode="hard", **fields)
    playground.compare(playground.result.w, playground.result.b)
    assert playground.result.decision_function(playground.own_boundary()) == pytest.approx(0, abs=0.01)


def test_scores_for_several_classes_give_their_borders():
    playground = RecordingPlayground(X, Y)
    playground.compare(
        lambda points: np.column_stack([points[:, 0] - 1, 0 * points[:, 0], -points[:, 0] - 1])
    )
    assert set(playground.own_boundary()[:, 0].round(6)) == {-1, 1}


@pytest.mark.parametrize(
    ("fields", "own", "start"),
    [
        ({}, ([1, 2, 3], 0), "w: must be 2 finite"),
        ({}, ([1, 2], "b"), "b: "),
        ({"kernel": "rbf"}, ([1, 2], 0), "w: has no meaning with a kernel"),
        ({}, (lambda points: 1,), "decision function: "),
    ],
)
def test_a_wrong_classifier_is_refused_in_the_students_cell(fields, own, start):
    with pytest.raises(ValueError, match=f"^{start}"):
        RecordingPlayground(X, Y, **fields).compare(*own)


def test_resetting_one_field_leaves_the_others():
    playground = RecordingPlayground(X, Y, kernel="rbf", C=7, seconds=9)
    playground.update(feature_map=None, lambda_=None)
    assert playground.fields == {"kernel": "rbf", "C": 7}


def test_a_field_cannot_be_set_in_a_way_that_would_change_nothing():
    playground = RecordingPlayground(X, Y)
    with pytest.raises(AttributeError, match=r"update\(C="):
        playground.C = 100
    with pytest.raises(TypeError):
        playground.fields["C"] = 100


def test_an_empty_playground_takes_a_line():
    playground = RecordingPlayground([], [])
    playground.compare([1, 0], -2)
    assert playground.own_boundary()[:, 0] == pytest.approx(2)


@pytest.mark.parametrize("change", [{"feature_map": "squares"}, {"kernel": None}])
def test_a_kernels_parameters_go_with_it(change):
    playground = svm.Playground(*svm.dataset("moons"), kernel="rbf", gamma=2)
    playground.update(**change)
    assert ("gamma" in playground.fields, playground.result.status) == (False, "optimal")


def test_it_takes_any_number_of_features_and_keeps_names_only_while_they_fit():
    playground = svm.Playground(np.eye(4)[:, :3], list("abab"), axis_names=["p", "q", "r"])
    assert (len(playground.result.w), playground.fields["axis_names"]) == (3, ("p", "q", "r"))
    with pytest.raises(svm.InputError, match="needs two features"):
        playground.compare([1, 2, 3])
    playground.X = np.eye(4)
    assert (len(playground.result.w), playground.fields.get("axis_names")) == (4, None)
    with pytest.raises(svm.InputError, match="a notebook's messages hold 9"):
        playground.update(np.random.default_rng(0).normal(size=(100, 5000)), [0, 1] * 50)


def test_a_real_set_reaches_the_page_with_its_name_and_as_pictures():
    data, playground = svm.dataset("digits38"), RecordingPlayground(X, Y)
    playground.update(*data, **data.fields)
    scene = playground.last_sent["scene"]
    assert (scene["real"], list(scene["names"]["image"])) == ("digits38", [8, 8])
    assert len(svm.to_link(*data, **data.fields)) < 400


@pytest.fixture
def solves(monkeypatch):
    calls, solve_all = [], fitted.solve_all
    monkeypatch.setattr(
        fitted, "solve_all", lambda *given, **named: calls.append(1) or solve_all(*given, **named)
    )
    return calls


@pytest.mark.parametrize("page_is_first", [True, False])
@pytest.mark.parametrize(
    ("name", "fields"),
    [
        ("moons", {"kernel": "rbf", "class_weight": {1: 3}}),
        ("iris3", {"nu": 0.3, "class_weight": "balanced"}),
        ("breast_cancer", {"standardize": True}),
        ("digits38", {"kernel": "rbf"}),
        ("diabetes", {"nu": 0.4, "standardize": True}),
        ("cloud", {"shape": "ball"}),
    ],
)
def test_a_drop_is_solved_once_for_the_page_the_result_and_the_figure(name, fields, page_is_first, solves):
    data = svm.dataset(name)
    playground, moved = RecordingPlayground(*data, **data.fields, **fields), data.X.copy()
    moved[0] = moved[-1] / 2
    scene = read_scene(playground.receive("start")["scene"] | {"points": moved.tolist()})
    solves.clear()
    if not page_is_first:
        playground.edit(points=moved.tolist())
    reply = playground.receive("call", route=scene.route, body=json.dumps(scene.solve_fields()))
    if page_is_first:
        playground.edit(points=moved.tolist())
    assert (playground._repr_svg_()[:4], len(solves)) == ("<svg", 1)
    fresh = svm.solve(moved, data.y, **playground.fields)
    assert json.loads(reply["text"])["support_vectors"] == fresh.support_vectors.tolist()
    assert playground.result.decision_function(moved) == pytest.approx(fresh.decision_function(moved))


@pytest.mark.parametrize(
    "change",
    [
        {"C": 2},
        {"gamma": 3},
        {"kernel": "poly"},
        {"bias": False},
        {"standardize": True},
        {"loss": "squared_hinge"},
        {"nu": 0.5},
        {"class_weight": {"no": 2}},
        {"sample_weight": [1, 0.5, 1, 1]},
        {"y": Y[::-1]},
        {"X": np.square(X)},
    ],
    ids=lambda change: next(iter(change)),
)
def test_an_earlier_answer_never_serves_another_problem(change, solves):
    playground = RecordingPlayground(X, Y, kernel="rbf", gamma=1)
    playground.update(**change)
    assert len(solves) == 2
