import hashlib
import json
import re
from collections import Counter
from fractions import Fraction

import numpy as np
import pytest

from svm_playground.course.homework.kinds import KINDS, exercise_for
from tests.support.homework import right_answer, spelt
from tests.support.proof import assert_proved
from tests.support.server import ROOT
from tests.support.solving import ask

CLASSIFYING = [kind for kind in KINDS if kind != "tube"]
FACTORS = {("half", "C"): lambda _: 1, ("whole", "C"): lambda _: 2}
FACTORS |= {(norm, "lambda"): lambda cost: 1 / cost for norm in ("half", "whole")}


def is_simple(number):
    return abs(Fraction(number).limit_denominator(12) - Fraction(number)) < 1e-7


@pytest.mark.slow
@pytest.mark.parametrize("kind", CLASSIFYING)
def test_a_class_of_300_gets_distinct_problems_of_like_difficulty(kind):
    problems = [exercise_for(kind, f"s{number}", "week 1").as_request() for number in range(300)]
    assert (
        len({frozenset(zip(map(tuple, each["points"]), each["labels"], strict=True)) for each in problems})
        == 300
    )
    answers = Counter()
    for problem in problems:
        solved, asked = ask("solve", problem), KINDS[kind].parts
        assert len({tuple(point) for point in problem["points"]}) == 7
        assert all(type(part) is int and abs(part) <= 5 for point in problem["points"] for part in point)
        assert (solved["status"], len(solved["standings"]["free"])) == ("optimal", 3)
        numbers = [solved[name] for name in ("w", "b", "alphas", "slacks", "objective") if name in asked]
        assert all(map(is_simple, np.hstack(numbers).tolist()))
        answers[str(np.sort(np.hstack(numbers)).round(6) + 0)] += 1
    assert max(answers.values()) < 60, "a neighbour's numbers are rarely one's own, in any order"


@pytest.mark.parametrize(("norm", "cost"), FACTORS)
@pytest.mark.parametrize("kind", CLASSIFYING)
def test_the_worked_solution_has_the_solvers_answer_in_each_convention(kind, norm, cost):
    for student in "abc":
        convention = {"convention": {"norm": norm, "cost": cost}}
        posed = ask("problems", {"kind": kind, "student": student, "solution": True} | convention)
        problem = posed["problem"]
        assert_proved(problem, solved := ask("solve", problem))
        factor = FACTORS[norm, cost if "C" in problem else "C"](problem.get("C"))
        text = " ".join(posed["solution"]).replace("−", "-").translate(str.maketrans("₁₂₃₄₅₆₇", "1234567"))
        written = dict(re.findall(r"(?:for|gives|all,|,) α(\d) = ([\d/]+)", text))
        true = {str(at + 1): factor * solved["alphas"][at] for at in solved["support_vectors"]}
        assert {at: float(Fraction(alpha)) for at, alpha in written.items()} == pytest.approx(true)
        assert kind == "soft_linear" or f"b = {spelt(solved['b'])}" in text
        assert ask("check", problem | convention | {"answer": right_answer(posed, factor)})["correct"]


@pytest.mark.parametrize(("norm", "cost"), FACTORS)
def test_the_stated_objective_has_the_stated_minimum(norm, cost):
    body = {
        "kind": "soft_linear",
        "student": "a",
        "solution": True,
        "convention": {"norm": norm, "cost": cost},
    }
    posed = ask("problems", body)
    solved, value = (
        ask("solve", posed["problem"]),
        Fraction(re.match(r"With . = ([\d/]+)", posed["statement"])[1]),
    )
    size, slack = np.dot(solved["w"], solved["w"]) / (2 if norm == "half" else 1), sum(solved["slacks"])
    least = size + value * slack if cost == "C" else value * size + slack
    assert posed["solution"][-1].endswith(f"the objective is {spelt(least)}.")


def test_the_id_and_the_key_choose_the_problem():
    def problem(student, key=""):
        return ask("problems", {"kind": "hard_linear", "student": student, "assignment": key})["problem"]

    assert problem("José Ng") == problem(" jose\u0301  ng ")
    assert (
        len({str(problem(*words)) for words in [("a", "b"), ("ab", ""), ("b", "a"), ("", ""), ("🙂", "")]})
        == 5
    )


@pytest.mark.parametrize("kind", CLASSIFYING)
def test_a_kinds_problems_never_change(kind):
    problems = [exercise_for(kind, f"student {number}", "key").as_request() for number in range(20)]
    stored = json.loads((ROOT / "tests/released/problems.json").read_bytes())
    assert hashlib.sha256(json.dumps(problems, sort_keys=True).encode()).hexdigest() == stored[kind]


@pytest.mark.parametrize("kind", KINDS)
def test_nothing_of_the_solution_comes_unasked(kind):
    posed = ask("problems", {"kind": kind, "student": "a"})
    assert (posed["solution"], re.findall("boundary|margin|picked", posed["diagram"])) == (None, [])
