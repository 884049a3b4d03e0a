"""Spaces that have only the required methods, and bounds that differ from point to point."""

from dataclasses import dataclass, replace
from math import inf

import numpy as np
import pytest
from sklearn.svm import SVC

from svm_playground.arrays import LongDouble
from svm_playground.deadline import Deadline
from svm_playground.kernels.spaces import FEATURE_MAPS, KERNELS, Kernel, SpaceChoice
from svm_playground.models.problem import Problem
from svm_playground.models.solve import solve
from svm_playground.solver.protocols import Features, KernelFunction
from tests.support.scenes import drawn_scene, moons
from tests.support.solving import ask, solved


@dataclass(frozen=True)
class Power(KernelFunction):
    """Of low rank, and with a diagonal that is far from 1."""

    degree: int
    constant: float

    def gram(self, left, right):
        return (3 * left @ right.T + self.constant) ** self.degree

    def diagonal(self, points):
        return (3 * (points**2).sum(axis=1) + self.constant) ** self.degree


@dataclass(frozen=True)
class ScaledRbf(KernelFunction):
    height: float

    def gram(self, left, right):
        return self.height * np.exp(-((left[:, None] - right) ** 2).sum(axis=2))

    def diagonal(self, points):
        return np.full(len(points), self.height, points.dtype)


class Waves(Features):
    def lift(self, points):
        x1, x2 = points.astype(LongDouble).T
        return np.column_stack([np.sin(2 * x1), np.exp(-(x2**2)), x2])


@pytest.fixture
def register(monkeypatch):
    def register_as_kernel(space):
        monkeypatch.setitem(KERNELS, "own", Kernel("Own", "dot", lambda *_: space))
        return {"kernel": "own"}

    return register_as_kernel


def problem_of(scene, space, cost):
    return Problem(np.array(scene["points"]), space, np.array(scene["labels"], float), cost)


def answer_to(problem, hint=None):
    return solve(problem, hint, Deadline.after(120)).answer


@pytest.mark.parametrize("seed", range(48))
def test_a_kernel_known_only_by_its_gram_matrix_agrees_with_its_features(register, seed):
    degree, constant = [(1, 0), (2, 0), (2, 5)][seed % 3]
    scene = drawn_scene(seed, kernel="poly", gamma=3, degree=degree, coef0=constant)
    scene["mode"] = ["soft", "hard"][seed // 24]
    # So that points drawn on a line are exactly on it, and the status does not depend on their rounding.
    across, up = np.array(scene["points"]).T
    off_line, across = up - across / 4, np.round(across * 2**20) / 2**20
    scene["points"] = np.column_stack([across, np.round(off_line * 2**20) / 2**20 + across / 4]).tolist()
    expected, reply = solved(scene), solved(scene | register(Power(degree, constant)))
    if expected["status"] == "not_separable" and not expected["witness"]["contradiction"]:
        # Rounded entries cannot show that a kernel's rank is low. A formula can, even an unrecognised one.
        assert reply["status"] == "inexact"
        formula = f"(3*dot + {constant})^{degree} + 0*sin(dot)"
        reply = solved(scene | {"kernel": "linear", "kernel_formula": formula})
    assert reply["status"] == expected["status"] != "inexact"
    assert reply["decision"] == (expected["decision"] and pytest.approx(expected["decision"], abs=1e-5))


@pytest.mark.parametrize("height", [1e-9, 1e9])
@pytest.mark.parametrize("count", [60, pytest.param(1700, marks=pytest.mark.slow)])
def test_scaling_a_kernel_only_scales_the_cost(register, height, count):
    expected = solved(moons(count, kernel="rbf", gamma=1, C=10))
    reply = solved(moons(count, C=10 / height) | register(ScaledRbf(height)))
    assert (reply["status"], reply["support_vectors"]) == ("optimal", expected["support_vectors"])
    assert reply["decision"] == pytest.approx(expected["decision"], abs=1e-6)


def test_an_ill_conditioned_kernel_of_full_rank_gets_no_witness(register):
    scene = {"points": [[step / 50, 0] for step in range(14)], "labels": [1, -1] * 7, "mode": "hard"}
    assert solved(scene | register(ScaledRbf(1)))["status"] == "inexact"


@pytest.mark.parametrize("route", ["solve", "fit", "bounds", "shatter"])
def test_pictures_and_theory_need_only_the_required_methods(register, route):
    scene, view = moons(30), {"view": {"x1": [-2, 2], "x2": [-2, 2]}}
    body, read = {
        "solve": (scene | {"view": view["view"] | {"surface": True}}, lambda reply: reply["surface"]),
        "fit": (scene | view | {"loss": "logistic"}, lambda reply: reply["decision"]),
        "bounds": (
            scene | {"dataset": {"name": "moons"}},
            lambda reply: [reply["bounds"]["capacity"]["radius_l2"], *list(reply["rademacher"].values())[1:]],
        ),
        "shatter": ({"points": scene["points"][:7]} | view, lambda reply: reply["separable"]),
    }[route]
    expected = ask(route, body | {"kernel": "poly", "gamma": 3, "degree": 2, "coef0": 5})
    np.testing.assert_allclose(
        read(ask(route, body | register(Power(2, 5)))), read(expected), rtol=1e-5, atol=1e-5
    )


def test_features_need_not_be_polynomials(register):
    scene = moons(60) | register(Waves())
    reply = solved(scene | {"view": {"x1": [-2, 2], "x2": [-2, 2]}})
    peer = SVC(kernel="linear", tol=1e-9).fit(Waves().lift(np.array(scene["points"])), scene["labels"])
    assert (reply["status"], reply["polynomial"]) == ("optimal", None)
    assert reply["w"] == pytest.approx(peer.coef_[0], abs=1e-4)
    boundary = Waves().lift(np.concatenate(reply["contours"]["boundary"]))
    assert np.abs(boundary @ reply["w"] + reply["b"]).max() < 0.01
    assert solved(scene | {"mode": "hard"})["status"] == "not_separable"
    assert ask("bounds", scene)["bounds"]["capacity"]["vc_dimension"] == 4


@pytest.mark.parametrize("seed", range(8))
@pytest.mark.parametrize("model", [{"kernel": "linear"}, {"kernel": "rbf", "gamma": 2}], ids=str)
def test_each_point_may_have_its_own_bound(model, seed):
    weights = 10 ** np.random.default_rng(seed).uniform(-1.5, 1.5, 80)
    problem = problem_of(moons(80, seed), SpaceChoice(**model).build(np.eye(2)), 0.7)
    problem = replace(problem, given_weights=weights)
    solution = answer_to(problem)
    peer = SVC(C=0.7, tol=1e-9, **model).fit(problem.points, problem.signs, sample_weight=weights)
    assert solution.status == "optimal"
    assert solution.decision == pytest.approx(peer.decision_function(problem.points), abs=2e-3)
    assert solution.alphas[solution.slacks > 0].tolist() == (0.7 * weights[solution.slacks > 0]).tolist()
    warm = solve(replace(problem, cost=0.9), solution.alphas, Deadline.after(120))
    assert (warm.warm, warm.answer.status) == (True, "optimal")


def test_weights_do_not_touch_a_hard_margin():
    problem = problem_of({"points": [[1, 1], [2, 3]], "labels": [-1, 1]}, FEATURE_MAPS["identity"], inf)
    assert answer_to(replace(problem, given_weights=np.array([0.01, 5]))).alphas == pytest.approx([0.4, 0.4])
