"""Typed feature maps and kernels, against the independent proof and the built-in spaces."""

import numpy as np
import pytest

from tests.support.scenes import clumps, drawn_scene, moons, noise
from tests.support.solving import ask, outcome_of, proved

XOR = {"points": [[-1, -1], [-1, 1], [1, -1], [1, 1]], "labels": [-1, 1, 1, -1], "mode": "hard"}
VIEW = {"x1": [-2, 2.1], "x2": [-2, 2]}
SPACES = [
    {"features": ["x1*x2"]},
    {"features": ["x1", "2*x1", "1", "x2^3"]},
    {"features": ["exp(-(x1^2 + x2^2))", "sin(x1)", "abs(x2)"]},
    {"features": [f"cos({k}*x1 + {k % 3}*x2)" for k in range(12)]},
    {"kernel_formula": "(1 + dot)^2"},
    {"kernel_formula": "exp(-gamma*dist)", "gamma": 0.8},
    {"kernel_formula": "1/(1 + gamma*dist^2)", "gamma": 2},
    {"kernel_formula": "(x1 + x2)*(z1 + z2) + cos(x1 - z1)"},
    {"kernel_formula": "exp(dot/4)"},
    {"kernel_formula": "-dist"},
    {"kernel_formula": "-dist^2"},
    {"kernel_formula": "-log(1 + dist)"},
    {"kernel_formula": "tanh(0.2*dot - 1)"},
]
ROUTES = {
    "solve": {"view": VIEW},
    "multiclass": {"view": VIEW},
    "evaluate": {},
    "fit": {"loss": "logistic", "view": VIEW, "landscape": True},
    "path": {"costs": [0.1, 10]},
    "bounds": {},
    "learning-curve": {"sizes": [6, 10]},
}


@pytest.mark.parametrize("seed", range(4 * len(SPACES)))
def test_every_answer_is_proved(seed):
    scene = drawn_scene(seed, kernel="linear", **SPACES[seed % len(SPACES)])
    is_hard = seed % 3 == 0 and len(scene["points"]) < 10
    assert (
        proved(scene | {"mode": "hard" if is_hard else "soft", "standardize": seed % 5 == 0})["status"]
        != "inexact"
    )


@pytest.mark.parametrize(
    ("change", "expected"),
    [
        ({"features": ["x1*x2"]}, {"w": [-1], "b": 0, "margin": 1}),
        ({"kernel_formula": "(1 + dot)^2"}, {"alphas": [0.125] * 4, "b": 0, "margin": 2**0.5}),
        (
            {"points": [[-1, 0], [1, 0]], "labels": [-1, 1], "kernel_formula": "tanh(0.5*dot - 1)"},
            {"alphas": [1 / (np.tanh(-0.5) - np.tanh(-1.5))] * 2, "b": 0},
        ),
    ],
)
def test_answers_worked_by_hand(change, expected):
    reply = proved(XOR | change)
    assert [reply[name] for name in expected] == [
        pytest.approx(value, abs=1e-9) for value in expected.values()
    ]


@pytest.mark.parametrize(
    ("typed", "built_in"),
    [
        ({"features": ["x1^2", "√2 x1 x2", "x2^2"]}, {"feature_map": "quadratic"}),
        ({"kernel_formula": "exp(-gamma*dist^2)"}, {"kernel": "rbf"}),
        ({"kernel_formula": "exp(-((x1-z1)^2 + (x2-z2)^2)/2)"}, {"kernel": "rbf", "gamma": 0.5}),
        ({"kernel_formula": "exp(-(x1-z1)^2) exp(-(x2-z2)^2)"}, {"kernel": "rbf", "gamma": 1}),
        ({"kernel_formula": "(dot/2 + 1)^3"}, {"kernel": "poly", "gamma": 0.5, "coef0": 1}),
        ({"kernel_formula": "-dist^2/2"}, {}),
    ],
)
def test_a_typed_space_gives_the_classifier_of_its_built_in_twin(typed, built_in):
    probes = {"predict": [[0.3, 2], [-3, 1]]}
    mine, theirs = (ask("solve", moons(60) | probes | space) for space in (typed, built_in))
    assert mine["status"] == "optimal"
    assert mine["predictions"]["decision"] == pytest.approx(theirs["predictions"]["decision"], abs=1e-6)


@pytest.mark.parametrize(
    "space",
    [
        {"kernel_formula": "x1*z1 + x2*z2"},
        {"kernel_formula": "-dist^2"},
        {"kernel_formula": "sin(x1)*sin(z1) + x2*z2"},
        {"features": ["x1^2", "sin(x2)"]},
    ],
    ids=str,
)
def test_a_space_of_low_rank_has_a_witness(space):
    assert proved(XOR | space)["status"] == "not_separable"


def test_a_kernel_that_ignores_a_column_cannot_part_points_that_differ_only_there():
    points = [[x / 10, 0] for x in range(30)] + [[1, 5]]
    scene = {
        "points": points,
        "labels": [1] * 30 + [-1],
        "mode": "hard",
        "kernel_formula": "exp(-(x1 - z1)^2)",
    }
    assert proved(scene)["standings"] == {"witness": [10, 30]}


def far_xor(offset):
    return XOR | {"features": ["x1", "x2", "x1*x2"], "points": (np.array(XOR["points"]) + offset).tolist()}


def flat_xor(factor):
    return XOR | {"kernel_formula": f"1/(1 + {factor}*dist^2)"}


@pytest.mark.parametrize("scene", [far_xor(10), far_xor(1000), flat_xor(1), flat_xor(1e-3)])
def test_a_margin_that_float64_can_state_is_proved(scene):
    assert proved(scene)["status"] == "optimal"


@pytest.mark.parametrize("scene", [far_xor(1.7e9), flat_xor(1e-30)])
def test_rounding_never_passes_for_a_proof_that_nothing_separates(scene):
    reply = ask("solve", scene)
    assert (reply["status"], reply["solver"]["stop"], reply["witness"]) == ("inexact", "precision", None)


def test_a_formula_that_cancels_its_own_digits_is_not_called_optimal():
    assert ask("solve", moons(20, features=["(x1 + 1e17) - 1e17", "x2"]))["status"] == "inexact"
    assert proved(XOR | {"features": ["sin(pi*x1)", "x1*x2"]})["margin"] == pytest.approx(1)


@pytest.mark.parametrize("count", [12, 300, 2000])
@pytest.mark.parametrize(("formula", "bias"), [("tanh(dot)", True), ("-dist", False), ("exp(-dist^4)", True)])
def test_a_problem_that_is_not_convex_has_a_direction_on_few_points(count, formula, bias):
    reply = proved(noise(count, kernel_formula=formula, bias=bias))
    assert (reply["status"], reply["alphas"]) == ("not_a_kernel", None)
    assert reply["standings"]["witness"] == np.flatnonzero(reply["direction"]).tolist()
    assert len(reply["standings"]["witness"]) <= 60


def test_a_drag_update_is_checked_for_convexity_too():
    scene = {"points": [[-1, 0], [1, 0]], "labels": [-1, 1], "kernel_formula": "tanh(dot)"}
    update = scene | {"brief": True, "warm_start": proved(scene)["alphas"]}
    assert proved(update)["solver"]["warm"]
    assert proved(update | {"points": [[3, 0], [1, 0]]})["status"] == "not_a_kernel"


@pytest.mark.parametrize("route", ROUTES)
def test_every_route_takes_typed_spaces_and_gives_the_direction(route):
    for space in (SPACES[0], SPACES[2], SPACES[6]):
        assert ask(route, moons(20) | space | ROUTES[route])["status"] == "optimal", space
    scene = moons(20, kernel_formula="dist")
    reply = ask(route, scene | ROUTES[route])
    assert (reply["status"], reply["direction"]) == (
        "not_a_kernel",
        pytest.approx(proved(scene)["direction"]),
    )


@pytest.mark.parametrize("loss", ["hinge", "squared_hinge", "logistic", "squared"])
def test_other_losses_take_twelve_features_and_a_kernel_that_needs_the_bias(loss):
    sparse = ask("fit", moons(60, loss=loss, penalty="l1", **SPACES[3]) | {"lambda": 2})
    assert (sparse["status"], 0 < sparse["w"].count(0) < 12) == ("optimal", True)
    mine, linear = (
        ask("fit", moons(30, loss=loss, **space)) for space in ({"kernel_formula": "-dist^2/2"}, {})
    )
    assert (mine["status"], mine["objective"]) == ("optimal", pytest.approx(linear["objective"]))


def test_the_searches_leave_out_each_gamma_that_is_no_kernel():
    scene = moons(20, kernel_formula="exp(-dist^2) + (gamma - 1)*dist", gammas=[1, 30])
    curve, grid = ask("gamma-curve", scene), ask("grid-search", scene | {"costs": [1]})
    assert [step["gamma"] for step in curve["steps"]] == [1]
    assert (grid["errors"][1], "no kernel" in grid["message"]) == ([None], True)


def test_the_bounds_say_why_they_do_not_apply():
    assert "no radius R" in outcome_of("bounds", moons(20, kernel_formula="-dist"))["reason"]
    drawn = ask("generate", {"name": "gap"})
    scene = {"points": drawn["points"], "labels": drawn["labels"], "dataset": {"name": "gap"}}
    assert ask("bounds", scene | {"features": ["sin(x1)", "exp(x2)"]})["caveats"] == []
    for pole in ("1/x1", "1/(x1 - 0.123)"):
        assert "a pole or a gap" in ask("bounds", scene | {"features": [pole]})["caveats"][0]


@pytest.mark.parametrize(
    ("change", "detail"),
    [
        (
            {"kernel_formula": "x1*z2"},
            "kernel_formula: is not symmetric. For x = (1, 2) and z = (3, 5), K(x, z) = 5 but K(z, x) = 6.",
        ),
        (
            {"features": ["x2", "log(x1 + 1)"]},
            "points[0]: the feature log(x₁ + 1) has no finite value at (-1, -1).",
        ),
        (
            {"kernel_formula": "1/dist"},
            "points[0]: K(x, z) has no finite value where x = z,",
        ),
        (
            {"features": ["1/x1"], "predict": [[1, 1], [0, 1]], "mode": "soft", "labels": [-1, -1, 1, 1]},
            "predict[1]: ",
        ),
        ({"features": ["x1"], "kernel": "rbf"}, "features: takes the place of kernel."),
        ({"features": ["x1"], "kernel_formula": "dot"}, "features: takes the place of kernel_formula."),
        ({"features": ["x1"] * 13}, "features: has more than 12 entries."),
        ({"features": []}, "features: needs at least 1"),
        (noise(2001, kernel_formula="1/(1 + dist)"), "points: are limited to 2,000"),
    ],
    ids=lambda each: each if isinstance(each, str) else "",
)
def test_a_refusal_names_its_cause(change, detail):
    assert outcome_of("solve", XOR | change)["detail"].startswith(detail)


def test_a_test_point_at_which_the_formula_is_undefined_is_named():
    scene = moons(20, features=["log(x1 + 9)"], test_points=[[0, 0], [-10, 1]], test_labels=[1, 1])
    assert "include (-10, 1)" in outcome_of("evaluate", scene)["detail"]


@pytest.mark.parametrize(
    "space",
    [
        {"features": ["1/x1"]},
        {"features": ["x1/abs(x1)"]},
        {"features": ["x1^-3"]},
        {"kernel_formula": "1/(x1*z1)"},
    ],
    ids=str,
)
@pytest.mark.parametrize("route", ["solve", "multiclass"])
def test_no_boundary_is_drawn_across_a_pole_or_a_step(route, space):
    reply = ask(route, {"points": [[-1, 0], [1, 0]], "labels": [-1, 1], "mode": "hard", "view": VIEW} | space)
    assert (reply["contours"]["boundary"] if route == "solve" else reply["borders"]) == []
    edges = {x for ring in reply["undefined"] for x, _ in ring} - set(VIEW["x1"])
    assert -0.1 < min(edges) < 0 < max(edges) < 0.1


def test_the_picture_is_blank_where_the_formula_is_undefined_and_whole_elsewhere():
    scene = {"points": [[0.5, 0], [2, 0]], "labels": [-1, 1], "mode": "hard", "features": ["log(x1)"]}
    reply = ask("solve", scene | {"view": VIEW | {"surface": True}})
    (boundary,) = np.array(reply["contours"]["boundary"])
    assert (boundary[:, 0], np.ptp(boundary[:, 1])) == (pytest.approx(1, abs=1e-3), 4)
    assert min(x for ring in reply["regions"]["negative_margin"] for x, _ in ring) > 0
    assert (reply["surface"][0][0], reply["surface"][0][-1]) == (None, pytest.approx(np.log2(2.1)))


def test_a_steep_but_smooth_formula_keeps_its_boundary():
    scene = {
        "points": [[-1, 0], [1, 0]],
        "labels": [-1, 1],
        "features": ["tanh(500*x1)/(1 + x2^2)"],
        "view": VIEW,
    }
    reply = ask("solve", scene)
    assert (len(reply["contours"]["boundary"]), reply["undefined"]) == (1, [])


def test_of_several_classes_the_machine_that_is_not_convex_is_named():
    reply = ask("multiclass", clumps(30, kernel_formula="tanh(dot)"))
    assert (reply["status"], reply["fitted"], len(reply["direction"])) == ("not_a_kernel", None, 30)
    assert reply["standings"]["witness"] == np.flatnonzero(reply["direction"]).tolist()
