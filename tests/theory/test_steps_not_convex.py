"""SMO where the problem is not convex, against libsvm; and the numbers that come with every iterate."""

import numpy as np
import pytest
from sklearn.svm import SVC

from svm_playground.api.operations.trace import TraceReply
from tests.support.solving import ask

SIGMOID = {"kernel_formula": "tanh(gamma*dot - 1)", "gamma": 1, "C": 1, "allow_indefinite": True}


def sample(name):
    generated = ask("generate", {"name": name})
    return {key: generated[key] for key in ("points", "labels")}


# On xor and checkerboard, the most violating pairs would stop elsewhere.
@pytest.mark.parametrize(
    "name", ["gap", "overlap", "circle", "xor", "moons", "spirals", "outlier", "off_centre", "checkerboard"]
)
def test_smo_stops_where_libsvm_does(name):
    scene = sample(name)
    reply = ask("trace", scene | SIGMOID | {"steps": 1000})
    TraceReply.model_validate(reply)
    assert (reply["ended"], reply["optimum"]["status"]) == ("converged", "not_a_kernel")
    assert "no optimum" in reply["message"]
    theirs = SVC(kernel="sigmoid", gamma=1, coef0=-1, C=1, tol=1e-7).fit(scene["points"], scene["labels"])
    stop = reply["steps"][-1]
    assert stop["decision"] == pytest.approx(theirs.decision_function(scene["points"]), abs=1e-3)
    betas = np.multiply(stop["alphas"], scene["labels"])
    gram = np.tanh(np.inner(scene["points"], scene["points"]) - 1)
    assert stop["dual"] == pytest.approx(sum(stop["alphas"]) - betas @ gram @ betas / 2)
    assert (stop["primal"], stop["norm"]) == (None, None)


def test_a_trace_that_does_not_reach_its_stop_says_so():
    assert "has not reached its stop" in ask("trace", sample("moons") | SIGMOID | {"steps": 3})["message"]
    assert "cannot stop" in ask("trace", sample("moons") | SIGMOID | {"mode": "hard"})["message"]


@pytest.mark.parametrize("method", ["smo", "subgradient", "perceptron"])
def test_an_iterate_has_its_own_scores(method):
    scene = sample("overlap") | {"sample_weight": [0] + [1] * 59}
    for step in ask("trace", scene | {"method": method, "steps": 10})["steps"]:
        assert step["decision"][1:] == pytest.approx(np.dot(scene["points"][1:], step["w"]) + step["b"])
        assert step["norm"] == pytest.approx(np.hypot(*step["w"]))
