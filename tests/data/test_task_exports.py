"""The exports of regression, outliers, ν and the squared hinge, compared with the solver's own answer."""

import csv
import json
from xml.etree import ElementTree

import numpy as np
import pytest

from svm_playground.schema.sharing.links import read_link
from tests.data.test_export import HOSTILE, SVG, run_script
from tests.support.scenes import clumps, moons
from tests.support.solving import ask, outcome_of

WEIGHTS = {"sample_weight": [2, 1, 0, 0.5] * 6}
TYPED = {"kernel_formula": "exp(-dist)"}


def generated(name, size=24):
    return {
        part: values
        for part, values in ask("generate", {"name": name, "size": size}).items()
        if part != "domain"
    }


WAVE, HILLS, CLOUD = generated("wave"), generated("hills"), generated("cloud")
OUTLIERS = {"task": "outliers"}


def run(scene, source):
    """`source` is the import that the script must have, or its reason for using cvxopt."""
    script = ask("export/python", scene)
    assert (source if " " in source else f"from sklearn.svm import {source}\n") in script
    variables = run_script(script)
    return variables, variables.get("used", slice(None))


@pytest.mark.parametrize(
    ("scene", "source"),
    [
        (WAVE | {"kernel": "rbf", "gamma": 2, "epsilon": 0.2, "C": 3}, "SVR"),
        (HILLS | WEIGHTS | {"standardize": True, "standardize_target": True, "lambda": 2}, "SVR"),
        (WAVE | WEIGHTS | {"kernel": "rbf", "nu": 0.4}, "NuSVR"),
        (WAVE | {"features": ["x1", "x1^3"], "names": {"target": HOSTILE["negative"]}}, "SVR"),
        (HILLS | {"bias": False, "standardize_target": True}, "SVR cannot leave out the bias"),
        (WAVE | WEIGHTS | TYPED | {"nu": 0.3}, "NuSVR cannot name this kernel"),
    ],
)
def test_a_regression_script_finds_the_same_function(scene, source):
    variables, used = run(scene, source)
    reply = ask("regress", {name: value for name, value in scene.items() if name != "names"})
    np.testing.assert_allclose(variables["fitted"], np.array(reply["fitted"])[used], atol=1e-4)


@pytest.mark.parametrize(
    ("model", "source"),
    [
        ({}, "OneClassSVM"),
        (WEIGHTS | {"nu": 0.3, "shape": "ball", "standardize": True}, "OneClassSVM"),
        ({"nu": 0.3, "feature_map": "squares"}, "OneClassSVM"),
        ({"nu": 0.3, "shape": "ball", "kernel": "linear"}, "the smallest ball only with the RBF kernel"),
        (WEIGHTS | {"nu": 0.3, "shape": "ball", "kernel": "poly", "degree": 2}, "only with the RBF kernel"),
        (TYPED | {"nu": 0.4}, "cannot name this kernel"),
        # Every point lies on the boundary.
        ({"nu": 0.1, "gamma": 50}, "OneClassSVM"),
        (TYPED | {"nu": 0.04, "kernel_formula": "exp(-9*dist)", "shape": "ball"}, "only with the RBF kernel"),
        ({"nu": 1}, "no finite answer at the greatest nu"),
        (WEIGHTS | {"nu": 1, "shape": "ball", "kernel": "linear"}, "only with the RBF kernel"),
    ],
    ids=str,
)
def test_a_script_finds_the_same_outliers(model, source):
    (variables, used), reply = run(CLOUD | model | OUTLIERS, source), ask("one-class", CLOUD | model)
    np.testing.assert_allclose(variables["decision"], np.array(reply["decision"])[used], atol=1e-5)
    assert variables["outliers"].tolist() == reply["outliers"]


SQUARED = {"loss": "squared_hinge", "C": 2}


@pytest.mark.parametrize(
    ("model", "source"),
    [
        ({"nu": 0.45, "kernel": "rbf"}, "NuSVC"),
        (WEIGHTS | {"nu": 0.4, "kernel": "rbf", "class_weight": {"1": 2}}, "NuSVC"),
        (WEIGHTS | TYPED | {"nu": 0.4}, "NuSVC cannot name this kernel"),
        ({"nu": 0.8, "bias": False}, "NuSVC cannot leave out the bias"),
        ({"nu": 1, "kernel": "rbf"}, "no finite answer at the greatest nu"),
        ({"nu": 0.5, "kernel": "rbf", "class_weight": {"1": 3}}, "no finite answer at the greatest nu"),
        ({"nu": 1, "bias": False}, "NuSVC cannot leave out the bias"),
        (SQUARED | WEIGHTS | {"bias": False}, "LinearSVC"),
        (SQUARED, "LinearSVC penalises the bias"),
        (SQUARED | WEIGHTS | {"kernel": "rbf"}, "SVC cannot have the squared hinge"),
    ],
    ids=str,
)
def test_a_script_with_nu_or_the_squared_hinge_finds_the_same_classifier(model, source):
    scene = moons(24, **model)
    variables, used = run(scene, source)
    np.testing.assert_allclose(
        variables["decision"], np.array(ask("solve", scene)["decision"])[used], atol=1e-3
    )


@pytest.mark.parametrize("strategy", ["ovo", "ovr"])
@pytest.mark.parametrize(
    "model",
    [
        {"nu": 0.4, "kernel": "rbf", "class_weight": "balanced"},
        TYPED | {"nu": 0.3},
        SQUARED,
        SQUARED | {"bias": False},
    ],
    ids=str,
)
def test_such_a_script_for_several_classes_predicts_the_same(strategy, model):
    scene = clumps(24, "abc", strategy=strategy, **model)
    variables = run_script(ask("export/python", scene))
    assert [variables["CLASSES"][code] for code in variables["predicted"]] == ask("multiclass", scene)[
        "fitted"
    ]


def test_every_form_says_when_nu_leaves_no_margin_or_is_too_large():
    scene = {"points": [[0, 0], [1, 1], [0, 1], [1, 0]], "labels": [1, 1, -1, -1], "nu": 0.5}
    assert ("No margin" in ask("export/svg", scene), "witness_weight" in ask("export/csv", scene)) == (
        True,
        True,
    )
    for each in (scene, scene | {"bias": False}, CLOUD | OUTLIERS | {"kernel": "linear"}):
        with pytest.raises(SystemExit, match="no margin"):
            run_script(ask("export/python", each))
    for form in ("svg", "csv", "python", "curl"):
        assert (
            outcome_of(f"export/{form}", scene | {"labels": [1, 1, 1, -1], "nu": 0.9})["code"]
            == "nu_too_large"
        )


@pytest.mark.parametrize(
    ("scene", "route"),
    [
        (WAVE | {"nu": 0.3, "C": 2}, "regress"),
        (CLOUD | {"shape": "ball"}, "one-class"),
        (moons(9, nu=0.5), "solve"),
    ],
)
def test_the_curl_command_holds_the_routes_own_request(scene, route):
    command = ask("export/curl", scene | (OUTLIERS if route == "one-class" else {}) | {"stretch": True})
    assert (command.split()[1].rpartition("/")[2], json.loads(command.splitlines()[2])) == (route, scene)


@pytest.mark.parametrize("space", [{}, {"kernel_formula": "dist^2"}], ids=["solved", "not a kernel"])
@pytest.mark.parametrize(
    "scene", [WAVE, HILLS | WEIGHTS, CLOUD | WEIGHTS | OUTLIERS], ids=["1", "3", "outliers"]
)
def test_the_table_imports_back_as_the_same_task(scene, space):
    features = ["fitted", "alpha", "7"][: len(scene["points"][0])]
    again = ask(
        "import", ask("export/csv", scene | space | {"names": {"features": features, "target": "label"}})
    )
    assert (again["task"], again["features"], again["notes"]) == (scene.get("task", "regress"), features, [])
    assert (again["points"], again.get("targets")) == (scene["points"], scene.get("targets"))
    assert again["weights"] == scene.get("sample_weight")


def test_a_target_may_have_the_name_of_the_tasks_column():
    again = ask("import", ask("export/csv", WAVE | {"names": {"target": "svm_task"}}))
    assert (again["points"], again["targets"]) == (WAVE["points"], WAVE["targets"])


def test_the_table_has_each_points_numbers():
    for scene, route, fields in [
        (WAVE | {"standardize_target": True}, "regress", {"fitted": "fitted", "coefficient": "coefficients"}),
        (CLOUD, "one-class", {"alpha": "alphas", "decision": "decision"}),
    ]:
        text = ask("export/csv", scene | (OUTLIERS if route == "one-class" else {}))
        rows, reply = (
            list(csv.DictReader(text[1:].splitlines(), quoting=csv.QUOTE_NONNUMERIC)),
            ask(route, scene),
        )
        for column, field in (fields | {"slack": "slacks", "role": "roles"}).items():
            assert [row[column] for row in rows] == reply[field]


def vertices(figure, name):
    path = figure.find(f".//{SVG}path[@class='{name}']").get("d")
    return np.array([pair.split(",") for pair in path.replace("M", " ").split()], float)


def centres(figure):
    def centre(mark, axis):
        return float(mark.get(f"c{axis}") or float(mark.get(axis)) + float(mark.get("width")) / 2)

    marks = figure.find(f".//{SVG}g[@class='points']")
    return np.array([(centre(mark, "x"), centre(mark, "y")) for mark in marks])


@pytest.mark.parametrize("scene", [WAVE, HILLS], ids=["the plain plot", "predicted against true"])
def test_the_figures_tube_passes_through_the_points_that_are_on_it(scene):
    scene = scene | {"kernel": "rbf", "epsilon": 0.3, "standardize_target": True}
    figure, reply = ElementTree.fromstring(ask("export/svg", scene)), ask("regress", scene)
    x, y = centres(figure).T
    low, high = (np.interp(x, *vertices(figure, edge).T) for edge in ("negative_margin", "positive_margin"))
    beyond = np.maximum(y - low, high - y)  # Pixels count downward.
    roles = np.select([beyond < -0.1, beyond > 0.1], ["inside_tube", "outside_tube"], "on_tube").tolist()
    assert (roles, len(set(roles))) == (reply["roles"], 3)
    assert len(vertices(figure, "slacks")) == 2 * roles.count("outside_tube")
    assert len(figure.find(f".//{SVG}g[@class='rings']")) == len(reply["support_vectors"])


def test_the_figures_ball_is_a_circle_that_leaves_out_the_outliers():
    scene = CLOUD | {"shape": "ball", "kernel": "linear", "nu": 0.3}
    text, outliers = ask("export/svg", scene | OUTLIERS), ask("one-class", scene)["outliers"]
    circle = vertices(figure := ElementTree.fromstring(text), "boundary")
    centre, radius = (circle.min(axis=0) + circle.max(axis=0)) / 2, np.ptp(circle[:, 0]) / 2
    assert np.hypot(*(circle - centre).T) == pytest.approx(radius, abs=0.1)
    assert np.flatnonzero(np.hypot(*(centres(figure) - centre).T) > radius + 0.2).tolist() == outliers
    marks = figure.find(f".//{SVG}g[@class='points']")
    assert [index for index, mark in enumerate(marks) if mark.tag == f"{SVG}rect"] == outliers
    assert f"{len(outliers)} of 24 are outliers" in text


@pytest.mark.parametrize(
    ("query", "words"),
    [
        ("dataset=line&epsilon=5", "The tube holds every point"),
        ("dataset=hills&size=30&projection=slice&nu=0.3", "A slice"),
        ("dataset=wave&features=log(x1+2.1)", "φ(x)"),
        ("dataset=cloud&noisy_features=2", "principal axis"),
        ("dataset=cloud&noisy_features=2&projection=slice&shape=ball", "Smallest ball, ν = 0.1"),
        ("dataset=ring&kernel=linear&nu=0.5", "No margin"),
        ("dataset=blobs&nu=0.4", "Soft margin, ν = 0.4"),
        ("dataset=moons&loss=squared_hinge", "C = 1, squared hinge"),
    ],
)
def test_a_scene_of_any_task_has_a_figure(query, words):
    assert words in ask("export/svg", read_link(query, {}).figure_fields())


def test_a_regressions_figure_has_its_test_points_and_its_pinned_curve():
    scene = WAVE | {"test_points": [[0], [1]], "test_targets": [0, 1], "pinned": {"kernel": "rbf"}}
    figure = ElementTree.fromstring(ask("export/svg", scene))
    rbf = ElementTree.fromstring(ask("export/svg", WAVE | {"kernel": "rbf", "gamma": 1}))
    assert len(figure.find(f".//{SVG}g[@class='tests']")) == 2
    assert (vertices(figure, "pinned") == vertices(rbf, "boundary")).all()


@pytest.mark.parametrize(
    ("scene", "field"),
    [
        (WAVE | {"mode": "hard"}, "mode"),
        (WAVE | {"projection": {"method": "pca"}}, "projection.method"),
        (WAVE | {"test_points": [[1]]}, "test_targets"),
        (moons(9, test_points=[[1, 1]], test_labels=[1], test_targets=[1]), "test_targets"),
        (CLOUD | OUTLIERS | {"test_points": [[1, 1]], "test_labels": [1]}, "test_labels"),
        (CLOUD, "labels"),
        (CLOUD | OUTLIERS | {"C": 1}, "C"),
        (moons(9, epsilon=1), "epsilon"),
        (moons(9, nu=0.9, pair=[-1, 1]) | {"labels": [-1] * 7 + [1, 2]}, "nu"),
        (moons(9, nu=0.5, C=1), "nu"),
    ],
)
def test_a_field_that_does_not_suit_the_task_is_refused_by_name(scene, field):
    assert outcome_of("export/svg", scene)["field"] == field
