"""Every operation on points with other than two features, against scikit-learn or a direct sum."""

import csv
import io
import re
from math import comb, log, sqrt
from xml.etree import ElementTree

import numpy as np
import pytest
from matplotlib.figure import Figure
from scipy.optimize import linprog
from sklearn.linear_model import Lasso, LinearRegression, Ridge
from sklearn.metrics.pairwise import rbf_kernel
from sklearn.svm import SVC

import svm_playground
from svm_playground.schema.sharing.scene import read_scene
from svm_playground.theory.evaluation import folds_of, held_out
from tests.support.solving import ask, outcome_of


def sample(count, width):
    rng = np.random.default_rng([count, width])
    X = rng.normal(size=(count, width))
    y = np.where(X[:, -1] + X[:, width // 2] + 0.5 * rng.normal(size=count) > 0, 1, -1)
    return X, y, {"points": X.tolist(), "labels": y.tolist()}


X, Y, SCENE = sample(60, 7)
ORIGIN, AXES = np.full(7, 0.1), np.array([[0, 0, 0, 1, 0, 0, 0.5], [0.3, 0, 0, 0, 0, 0, 1]])
SQUARE = {"x1": [-2, 2], "x2": [-2, 2]}
VIEW = SQUARE | {"plane": {"origin": ORIGIN.tolist(), "axes": AXES.tolist()}}


def error_of(svm, points, labels, is_test):
    return np.mean(svm.fit(points[~is_test], labels[~is_test]).predict(points[is_test]) != labels[is_test])


@pytest.mark.parametrize("width", [1, 7, 150])
def test_errors_are_those_of_scikit_learn(width):
    points, labels, scene = sample(60, width)
    rbf, is_test, gamma = scene | {"kernel": "rbf"}, held_out(labels, 0.3, 0), 1 / width
    split = error_of(SVC(tol=1e-8, gamma=gamma), points, labels, is_test)
    assert ask("evaluate", rbf)["test"]["error"] == error_of(SVC(tol=1e-8), points, labels, is_test)
    assert ask("gamma-curve", rbf | {"gammas": [gamma]})["steps"][0]["test_error"] == split
    assert ask("path", rbf | {"gamma": gamma, "costs": [1]})["steps"][0]["test_error"] == split
    folds = [error_of(SVC(tol=1e-8, gamma=gamma), points, labels, fold) for fold in folds_of(labels, 5, 0)]
    grid = ask("grid-search", rbf | {"costs": [1], "gammas": [gamma]})
    assert grid["errors"] == [[pytest.approx(np.mean(folds))]]


@pytest.mark.parametrize("shape", [(40, 1), (60, 20), (30, 400)])
@pytest.mark.parametrize("penalty", ["l2", "l1", "none"])
def test_ridge_lasso_and_least_squares(shape, penalty):
    points, labels, scene = sample(*shape)
    peer = {
        "l2": Ridge(alpha=1),
        "l1": Lasso(alpha=1 / len(labels), tol=1e-13, max_iter=100_000),
        "none": LinearRegression(),
    }[penalty].fit(points, labels)
    fields = {"lambda": 0} if penalty == "none" else {"lambda": 2, "penalty": penalty}
    reply = ask("fit", scene | fields | {"loss": "squared"})
    assert reply["status"] == "optimal"
    assert reply["w"] == pytest.approx(peer.coef_, abs=1e-6)
    assert np.count_nonzero(reply["w"]) == np.count_nonzero(peer.coef_)


def test_the_hinge_with_l1_matches_the_whole_linear_program():
    points, labels, scene = sample(40, 300)
    rows = labels[:, None] * np.c_[points, np.ones(40)]
    costs = np.r_[np.ones(300), 0, np.ones(300), 0, np.ones(40)]
    whole = linprog(costs, A_ub=-np.c_[rows, -rows, np.eye(40)], b_ub=-np.ones(40))
    reply = ask("fit", scene | {"penalty": "l1"})
    assert (reply["status"], reply["objective"]) == ("optimal", pytest.approx(whole.fun))


def test_logistic_loss_with_more_features_than_points_has_no_minimum():
    points, labels, scene = sample(20, 90)
    direction = ask("fit", scene | {"loss": "logistic", "lambda": 0})["direction"]
    assert (labels * (points @ direction["w"] + direction["b"]) > 0).all()


def test_the_bounds_count_every_feature():
    solved, found = ask("solve", SCENE), ask("bounds", SCENE)["bounds"]["capacity"]
    w, rows = np.r_[solved["w"], solved["b"]], np.c_[X, np.ones(60)]
    radii = {"radius_l2": np.linalg.norm(rows, axis=1).max(), "radius_max": np.abs(X).max()}
    norms = {"w_l2": np.linalg.norm(w), "w_l1": np.abs(w).sum()}
    assert found == pytest.approx(radii | norms | {"dimension": 8, "vc_dimension": 8})
    measured = ask("fit", SCENE | {"generalization": True})["generalization"]
    assert measured["l2"] == pytest.approx(norms["w_l2"] * radii["radius_l2"] / sqrt(60))
    assert measured["l1"] == pytest.approx(norms["w_l1"] * radii["radius_max"] * sqrt(2 * log(16) / 60))
    assert measured["test_error"] == error_of(SVC(kernel="linear", tol=1e-8), X, Y, held_out(Y, 0.3, 0))
    assert ask("random-signs", SCENE)["bound"] == pytest.approx(np.linalg.norm(X, axis=1).max() / sqrt(60))
    assert ask("learning-curve", SCENE)["stages"][-1]["bounds"]["capacity"]["dimension"] == 8


def test_on_needles_the_l1_bound_favours_lasso_and_the_l2_bound_ridge():
    recipe = {"name": "needles", "noisy_features": 200}
    scene = read_scene({"recipe": recipe})
    body = {"points": scene.points, "labels": scene.labels, "dataset": recipe, "generalization": True}
    lasso, ridge = (
        ask("fit", body | {"loss": "squared", "penalty": penalty, "lambda": 10})["generalization"]
        for penalty in ("l1", "l2")
    )
    assert (lasso["l1"] < lasso["l2"] / 2, ridge["l2"] < ridge["l1"] / 2) == (True, True)
    assert lasso["test_error"] < 0.02 < 0.15 < ridge["test_error"]


def test_the_vc_dimension_of_a_polynomial_counts_its_monomials():
    cubic = SCENE | {"kernel": "poly", "degree": 3}
    dimensions = [ask("bounds", cubic | {"coef0": r})["bounds"]["capacity"]["vc_dimension"] for r in (1, 0)]
    assert dimensions == [comb(10, 3), comb(9, 3) + 1]
    assert [stage["vc_dimension"] for stage in ask("degree-curve", SCENE)["stages"][:2]] == [8, 36]


@pytest.mark.parametrize(("width", "separable"), [(1, 8), (3, 16)])
def test_four_points_are_shattered_from_three_features_on(width, separable):
    reply = ask("shatter", {"points": X[:4, :width].tolist()})
    assert (reply["separable"], reply["vc_dimension"]) == (separable, width + 1)


@pytest.mark.parametrize("method", ["smo", "subgradient", "perceptron"])
def test_an_iterate_uses_every_feature(method):
    last = ask("trace", SCENE | {"method": method, "steps": 9})["steps"][-1]
    assert last["decision"] == pytest.approx(X @ last["w"] + last["b"])


def test_the_dual_of_wide_points_is_written_in_inner_products():
    points, labels, scene = sample(6, 200)
    reply, svm = ask("dual", scene), SVC(kernel="linear", tol=1e-9).fit(points, labels)
    assert np.array(reply["alphas"])[svm.support_] == pytest.approx(np.abs(svm.dual_coef_[0]), rel=1e-4)
    assert reply["written"]["sections"][0]["lines"][0][1].startswith("½‖w‖²")


def test_pictures_are_of_the_plane():
    fitted = ask("fit", SCENE | {"loss": "logistic", "view": VIEW})
    svm, own = ask("solve", SCENE), {"w": fitted["w"], "b": fitted["b"], "view": VIEW}
    for lines, model in [
        (fitted["contours"]["boundary"], fitted),
        (ask("outline", SCENE | own)["boundary"], fitted),
        (ask("compare", SCENE | {"view": VIEW})["cells"][0]["borders"], svm),
    ]:
        assert (ORIGIN + np.concatenate(lines) @ AXES) @ model["w"] == pytest.approx(-model["b"], abs=0.01)
    reply = ask("kernel-matrix", SCENE | {"kernel": "rbf", "gamma": 0.1, "similar_to": 3, "view": VIEW})
    assert np.array(reply["matrix"]) == pytest.approx(rbf_kernel(X[reply["indices"]], gamma=0.1))
    corner = ORIGIN + [2, -2] @ AXES
    assert reply["similarity"][0][-1] == pytest.approx(
        rbf_kernel([X[3]], [corner], gamma=0.1)[0, 0], rel=1e-3
    )


@pytest.mark.parametrize(
    ("route", "body"),
    [
        ("separators", SCENE),
        ("shatter", {"points": SCENE["points"][:3], "view": SQUARE}),
        ("outline", SCENE | {"view": SQUARE, "w": SCENE["points"][0]}),
        ("outline", SCENE | {"view": SQUARE, "formula": "x1 - x3"}),
        *((route, SCENE | {"view": SQUARE}) for route in ("fit", "compare", "kernel-matrix")),
    ],
)
def test_what_needs_a_plane_says_so(route, body):
    assert outcome_of(route, body)["code"] == "needs_plane"


def test_a_generator_of_another_width_is_refused():
    assert outcome_of("bounds", SCENE | {"dataset": {"name": "moons"}})["field"] == "dataset"


@pytest.mark.parametrize(
    ("width", "fields"),
    [
        (1, {}),
        (7, {"kernel": "rbf", "standardize": True, "class_weight": "balanced"}),
        (7, {"features": ["x7", "x4^2", "norm(x)"]}),
        (7, {"kernel_formula": "1/(1 + dist^2) + x7 z7"}),
        (7, {"kernel": "poly", "degree": 2, "bias": False}),
    ],
)
def test_an_exported_script_solves_the_same_problem(width, fields):
    body, variables = sample(30, width)[2] | fields, {}
    exec(ask("export/python", body), variables)
    assert variables["decision"] == pytest.approx(ask("solve", body)["decision"], abs=1e-3)


def test_the_table_has_every_feature_by_name():
    text = ask("export/csv", SCENE | {"names": {"features": list("abcdefg")}})
    head, *rows = csv.reader(io.StringIO(text.lstrip("\ufeff")))
    assert head[:8] == [*"abcdefg", "label"]
    assert (np.array([row[:7] for row in rows], float) == X).all()


def drawn(body):
    """The marks' and the lines' pixels, and all the words."""
    root = ElementTree.fromstring(ask("export/svg", body))
    marks = root.find(".//*[@class='points']")
    across = [float(each.get("cx") or float(each.get("x")) + float(each.get("width")) / 2) for each in marks]
    lines = {
        name: np.array(
            re.findall(r"(-?[\d.]+),(-?[\d.]+)", root.find(f".//*[@class='{name}']").get("d")), float
        )
        for name in ("boundary", "positive_margin")
    }
    return np.array(across), lines, " ".join(root.itertext())


@pytest.mark.parametrize("kernel", ["linear", "rbf"])
def test_a_wide_figure_puts_each_point_at_its_distance(kernel):
    across, lines, words = drawn(SCENE | {"kernel": kernel})
    zero, one = lines["boundary"][:, 0], lines["positive_margin"][:, 0]
    assert np.ptp(zero) == np.ptp(one) == 0
    decision = ask("solve", SCENE | {"kernel": kernel})["decision"]
    assert (across - zero[0]) / (one[0] - zero[0]) == pytest.approx(decision, abs=0.01)
    assert "Along w" in words


def test_a_figure_honours_the_projection():
    sliced = {"projection": {"method": "slice", "features": [6, 3]}, "view": SQUARE}
    across, _, words = drawn(SCENE | sliced | {"names": {"features": [f"f{at}" for at in range(7)]}})
    assert np.corrcoef(across, X[:, 6])[0, 1] == pytest.approx(1)
    assert {"f6", "f3"} <= set(words.split())
    assert "first principal axis" in ask("export/svg", SCENE | {"labels": [0, 1, 2] * 20})
    assert outcome_of("export/svg", SCENE | {"view": SQUARE})["code"] == "needs_plane"


def test_a_result_plots_itself_along_w():
    result = svm_playground.solve(X, Y, kernel="rbf")
    ax = result.plot(Figure().subplots())
    assert ax.collections[0].get_offsets()[:, 0].data == pytest.approx(result.decision[Y < 0] * result.margin)
    assert result.plot(Figure().subplots(), "slice").get_xlabel() == "$x_4$"
    assert "Along w" in result._repr_svg_()


def test_each_model_side_by_side_is_seen_along_its_own_w():
    linear, quadratic, *_ = ask("compare", SCENE | {"along_w": True})["cells"]
    for cell in (linear, quadratic):
        solved = ask("solve", SCENE | cell["model"])
        across = np.array(cell["coordinates"])[:, 0]
        assert across == pytest.approx(np.array(solved["decision"]) * solved["margin"], abs=1e-6)
