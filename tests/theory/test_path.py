import numpy as np
import pytest

from svm_playground.api.operations.path import PathRequest, path_over_cost
from svm_playground.deadline import Deadline
from tests.support.scenes import moons
from tests.support.solving import ask


@pytest.mark.parametrize(
    "space", [{}, {"feature_map": "product", "bias": False}, {"kernel": "rbf", "gamma": 2}]
)
def test_each_step_is_the_answer_of_a_cold_solve(client, space):
    scene = moons(80) | space
    reply = client.post("/api/v1/path", json=scene | {"seed": 3}).json()
    steps = reply["steps"]
    assert (reply["status"], reply["test_method"], len(steps)) == ("optimal", "split", 36)
    assert sum(step["warm"] for step in steps) >= 30
    assert (np.diff([step["margin"] for step in steps]) <= 1e-9).all()
    for step in steps[::7]:
        cold = client.post("/api/v1/solve", json=scene | {"C": step["C"]}).json()
        assert step["margin"] == pytest.approx(cold["margin"], rel=1e-5)
        assert step["norm_term"] + step["slack_term"] == pytest.approx(cold["objective"], rel=1e-6)
        assert step["support_vector_count"] == len(cold["support_vectors"])
        assert step["training_error"] == cold["roles"].count("misclassified") / 80
        split = client.post("/api/v1/evaluate", json=scene | {"C": step["C"], "seed": 3}).json()
        assert step["test_error"] == split["test"]["error"]


def test_a_generator_gives_fresh_test_points(client):
    scene = moons(40) | {"dataset": {"name": "moons"}}
    (step,) = client.post("/api/v1/path", json=scene | {"costs": [2]}).json()["steps"]
    fresh = client.post(
        "/api/v1/evaluate", json=scene | {"C": 2, "test_method": "fresh", "test_count": 2000}
    ).json()
    assert step["test_error"] == fresh["test"]["error"]


def test_two_points_have_a_path_but_no_test_error(client):
    body = {"points": [[-1, 0], [1, 0]], "labels": [-1, 1], "costs": [1, 0.25]}
    reply = client.post("/api/v1/path", json=body).json()
    assert reply["test_method"] is None
    found = [[step[name] for name in ("C", "margin", "norm_term", "slack_term")] for step in reply["steps"]]
    assert np.array(found) == pytest.approx(np.array([[0.25, 2, 0.125, 0.25], [1, 1, 0.5, 0]]))


def test_when_time_runs_out_the_path_says_so():
    reply = path_over_cost(PathRequest(**moons(40)), Deadline.after(0))
    assert (reply["status"], reply["steps"]) == ("partial", [])


def test_each_alpha_on_the_path_is_that_of_a_solve_even_at_a_tie():
    scene = {"points": [[3, 4], [2, 2], [4, 4], [1, 4], [2, 1], [4, 3], [4, 1]], "labels": [1] * 4 + [-1] * 3}
    for step in ask("path", scene | {"costs": [0.1, 1, 100], "alphas": True})["steps"]:
        assert step["alphas"] == pytest.approx(ask("solve", scene | {"C": step["C"]})["alphas"], abs=1e-8)
