"""The family's known answers, edge cases, pictures and refusals."""

import numpy as np
import pytest

from svm_playground.api.table import OPERATIONS
from svm_playground.errors import InputError
from svm_playground.models.model import Model
from tests.support.family import proved_by
from tests.support.solving import ask, outcome_of

LINE = {"points": [[0], [1], [2], [3], [4]], "targets": [0, 1, 50, 3, 4], "C": 100, "epsilon": 0}
OVERLAP = {"points": [[0], [1], [3], [2], [4], [5]], "labels": [-1, -1, -1, 1, 1, 1]}
XOR = {"points": [[0, 0], [1, 1], [0, 1], [1, 0]], "labels": [1, 1, -1, -1]}
TRIANGLE = {"points": [[0, 0], [4, 0], [0, 3], [1, 1]], "nu": 0.1, "kernel": "linear", "shape": "ball"}
CLOUD = np.random.default_rng(2).normal(size=(40, 2))
VIEW = {"x1": [-4, 6], "x2": [-4, 6]}


def assert_has(reply, **expected):
    for name, value in expected.items():
        assert reply[name] == (value if isinstance(value, str) else pytest.approx(value, abs=1e-9)), name


def test_one_outlier_does_not_move_the_line():
    reply = proved_by(LINE)
    assert_has(reply, w=[1], b=0, slacks=[0, 0, 48, 0, 0], alphas_unique=False)
    assert reply["roles"] == ["on_tube"] * 2 + ["outside_tube"] + ["on_tube"] * 2


@pytest.mark.parametrize("kernel", ["linear", "rbf"])
def test_a_tube_that_holds_every_point_says_so_and_has_the_middle_b(kernel):
    request = {"points": [[0], [1], [5]], "targets": [1, 1, 2], "epsilon": 1, "kernel": kernel}
    for extra in ({}, {"brief": True, "warm_start": [0, 0, 0]}):
        reply = proved_by(request | extra)
        assert_has(reply, b=1.5, coefficients=[0, 0, 0], fitted=[1.5] * 3)
        assert "holds every point" in reply["message"]


@pytest.mark.parametrize("tube", [{"epsilon": 0}, {"epsilon": 0.1}, {"nu": 0.5}, {"nu": 1}])
@pytest.mark.parametrize("count", [1, 5])
def test_constant_targets_give_that_constant(tube, count):
    request = tube | {"points": LINE["points"][:count], "targets": [0.7] * count, "kernel": "rbf"}
    for standardize in (False, True):
        reply = proved_by(request | {"standardize_target": standardize})
        assert_has(reply, fitted=[0.7] * count, support_vectors=[], rmse=0, r2=None)


def test_nu_widens_the_tube_round_one_position_with_several_targets():
    assert_has(proved_by({"points": [[1]] * 3, "targets": [0, 1, 6], "nu": 0.01, "C": 400}), epsilon=3, b=3)


@pytest.mark.parametrize("width", [2, 30])
def test_nu_gives_no_tube_where_the_curve_meets_every_point(width):
    points = np.random.default_rng(0).normal(size=(20, width))
    request = {
        "points": points.tolist(),
        "targets": points[:, 0].tolist(),
        "kernel": "rbf",
        "gamma": 6 / width,
    }
    assert_has(proved_by(request | {"nu": 0.9, "C": 100}), epsilon=0, rmse=0)


@pytest.mark.parametrize("tube", [{"epsilon": 0}, {"nu": 0.8}])
def test_a_curve_through_points_with_no_noise_is_proved_at_a_large_c(tube):
    x = np.random.default_rng(1).uniform(-2, 2, 80)
    request = {"points": x[:, None].tolist(), "targets": (np.sin(2 * x) + 0.3 * x).tolist(), "C": 1000}
    assert proved_by(request | tube | {"kernel": "rbf", "gamma": 6})["rmse"] < 1e-6


def test_nu_keeps_its_share_where_epsilon_stays_the_same_over_a_range():
    request = {"points": CLOUD[:, :1].tolist(), "targets": CLOUD.sum(axis=1).tolist(), "C": 50}
    low, high = (proved_by(request | {"nu": nu}) for nu in (0.005, 0.01))
    assert low["epsilon"] == pytest.approx(high["epsilon"])
    assert np.abs(high["coefficients"]).sum() == pytest.approx(2 * np.abs(low["coefficients"]).sum())


@pytest.mark.parametrize("tube", [{"epsilon": 0.1}, {"nu": 0.5}])
@pytest.mark.parametrize(("offset", "unit"), [(1e8, 1), (0, 1e12), (0, 1e-12)])
def test_far_off_huge_and_tiny_targets_give_the_same_curve(tube, offset, unit):
    request = {"points": CLOUD.tolist(), "targets": np.sin(CLOUD[:, 0]).tolist(), "kernel": "rbf"} | tube
    moved = request | {"targets": (offset + unit * np.array(request["targets"])).tolist(), "C": unit}
    moved |= {"epsilon": 0.1 * unit} if "epsilon" in tube else {}
    fitted = (np.array(proved_by(moved)["fitted"]) - offset) / unit
    assert fitted == pytest.approx(proved_by(request)["fitted"], abs=1e-6)


def test_targets_too_far_off_for_b_to_be_stated_are_not_called_optimal():
    reply = ask("regress", {"points": [[0], [1], [3]], "targets": [1e14, 1e14 + 1, 1e14 + 1]})
    assert (reply["status"], "subtracting a constant" in reply["message"]) == ("inexact", True)


def test_a_gross_outlier_leaves_the_other_points_their_roles_and_the_curve_its_digits():
    scene = {"points": [[0], [1], [2], [3], [4]], "targets": [0, 0.5, 1e7, 1.5, 2], "C": 100, "epsilon": 0.25}
    reply = ask("regress", scene | {"points": [*scene["points"], [2]], "targets": [*scene["targets"], 1.2]})
    beyond = np.abs(np.array([*scene["targets"], 1.2]) - reply["fitted"]) - 0.25
    roles = np.select([beyond < -0.03, beyond > 0.03], ["inside_tube", "outside_tube"], "on_tube").tolist()
    assert (reply["roles"], len(set(roles))) == (roles, 3)
    whole, brief = (ask("regress", scene | {"view": {"x1": [0, 4]}, "brief": each}) for each in (False, True))
    assert brief["curve"]["f"] == pytest.approx(whole["curve"]["f"], abs=1e-3)
    assert brief["fitted"] == pytest.approx(whole["fitted"], abs=1e-3)


@pytest.mark.parametrize("space", [{"kernel": "rbf", "gamma": 1}, {"kernel_formula": "exp(-dist)"}], ids=str)
def test_terms_that_cancel_exactly_give_0_without_a_bias(space):
    scene = {"points": [[1, 2]] * 200, "targets": [1] * 100 + [-1] * 100, "bias": False} | space
    assert ask("regress", scene | {"predict": [[1, 2]]})["predictions"]["values"] == pytest.approx([0])


def test_one_class_does_not_claim_that_a_formula_which_is_no_kernel_makes_it_concave():
    reply = ask("one-class", {"points": CLOUD.tolist(), "kernel_formula": "-dist"})
    assert (reply["status"], "no feature space" in reply["message"]) == ("not_a_kernel", True)


@pytest.mark.parametrize(
    ("field", "value", "remedy"),
    [("mode", "hard", "large C"), ("loss", "hinge", "/fit"), ("class_weight", "balanced", "no classes")],
)
def test_regression_says_what_to_give_for_a_classifiers_field(field, value, remedy):
    with pytest.raises(InputError, match=f"{field}: .*{remedy}"):
        ask("regress", LINE | {field: value})


def test_a_standardized_target_is_stated_in_the_callers_units():
    y = 500 + 80 * np.sin(CLOUD[:, 0])
    request = {"points": CLOUD[:, :1].tolist(), "kernel": "rbf", "view": {"x1": [-1, 1]}, "predict": [[0.3]]}
    reply = proved_by(request | {"targets": y.tolist(), "standardize_target": True})
    plain = proved_by(request | {"targets": y.tolist(), "C": y.std(), "epsilon": 0.1 * y.std()})
    assert_has(reply, epsilon=0.1, tube=0.1 * y.std(), target_scaling={"mean": y.mean(), "scale": y.std()})
    assert_has(reply, **{name: plain[name] for name in ("fitted", "slacks", "rmse", "r2")})
    assert reply["curve"]["f"] == pytest.approx(plain["curve"]["f"])
    assert reply["predictions"]["values"] == pytest.approx(plain["predictions"]["values"])


@pytest.mark.parametrize("space", [{}, {"kernel": "rbf"}, {"kernel": "poly"}, {"features": ["x1*x2", "x2"]}])
def test_the_curve_is_f_along_its_line(space):
    view = {"x1": [-1, 2], "line": {"origin": [0.5, 1], "axis": [2, -1]}, "resolution": 7}
    request = {"points": CLOUD.tolist(), "targets": CLOUD.prod(axis=1).tolist(), "standardize": True} | space
    curve = ask("regress", request | {"view": view})["curve"]
    along = np.array([0.5, 1]) + np.outer(curve["x"], [2, -1])
    values = ask("regress", request | {"predict": along.tolist()})["predictions"]["values"]
    assert (curve["x"][0], curve["x"][-1], curve["f"]) == (-1, 2, pytest.approx(values))


def test_the_curve_has_no_value_where_a_formula_has_none():
    request = LINE | {"features": ["sqrt(x1)"], "view": {"x1": [-2, 2], "resolution": 4}}
    assert [each is None for each in ask("regress", request)["curve"]["f"]] == [True, True, False, False]


@pytest.mark.parametrize(("route", "fields"), [("regress", {"targets": [0, 1, 2, 0]}), ("one-class", {})])
def test_a_formula_that_is_no_kernel_gets_a_direction(route, fields):
    reply = ask(route, fields | {"points": XOR["points"], "kernel_formula": "dist"})
    points, direction = np.array(XOR["points"]), np.array(reply["direction"])
    assert reply["status"] == "not_a_kernel"
    assert direction @ np.linalg.norm(points[:, None] - points, axis=2) @ direction < 0


@pytest.mark.parametrize(
    "fields",
    [
        {"targets": CLOUD.sum(axis=1).tolist()},
        {"targets": CLOUD.sum(axis=1).tolist(), "nu": 0.4},
        {"labels": (CLOUD[:, 0] > 0).tolist(), "nu": 0.4},
        {"labels": (CLOUD[:, 0] > 0).tolist(), "loss": "squared_hinge"},
        {"nu": 0.3},
        {"nu": 0.3, "shape": "ball"},
    ],
)
def test_a_weight_is_a_number_of_copies(fields):
    weights, request = np.arange(40) % 3, fields | {"points": CLOUD.tolist()}
    copies = {
        name: np.repeat(each, weights, 0).tolist() for name, each in request.items() if isinstance(each, list)
    }
    model = {"kernel": "rbf", "gamma": 1, "predict": CLOUD.tolist()}
    one, other = (
        proved_by(request | model | each)["predictions"]
        for each in (copies, {"sample_weight": weights.tolist()})
    )
    assert one == {name: pytest.approx(each, abs=1e-7) for name, each in other.items()}


def test_with_two_points_every_nu_gives_the_bisector():
    for nu in (0.01, 0.5, 1):
        reply = proved_by({"points": [[0, 0], [2, 0]], "labels": [-1, 1], "nu": nu})
        assert_has(reply, w=[1, 0], b=-1, equivalent_C=0.5 / nu, nu_range={"least": 0, "greatest": 1})


def test_the_margin_begins_at_the_least_nu():
    for nu, status in [(0.05, "no_margin"), (4 / 9, "no_margin"), (4 / 9 + 1e-6, "optimal"), (1, "optimal")]:
        reply = proved_by(OVERLAP | {"nu": nu})
        assert_has(reply, status=status, nu_range={"least": 4 / 9, "greatest": 1})


@pytest.mark.parametrize(
    "extra", [{}, {"standardize": True}, {"features": ["sin(x1)", "x2"]}, {"kernel_formula": "dot + 1"}]
)
@pytest.mark.parametrize("nu", [0.3, 1])
def test_the_reduced_hulls_of_xor_meet_at_every_nu(nu, extra):
    assert proved_by(XOR | {"nu": nu} | extra)["status"] == "no_margin"


def test_with_rbf_only_positions_with_both_labels_take_the_margin_away():
    request = {"points": [[0], [0], [1], [2], [3]], "labels": [-1, 1, -1, 1, 1], "kernel": "rbf"}
    assert_has(proved_by(request | {"nu": 0.4}), status="no_margin", nu_range={"least": 0.4, "greatest": 0.8})
    assert proved_by(request | {"nu": 0.41})["status"] == "optimal"


def test_hulls_that_only_rounding_brings_together_are_no_witness():
    request = {"points": [[0], [1], [1 + 1e-13], [2]], "labels": [-1, -1, 1, 1], "nu": 0.1}
    assert ask("solve", request)["status"] != "no_margin"


def test_the_greatest_nu_is_answered_and_a_greater_one_is_refused_with_it():
    request = {"points": [[0, 0], [1, 1], [0, 2], [5, 1]], "labels": [-1, -1, -1, 1]}
    assert proved_by(request | {"nu": 0.5})["status"] == "optimal"
    assert_has(outcome_of("solve", request | {"nu": 0.51}), field="nu", code="nu_too_large", limit=0.5)
    for change in ({"class_weight": "balanced"}, {"bias": False}):
        assert_has(proved_by(request | change | {"nu": 1})["nu_range"], greatest=1)
    three = {"points": [[each] for each in range(7)], "labels": [0, 1, 1, 2, 2, 2, 2], "nu": 0.5}
    assert_has(outcome_of("multiclass", three), code="nu_too_large", limit=0.4)
    assert_has(outcome_of("multiclass", three | {"strategy": "ovr"}), limit=2 / 7)


def test_one_machine_without_a_margin_leaves_several_classes_without_predictions():
    request = {
        "points": [*OVERLAP["points"], [8], [9], [10]],
        "labels": [*OVERLAP["labels"], 2, 2, 2],
        "nu": 0.3,
    }
    reply = ask("multiclass", request | {"predict": [[0]]})
    assert_has(reply, status="no_margin", predictions=None, nu_range={"least": 4 / 9, "greatest": 1})
    assert [each["status"] for each in reply["machines"]] == ["no_margin", "optimal", "optimal"]


@pytest.mark.parametrize("offset", [0, 1e9])
def test_the_smallest_circle_round_a_right_triangle(offset):
    reply = ask("one-class", TRIANGLE | {"points": (np.array(TRIANGLE["points"]) + offset).tolist()})
    assert_has(
        reply, status="optimal", radius=2.5, centre=[offset + 2, offset + 1.5], outliers=[], scaling=None
    )
    assert_has(reply, objective=6.25, decision=[0, 0, 0, 5])


@pytest.mark.parametrize("kernel", ["linear", "poly", "rbf"])
@pytest.mark.parametrize("shape", ["plane", "ball"])
@pytest.mark.parametrize("count", [1, 3])
def test_one_position_is_its_own_boundary(count, shape, kernel):
    reply = proved_by({"points": [[0.3, 0.7]] * count, "shape": shape, "kernel": kernel})
    assert (reply["roles"], reply["alphas"]) == (["on_boundary"] * count, pytest.approx([1 / count] * count))


@pytest.mark.parametrize("space", [{"gamma": 0.5}, {"gamma": 30}, {"kernel": "poly", "coef0": 1}])
@pytest.mark.parametrize("shape", ["plane", "ball"])
def test_a_point_on_the_boundary_is_an_inlier(shape, space):
    reply = proved_by(
        space | {"points": CLOUD.tolist(), "predict": CLOUD.tolist(), "nu": 0.2, "shape": shape}
    )
    labels, free = np.array(reply["predictions"]["labels"]), reply["standings"]["free"]
    assert free
    assert not np.array(reply["predictions"]["decision"])[free].any()
    assert np.flatnonzero(labels < 0).tolist() == reply["outliers"]
    assert reply["nu_shares"]["violating"] <= 0.2 <= reply["nu_shares"]["support"]


def test_no_plane_parts_a_cloud_from_an_origin_within_it():
    request = {"points": [[1, 0], [-1, 1], [-1, -1]], "kernel": "linear", "nu": 0.1}
    assert_has(proved_by(request), status="no_margin", alphas=[0.5, 0.25, 0.25], rho=None)
    assert proved_by(request | {"nu": 0.7})["status"] == "optimal"


@pytest.mark.parametrize(
    "space", [{"kernel": "linear"}, {}, {"feature_map": "paraboloid"}, {"kernel_formula": "1/(1 + dist^2)"}]
)
def test_the_picture_of_a_ball_is_where_f_is_0(space):
    request = {"points": (CLOUD + 1).tolist(), "nu": 0.2, "shape": "ball"} | space
    reply = ask("one-class", request | {"view": VIEW})
    line = np.concatenate(reply["contours"]["boundary"])
    on_line = ask("one-class", request | {"predict": line.tolist()})["predictions"]["decision"]
    assert list(reply["regions"]) == ["boundary"]
    assert np.abs(on_line).max() < 0.005 * reply["radius"] ** 2


def test_a_drag_of_a_circle_has_a_sketch_of_three_nodes_a_side():
    sketch = ask("one-class", TRIANGLE | {"view": VIEW, "brief": True})["sketch"]
    nodes = np.array([-4, 1, 6])
    assert sketch == pytest.approx(6.25 - (nodes - 2) ** 2 - (nodes[:, None] - 1.5) ** 2, abs=1e-3)


def test_a_projection_needs_no_labels():
    points = np.random.default_rng(0).normal(size=(200, 5)) * [1, 5, 1, 1, 3]
    request = {"points": points.tolist(), "method": "slice"}
    assert ask("project", request)["features"] == [1, 4]
    assert (
        ask("project", request | {"targets": (points[:, 2] ** 2 + 0.05 * points[:, 1]).tolist()})["feature"]
        == 2
    )
    assert np.abs(ask("project", request | {"method": "pca"})["plane"]["axes"][0][1]) > 0.99


@pytest.mark.parametrize(
    ("route", "body", "field"),
    [
        ("regress", LINE | {"epsilon": -0.1}, "epsilon"),
        ("regress", LINE | {"nu": 0.5}, "nu"),
        ("regress", LINE | {"lambda": 1}, "lambda"),
        ("regress", LINE | {"targets": list("abcde")}, "targets[0]"),
        ("regress", LINE | {"targets": [True] * 5}, "targets[0]"),
        ("regress", LINE | {"targets": [1, 2]}, "targets"),
        ("regress", LINE | {"labels": [1] * 5}, "labels"),
        ("regress", LINE | {"sample_weight": [0] * 5}, "sample_weight"),
        ("regress", LINE | {"warm_start": [0]}, "warm_start"),
        ("regress", LINE | {"predict": [[0, 1]]}, "predict[0]"),
        ("regress", LINE | {"gamma": 2}, "gamma"),
        (
            "regress",
            LINE | {"view": {"x1": [0, 1], "line": {"origin": [0], "axis": [1, 0]}}},
            "view.line.axis",
        ),
        ("regress", {"points": [[0, 0]], "targets": [1], "view": {"x1": [0, 1]}}, "view.line"),
        ("one-class", TRIANGLE | {"nu": 0}, "nu"),
        ("one-class", TRIANGLE | {"nu": 1.1}, "nu"),
        ("one-class", TRIANGLE | {"shape": "box"}, "shape"),
        ("one-class", TRIANGLE | {"C": 1}, "C"),
        ("one-class", TRIANGLE | {"points": []}, "points"),
        ("one-class", TRIANGLE | {"points": [[1e90, 0]], "kernel": "poly", "gamma": 1}, "points"),
        ("one-class", {"points": [[0]], "features": ["x1"], "gamma": 2}, "gamma"),
        ("solve", OVERLAP | {"nu": 0.5, "C": 1}, "nu"),
        ("solve", OVERLAP | {"nu": 0.5, "lambda": 1}, "nu"),
        ("solve", OVERLAP | {"nu": 0.5, "mode": "hard"}, "nu"),
        ("solve", OVERLAP | {"nu": 0.5, "loss": "squared_hinge"}, "nu"),
        ("solve", OVERLAP | {"loss": "logistic"}, "loss"),
        ("solve", OVERLAP | {"epsilon": 0.1}, "epsilon"),
        ("project", {"points": OVERLAP["points"]}, "labels"),
        ("project", OVERLAP | {"method": "pca", "targets": [0] * 6}, "targets"),
    ],
)
def test_bad_input_is_refused_by_the_name_of_its_field(route, body, field):
    assert outcome_of(route, body)["field"] == field


@pytest.mark.parametrize(("field", "value"), [("nu", 0.77), ("loss", "squared_hinge")])
def test_no_route_with_a_margin_ignores_nu_or_the_loss(field, value, monkeypatch):
    seen, prepare = [], Model.prepare
    monkeypatch.setattr(Model, "prepare", lambda model, *data: seen.append(model) or prepare(model, *data))
    sample = {"points": CLOUD[:14].tolist(), "labels": [-1, 1] * 7, "kernel": "rbf", field: value}
    for route, operation in OPERATIONS.items():
        if "mode" in getattr(operation.request, "model_fields", ()):
            seen.clear()
            reply = outcome_of(route.replace("{form}", "csv"), sample)
            is_refused = isinstance(reply, dict) and reply.get("field") == field
            # A search has values of its own.
            assert is_refused or any(getattr(each, field) != getattr(Model, field) for each in seen), route
