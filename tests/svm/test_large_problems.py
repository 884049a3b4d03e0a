import itertools
import tracemalloc

import numpy as np
import pytest

from svm_playground import deadline
from tests.support.scenes import moons, noise
from tests.support.solving import proved, solved

pytestmark = pytest.mark.slow


@pytest.mark.parametrize(
    "scene",
    [
        moons(10_000, C=1000),
        moons(2000, kernel="poly", coef0=1, C=100),
        moons(1800, kernel="rbf", gamma=1, C=100),
        moons(500, kernel="rbf", gamma=30),
        moons(2100, kernel="rbf", gamma=25),
        noise(1600, kernel="rbf", gamma=3000),
        noise(3000),
    ],
    ids=["line", "cubic", "low rank", "dense", "working sets", "banded", "w is 0"],
)
@pytest.mark.slow
def test_each_form_of_the_gram_matrix_ends_in_a_proof(scene):
    assert proved(scene)["status"] == "optimal"


@pytest.mark.parametrize(
    "model", [{}, {"kernel": "poly", "coef0": 1}, {"kernel": "rbf", "gamma": 1}], ids=str
)
@pytest.mark.slow
def test_ten_thousand_points_never_form_a_full_matrix(model):
    scene = moons(10_000, **model)
    tracemalloc.start()
    try:
        assert solved(scene)["status"] == "optimal"
        _, peak = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert peak < 8 * 10_000**2 / 10


@pytest.mark.parametrize("readings", [1, 10, 25])
@pytest.mark.parametrize("count", [400, 3000])
def test_a_deadline_gives_the_best_answer_so_far_with_its_true_certificate(monkeypatch, count, readings):
    # A clock that ticks once a reading makes the deadline fall at the same step on any machine.
    monkeypatch.setattr(deadline, "perf_counter", itertools.count().__next__)
    scene = noise(count, kernel="rbf", gamma=40, C=100)
    reply = solved(scene, readings)
    assert (reply["status"], reply["solver"]["stop"]) == ("inexact", "time")
    assert reply["message"].startswith("Time ran out")
    assert reply["solver"]["iterations"] <= 2 * readings
    margins, alphas = np.multiply(scene["labels"], reply["decision"]), np.array(reply["alphas"])
    worst = max(np.max(margins[alphas > 0] - 1, initial=0), np.max(1 - margins[alphas < 100]))
    assert reply["certificate"]["kkt"] == pytest.approx(worst)
