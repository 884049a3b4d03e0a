import re

import numpy as np
import pytest

from svm_playground.course.homework.number_parser import UnreadableError, read_number
from tests.support.scenes import drawn_scene
from tests.support.solving import ask, outcome_of

TWO = {"points": [[1, 1], [2, 3], [0, 0], [5, 5]], "labels": [-1, 1, -1, 1], "mode": "hard"}
"""w = (2/5, 4/5), b = −11/5, and α = (2/5, 2/5, 0, 0)"""
SQUARE = {"points": [[0, 0], [0, 1], [2, 0], [2, 1]], "labels": [-1, -1, 1, 1], "mode": "hard"}
"""α = (t, ½ − t, t, ½ − t)"""
LOOSE = {"points": [[0, 0], [2, 0]], "labels": [-1, 1], "C": 0.25}
"""w = (½, 0), and any b from −1 to 0"""
FAR = SQUARE | {"points": (np.array(SQUARE["points"]) + 1000).tolist()}
XOR = {"points": [[1, 1], [-1, -1], [1, -1], [-1, 1]], "labels": [1, 1, -1, -1], "mode": "hard"}
XOR |= {"kernel": "poly", "degree": 2, "gamma": 1, "coef0": 1}


@pytest.mark.parametrize(
    ("text", "value"),
    [
        *(
            (text, 0.5**0.5)
            for text in ("sqrt(2)/2", "√2/2", "1/√2", "sqrt2/2", r"$\frac{1}{\sqrt{2}}$", "2^(-1/2)")
        ),
        *((text, -1.5) for text in ("−3/2", " -1,5 ", "-1 1/2", "-1½", "3/-2", "-15e-1")),
        *[("3√2/4", 18**0.5 / 4), ("0,707", 0.707), (".5", 0.5), ("+2", 2), ("007", 7)],
    ],
)
def test_numbers_as_students_type_them(text, value):
    assert read_number(text) == pytest.approx(value)


@pytest.mark.parametrize(
    "text", ["", "x1", "1/0", "sqrt(-1)", "1,250", "2 3", "0.(3)", "1e308", "9^9^9", "(1", "__import__('os')"]
)
def test_what_is_no_number(text):
    with pytest.raises(UnreadableError):
        read_number(text)


@pytest.mark.parametrize(
    ("problem", "answer"),
    [
        (
            TWO,
            {"w": ["2/5", 0.8], "b": "-11/5", "margin": "sqrt(5)/2", "objective": 0.4, "removable": [2, 3]},
        ),
        (TWO, {"margin": 1.12, "alphas": [0.4, "2/5", "", 0], "support_vectors": [1, 0]}),
        (TWO | {"convention": {"norm": "whole"}}, {"alphas": [0.8, 0.8, 0, 0], "objective": 0.8}),
        *((each, {"alphas": [t, 0.5 - t] * 2}) for t in (0, 0.1, 0.5) for each in (SQUARE, FAR)),
        (SQUARE, {"alphas": [0.167, 0.333, 0.167, 0.333], "removable": [0, 1, 2, 3]}),
        *((SQUARE, {"support_vectors": picked}) for picked in ([0, 2], [1, 3], [0, 1, 2, 3])),
        *((LOOSE, {"b": b, "slacks": [1 + b, -b]}) for b in (-1, -0.3, 0)),
        (LOOSE, {"slacks": ["1/3", 0.667], "roles": ["inside_margin"] * 2}),
        (LOOSE | {"convention": {"cost": "lambda"}}, {"alphas": [1, 1], "objective": 1.5}),
        (
            {"points": [[1, 0], [-1, 0]], "labels": [1, -1], "mode": "hard", "bias": False},
            {"removable": [0, 1]},
        ),
        (
            XOR | {"kernel": "linear", "mode": "soft"},
            {"roles": ["inside_margin"] * 2 + ["misclassified"] * 2},
        ),
        (XOR, {"alphas": ["1/8"] * 4, "b": 0, "margin": "√2"}),
    ],
)
def test_every_optimal_answer_is_right(problem, answer):
    reply = ask("check", problem | {"answer": answer})
    assert (reply["correct"], list(reply["parts"].values())) == (
        True,
        [{"correct": True, "verdict": "right", "slip": None, "hint": ""}] * len(answer),
    )


@pytest.mark.parametrize(
    ("problem", "answer", "slips"),
    [
        (TWO, {"w": [2, 4], "b": -11, "margin": "1/sqrt(20)"}, ["scale", "scale", "follows"]),
        (TWO, {"w": [-0.4, -0.8], "b": 2.2, "margin": 2.24}, ["sign", "sign", "width"]),
        (TWO, {"w": [0.8, -0.4], "margin": 0.894}, ["along", "norm"]),
        (TWO, {"w": [0, 0.7], "b": -1.5}, ["constraint", "constraint"]),
        (TWO, {"w": [0, 1], "b": -2}, ["not_optimal", "not_optimal"]),
        (TWO, {"w": [0.404, 0.8], "margin": 1.1}, ["rounded", "rounded"]),
        (TWO, {"alphas": [0.4, 0.5, 0, 0], "support_vectors": [0]}, ["balance", "missing"]),
        (TWO, {"alphas": [-0.4, 0.4, 0, 0], "support_vectors": [0, 1, 2]}, ["negative", "extra"]),
        (
            TWO,
            {"objective": 0.8, "alphas": [0.8, 0.8, 0, 0], "removable": [2]},
            ["convention", "scale", "missing"],
        ),
        (TWO, {"alphas": [0.2, 0.4, 0.2, 0], "removable": [0, 2, 3]}, ["slackness", "extra"]),
        *(
            (each, {"alphas": [0.5, 0, 0, 0.5], "support_vectors": [0, 3]}, ["not_optimal", "missing"])
            for each in (SQUARE, FAR)
        ),
        (LOOSE, {"b": -1.1, "slacks": [0.5, 0.7]}, ["not_optimal", "not_optimal"]),
        (LOOSE, {"b": -0.3, "slacks": [0.5, 0.5]}, [None, "not_optimal"]),
        (LOOSE, {"roles": ["outside", None]}, ["not_optimal"]),
    ],
)
def test_a_hint_names_the_slip_and_no_number_of_the_answer(problem, answer, slips):
    reply = ask("check", problem | {"answer": answer})
    assert (reply["correct"], [part["slip"] for part in reply["parts"].values()]) == (False, slips)
    for part in reply["parts"].values():
        assert not re.search(r"[2-9]", re.sub(r"point at \(.*?\)", "", part["hint"]))


@pytest.mark.parametrize("seed", range(40))
def test_the_solvers_answer_to_three_figures_is_right_and_two_percent_off_is_not(seed):
    scene = drawn_scene(seed, mode="soft")
    solved = ask("solve", scene)
    names = [
        name for name in ("w", "b", "margin", "objective", "alphas", "slacks") if solved[name] is not None
    ]
    for factor in (1, 1.02):
        answer = {
            name: np.vectorize(lambda x: float(f"{x:.3g}"))(factor * np.array(solved[name])) for name in names
        }
        parts = ask("check", scene | {"answer": {name: each.tolist() for name, each in answer.items()}})[
            "parts"
        ]
        judged = names if factor == 1 else ["objective", "alphas"]
        assert [parts[name]["correct"] for name in judged] == [factor == 1] * len(judged)


def test_what_cannot_be_judged_says_why():
    parts = ask("check", TWO | {"answer": {"b": "two", "margin": 1.12}})["parts"]
    assert [part["verdict"] for part in parts.values()] == ["unreadable", "right"]
    reply = ask("check", {**XOR, "kernel": "linear", "answer": {"b": 0}})
    assert (reply["status"], reply["correct"], reply["parts"]["b"]["verdict"]) == (
        "not_separable",
        False,
        "unjudged",
    )


@pytest.mark.parametrize(
    ("problem", "answer", "field"),
    [
        (TWO, {}, "answer"),
        (TWO, {"w": [1]}, "answer.w"),
        (XOR, {"w": [1, 1]}, "answer.w"),
        (TWO, {"alphas": [1]}, "answer.alphas"),
        (TWO, {"support_vectors": [4]}, "answer.support_vectors"),
        (TWO, {"b": True}, "answer.b"),
    ],
)
def test_an_answer_of_the_wrong_shape_is_refused(problem, answer, field):
    assert outcome_of("check", problem | {"answer": answer})["field"] == field


@pytest.mark.parametrize(
    ("text", "value"),
    [
        *((text, 1.5) for text in (r"1\frac{1}{2}", r"$1\,\tfrac12$", r"1 \dfrac{1}{2}", "1 (1/2)")),
        *[(r"-1\frac{1}{2}", -1.5), ("2⅕", 2.2), ("1½ + 1", 2.5), ("√(2¼)", 1.5), ("3 - 1 1/2", 1.5)],
        *[(r"2\frac{\sqrt{4}}{8}", 0.5), (r"\sqrt4\frac{1}{2}", 1), (r"\frac{1}{\sqrt{\frac{1}{4}}}", 2)],
        *[(r"\frac{1\frac{1}{2}}{3}", 0.5), (r"0.5\frac{1}{2}", 0.25), ("2(1/2)", 1)],
    ],
)
def test_a_mixed_number_is_a_sum_wherever_it_stands(text, value):
    assert read_number(text) == pytest.approx(value)


@pytest.mark.parametrize("text", [r"2\frac{3}{2}", "1/2√2", "1+" * 100 + "1"])
def test_what_has_two_readings_or_is_too_long_is_not_guessed(text):
    with pytest.raises(UnreadableError):
        read_number(text)


@pytest.mark.parametrize(
    ("b", "right", "wrong"),
    [
        (-1001, [-1001, "-1.00e3"], [-1004, -1002, "-1001.6", "-3007/3"]),
        (-92 / 9, ["-10.2", "-10.22", "-92/9"], ["-41/4", "-10.24"]),
        (-7 / 6, ["-1.17", "-1.166", "-1.167"], ["-1.169"]),
        (-(0.5**0.5), ["-0.707", "-0.70721", "-1/1.414"], ["-0.7076"]),
    ],
)
def test_figures_beyond_the_third_must_be_right_too(b, right, wrong):
    problem = {"points": [[-b - 1, 0], [-b + 1, 0]], "labels": [-1, 1], "mode": "hard"}
    passed = [each for each in right + wrong if ask("check", problem | {"answer": {"b": each}})["correct"]]
    assert passed == right


@pytest.mark.parametrize(("width", "place"), [(1, "(−5)"), (3, "(−5, 0, 0)"), (9, "(−5, 0, 0, 0, 0, 0, …)")])
def test_a_hint_names_a_point_with_any_number_of_features(width, place):
    points = [[first, *[0] * (width - 1)] for first in (-5, -1, 1)]
    request = {"points": points, "labels": [-1, -1, 1], "answer": {"slacks": [3, 0, 0]}}
    assert f"point at {place}" in str(ask("check", request)["parts"])
