"""Data sets, files, links and the other operations, from Python."""

import numpy as np
import pytest

import svm_playground as svm
from svm_playground.api import call

POINTS = np.random.default_rng(0).normal(size=(12, 2))


@pytest.mark.parametrize("name", svm.datasets())
def test_every_data_set_is_the_one_in_the_page(name):
    X, y = data = svm.dataset(name)
    scene = call("links/open", {"query": f"dataset={name}"})
    assert X.tolist() == scene["points"]
    if "labels" in scene:
        assert len(set(zip(y, scene["labels"], strict=True))) == len(set(y)) == len(set(scene["labels"]))
    else:
        assert (None if y is None else y.tolist()) == scene.get("targets")
    assert svm.solve(X, y, **data.fields).status == "optimal"


@pytest.mark.parametrize(
    ("name", "recipe", "start"),
    [("moon", {}, "name: .*moons"), ("moons", {"sise": 9}, "sise: "), ("iris", {"size": 9}, "size: ")],
)
def test_a_wrong_data_set_is_refused_by_name(name, recipe, start):
    with pytest.raises(ValueError, match=f"^{start}"):
        svm.dataset(name, **recipe)


@pytest.mark.parametrize(
    "classes", [[-1, 1], [0, 1], [1, 2], [False, True], ["a", "b", "c"], [0.5, 2.5, 7.0]], ids=str
)
@pytest.mark.parametrize(
    "fields",
    [
        {},
        {"kernel": "rbf", "standardize": True, "lambda_": 0.1},
        {"kernel": "poly", "degree": 2, "class_weight": "balanced"},
        {"feature_map": "squares", "bias": False, "sample_weight": np.arange(1, 13), "strategy": "ovr"},
        {"features": ["x1", "abs(x2)"], "axis_names": ("a", "b")},
        {"kernel_formula": "exp(-gamma*dist)", "mode": "hard"},
    ],
    ids=lambda fields: ",".join(fields),
)
def test_a_link_gives_back_the_same_problem(classes, fields):
    y = (classes * 6)[:12]
    fields = {"class_weight": {classes[0]: 3}} | fields
    link = svm.to_link(POINTS, y, base="https://example.org/svm/", **fields)
    assert link.startswith("https://example.org/svm/")
    data = svm.from_link(link)
    assert (data.X.tolist(), repr(data.y.tolist())) == (POINTS.tolist(), repr(y))
    again = svm.solve(*data, **data.fields).decision_function(POINTS)
    assert again == pytest.approx(svm.solve(POINTS, y, **fields).decision_function(POINTS), abs=1e-6)


def test_a_file_keeps_its_names_classes_and_weights_and_says_what_it_skipped(tmp_path):
    path = tmp_path / "birds.csv"
    path.write_text(
        "wing;tail;kind;sample_weight\n1,5;2;owl;1\n2;3;hawk;2\n?;1;owl;1\n4;1;wren;1\n1;1;owl;1\n"
    )
    with pytest.warns(UserWarning, match="1 of the rows were left out. The first is line 4"):
        data = svm.read(path, x1="wing", x2="tail", label="kind")
    assert (data.X[0].tolist(), data.y.tolist()) == ([1.5, 2], ["owl", "hawk", "wren", "owl"])
    assert data.fields == {"sample_weight": [1, 2, 1, 1], "axis_names": ("wing", "tail")}


def test_any_operation_takes_arrays_and_names_them_in_its_errors():
    X, y = svm.dataset("gap")
    reply = svm.call("fit", X, y, loss="logistic", lambda_=np.float32(0.5))
    assert (
        reply.w
        == call("fit", {"points": X.tolist(), "labels": y.tolist(), "loss": "logistic", "lambda": 0.5})["w"]
    )
    assert svm.call("export/csv", X, y).count("\n") == len(y) + 1
    assert len(svm.call("generate", name="moons", size=10).points) == 10
    assert [entry.name for entry in svm.call("datasets")] == list(svm.datasets())
    with pytest.raises(ValueError, match=r"^y: must hold exactly two"):
        svm.call("path", X, np.zeros(len(y)))
    with pytest.raises(ValueError, match=r"^points: "):
        svm.call("shatter", points=X)
    assert ">height<" in svm.call("export/svg", X, y, axis_names=np.array(["height", "w" * 300]))


@pytest.mark.parametrize("count", [2, 3])
def test_classes_between_two_measured_columns_stay_classes(tmp_path, count):
    (tmp_path / "points.csv").write_text("".join(f"{n / 7},{n % count},{n * n / 9}\n" for n in range(30)))
    X, y = svm.read(tmp_path / "points.csv")
    assert (X.shape, y.tolist()) == ((30, 2), [n % count for n in range(30)])
