"""The kind `tube`, against scikit-learn, and the marking of any regression."""

import csv
import hashlib
import json
import re
from collections import Counter
from fractions import Fraction

import numpy as np
import pytest
from sklearn.svm import SVR

from svm_playground.commands.main import main
from svm_playground.course.homework.kinds import exercise_for
from svm_playground.errors import InputError
from tests.support.homework import right_tube, spelt
from tests.support.solving import ask

# f = x/2, with y − f = −1, 3, 0, −2 and 1.
PROBLEM = {"points": [[-4], [-2], [0], [2], [4]], "targets": [-3, 2, 0, -1, 3], "epsilon": 1, "C": 1}
SLACKS, BETAS = [0, 2, 0, 1, 0], ["-9/16", 1, 0, -1, "9/16"]


def by_scikit_learn(problem):
    svr = SVR(kernel="linear", C=problem["C"], epsilon=problem["epsilon"], tol=1e-9)
    errors = problem["targets"] - svr.fit(problem["points"], problem["targets"]).predict(problem["points"])
    betas = np.zeros(len(errors))
    betas[svr.support_] = svr.dual_coef_[0]
    return svr.coef_.item(), svr.intercept_.item(), betas, np.abs(errors) - problem["epsilon"]


def slip(problem=PROBLEM, **answer):
    (part,) = ask("check", problem | {"answer": answer})["parts"].values()
    assert part["verdict"] in ("right", "wrong")
    return part["slip"]


@pytest.mark.slow
def test_a_class_of_300_gets_distinct_problems_with_scikit_learns_answers():
    exercises = [exercise_for("tube", f"s{number}", "week 1") for number in range(300)]
    assert len({tuple(each.points) for each in exercises}) == 300
    answers = Counter()
    for each in exercises:
        w, b, betas, excess = by_scikit_learn(each.as_request())
        own = [each.coefficients.get(point, 0) for point in each.points]
        assert [w, b, *betas] == pytest.approx([each.w, each.b, *own], abs=1e-5)
        assert Counter(np.sign(excess.round(4))) == {-1: 3, 0: 2, 1: 2}
        assert len({x for x, _ in each.points}) == 7
        assert np.abs(each.points).max() <= 5
        assert max(Fraction(number).denominator for number in [*own, each.objective]) <= 12
        answers[*own, each.objective] += 1
    assert max(answers.values()) <= 3


@pytest.mark.parametrize("cost", ["C", "lambda"])
@pytest.mark.parametrize("norm", ["half", "whole"])
def test_the_statement_the_solution_and_the_marking_agree_with_scikit_learn(norm, cost):
    for student in "abcde":
        convention = {"convention": {"norm": norm, "cost": cost}}
        posed = ask("problems", {"kind": "tube", "student": student, "solution": True} | convention)
        problem, text = posed["problem"], " ".join(posed["solution"]).replace("−", "-")
        w, b, betas, excess = by_scikit_learn(problem)
        assert f"w = {spelt(w)} and b = {spelt(b)}." in posed["statement"].replace("−", "-")
        value = float(Fraction(re.search(r"[Cλ] = ([\d/]+)", posed["statement"])[1]))
        size, slack = w**2 / (2 if norm == "half" else 1), np.maximum(excess, 0)
        least = size + value * slack.sum() if cost == "C" else value * size + slack.sum()
        assert text.endswith(f"the objective is {spelt(least)}.")
        betas *= (value if cost == "C" else 1) / problem["C"]
        written = dict(re.findall(r"(?:so|So|and) β(.) = (-?[\d/]+)", text))
        assert [written[index] for index in "₁₂₃₄₅₆₇"] == list(map(spelt, betas))
        roles = np.array(["inside_tube", "on_tube", "outside_tube"])[np.sign(excess.round(4)).astype(int) + 1]
        answer = {"slacks": list(map(spelt, slack)), "coefficients": list(map(spelt, betas))}
        answer |= {"objective": spelt(least), "roles": roles.tolist()}
        assert ask("check", problem | convention | {"answer": answer})["correct"]
        assert posed["diagram"].count("picked") == 4


def test_the_problems_never_change():
    problems = [exercise_for("tube", f"student {number}", "key").as_request() for number in range(20)]
    assert (
        hashlib.sha256(json.dumps(problems, sort_keys=True).encode()).hexdigest()[:16] == "e9cb77d37b7314e6"
    )


@pytest.mark.parametrize(
    ("part", "given", "expected"),
    [
        ("slacks", SLACKS, None),
        ("slacks", [0, 2, 0, -1, 0], "negative"),
        ("slacks", [1, 3, 0, 2, 1], "from_the_line"),
        ("slacks", [0, 3, 0, 2, 0], "from_the_line"),
        ("slacks", [0.5, 2.5, 0, 1.5, 0.5], "width"),
        ("slacks", [0, 1.79, 0, 0.894, 0], "distance"),
        ("slacks", [0, 2, 0, 0, 0], "not_optimal"),
        ("roles", ["on_tube", "outside_tube", "inside_tube", "outside_tube", "on_tube"], None),
        ("roles", ["inside_tube", "outside_tube", "inside_tube", "outside_tube", None], "not_optimal"),
        ("coefficients", BETAS, None),
        ("coefficients", [-0.563, 1, "", -1, 0.562], None),
        ("coefficients", [-0.56, 1, 0, -1, 0.56], "rounded"),
        ("coefficients", ["9/16", 1, 0, 1, "9/16"], "sign"),
        ("coefficients", ["9/16", -1, 0, 1, "-9/16"], "sign"),
        ("coefficients", ["-9/8", 2, 0, -2, "9/8"], "scale"),
        ("coefficients", [-0.5, 1, 0.25, -1, 0.25], "slackness"),
        ("coefficients", [-0.5, 2, 0, -1, 0.5], "limit"),
        ("coefficients", [-0.5, 0.5, 0, -0.5, 0.5], "bounded"),
        ("coefficients", [-0.5, 1, 0, -1, 0.25], "balance"),
        ("coefficients", [-0.25, 1, 0, -1, 0.25], "not_optimal"),
        ("objective", "25/8", None),
        ("objective", "25/4", "convention"),
        ("objective", 3, "not_optimal"),
    ],
)
def test_each_slip_is_named(part, given, expected):
    assert slip(**{part: given}) == expected


def test_a_hint_names_a_point_by_its_x_and_y():
    reply = ask("check", PROBLEM | {"answer": {"slacks": [0, 2, 0, 0, 0]}})
    assert "the point at (2, −1)" in reply["parts"]["slacks"]["hint"]


def test_any_optimal_b_and_any_optimal_coefficients_are_right():
    # w = 0, and b may be anything from 1 to 3.
    stacked = {"points": [[1], [1]], "targets": [0, 4], "epsilon": 1}
    assert [slip(stacked, slacks=each) for each in ([0, 2], [0.5, 1.5], [2, 0])] == [None] * 3
    assert slip(stacked, slacks=[1, 2]) == "not_optimal"
    assert slip(stacked, roles=["on_tube", "outside_tube"]) is None
    assert slip(stacked, roles=["on_tube", "on_tube"]) == "not_optimal"
    twins = {"points": [[0], [2], [2]], "targets": [0, 4, 4], "epsilon": 1, "C": 10}
    assert [slip(twins, coefficients=[-0.5, part, 0.5 - part]) for part in (0, 0.125, 0.5)] == [None] * 3
    assert slip(twins, coefficients=[-0.5, 1, -0.5]) == "not_optimal"
    held = twins | {"epsilon": 2}
    assert (slip(held, coefficients=[0, 0, 0]), slip(held, coefficients=[-1, 1, 0])) == (None, "not_optimal")


def test_a_kernels_answer_is_marked_too():
    problem = PROBLEM | {"kernel": "rbf", "gamma": 0.1, "epsilon": 0.5, "C": 3}
    solved = ask("regress", problem)
    answer = {name: solved[name] for name in ("slacks", "roles", "coefficients", "objective")}
    assert ask("check", problem | {"answer": answer})["correct"]


@pytest.mark.parametrize(
    ("change", "field"),
    [
        ({"nu": 0.5, "epsilon": None}, "nu"),
        ({"standardize_target": True}, "standardize_target"),
        ({"answer": {"slacks": [0, 1]}}, "answer.slacks"),
        ({"answer": {"margin": 1}}, "answer.margin"),
    ],
)
def test_what_cannot_be_marked_is_refused_by_name(change, field):
    with pytest.raises(InputError) as refusal:
        ask("check", PROBLEM | {"answer": {"slacks": SLACKS}} | change)
    assert refusal.value.field == field


def test_it_is_printed_and_graded(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "hw.md").write_text('+++\ntitle = "t"\nproblems = ["tube"]\nnorm = "whole"\n+++\nText.')
    (tmp_path / "class.txt").write_text("ada\n")
    problem = exercise_for("tube", "ada", "hw").as_request()
    assert main(["sheets", "hw.md", "class.txt"]) == 0
    cells = "".join(f"<td>{y}</td>" for y in problem["targets"]).replace("-", "−")
    assert f"<th>y</th>{cells}" in (tmp_path / "hw-sheets.html").read_text("utf-8")

    answer = right_tube(problem, 2) | {"objective": ["0"]}
    lines = ["svm-playground answers 1", "assignment: hw", "student: ada", "problem 1 (tube): hw"]
    lines += [f"{name}: {'; '.join(entries)}" for name, entries in answer.items()]
    (tmp_path / "ada.txt").write_text("\n".join([*lines, "end"]))
    assert main(["grade", "hw.md", "ada.txt"]) == 0
    (row,) = csv.DictReader((tmp_path / "hw-marks.csv").read_text("utf-8-sig").splitlines())
    assert (row["status"], row["total"], row["1 objective"]) == ("marked", "3", "0")
