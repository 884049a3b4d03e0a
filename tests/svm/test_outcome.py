"""What a solve reports: why it stopped, and whether it was warm-started."""

import numpy as np

from svm_playground.deadline import Deadline
from svm_playground.kernels.spaces import FEATURE_MAPS
from svm_playground.models.problem import Problem
from svm_playground.models.solve import solve
from svm_playground.solver.search import Stop
from tests.support.scenes import noise

SCENE = noise(1500)
PROBLEM = Problem(np.array(SCENE["points"]), FEATURE_MAPS["identity"], np.array(SCENE["labels"], float), 1.0)


def test_running_out_of_time_is_reported_and_a_proof_is_not_mistaken_for_it():
    late, proved = (solve(PROBLEM, None, Deadline.after(seconds)) for seconds in (-1, 120))
    assert (late.stop, late.answer.timed_out) == (Stop.TIME, True)
    assert (proved.stop, proved.answer.timed_out) == (Stop.PROVED, False)


def test_only_a_hint_that_led_to_the_answer_counts_as_warm():
    from_useless = solve(PROBLEM, np.eye(1500)[0], Deadline.after(120))
    from_answer = solve(PROBLEM, from_useless.answer.alphas, Deadline.after(120))
    assert (from_useless.stop, from_useless.warm, from_answer.warm) == (Stop.PROVED, False, True)
