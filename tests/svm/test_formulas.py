"""Reading what people type."""

import re

import numpy as np
import pytest

from svm_playground.errors import InputError
from svm_playground.kernels.formulas.evaluation import Variables, values
from svm_playground.kernels.formulas.expansion import expanded
from svm_playground.kernels.formulas.parser import read_features, read_kernel
from svm_playground.kernels.formulas.spelling import as_code, as_mathml, as_text
from tests.support.solving import ask, outcome_of

A, B = 1.3, -0.7
FEATURES = {
    "x₁²": A * A,
    "x1**2": A * A,
    "2x1": 2 * A,
    "X1": A,
    "x_1 x_{2}": A * B,
    "√2 x₁x₂": 2**0.5 * A * B,
    "√(x1 − x2)": 2**0.5,
    "x1·x2 − 1": A * B - 1,
    "-x1^2": -A * A,
    "2^x1^2": 2 ** (A * A),
    "x1^-2 + x2⁻¹": A**-2 + 1 / B,
    "(x1 + 1)(x2 - 1)": (A + 1) * (B - 1),
    "2|x2| + ||x2| - x1|": 1.4 + 0.6,
    "e^(-x1) + 2e-1": np.exp(-A) + 0.2,
    "SIN(πx1)cos(x2)": np.sin(np.pi * A) * np.cos(B),
    r"\sqrt{x_1} \cdot ln(x)": A**0.5 * np.log(A),
    "x1/2/x2": A / 2 / B,
    "007": 7,
    "max(0, x2) + 2min(x1, 1, x2)": 2 * B,
    "MAX{x1, |x2|}": A,
    "||x||^2": A * A + B * B,
    "‖x‖_2 + 2norm(x)": 3 * np.hypot(A, B),
    "|||x|| - 2|": 2 - np.hypot(A, B),
    "|x|": A,
}
FAULTS = [
    ("x1 +", "+", "missing after"),
    ("x1 * * x2", "*", "missing before"),
    ("(x1 + x2", "(", "never closed"),
    ("x1 + x2)", ")", "never opened"),
    ("x1 + x0", "x0", "not known"),
    ("2 tan(x1)", "tan", "not known"),
    ("x1*z1", "z1", "not known"),
    ("sin x1", "sin", "needs brackets"),
    ("x^2 + y^2", "y", "Write x2"),
    ("max(x1)", "max(x1)", "two values"),
    ("max(x1,)", ")", "missing before"),
    ("max(1, sin(x1, 2))", ",", "with a point"),
    ("max|x1|", "max", "needs brackets"),
    ("norm(x1)", "norm", "whole point"),
    ("‖z‖", "‖z‖", "not known"),
    ("x·x", "x·x", "x1 and x2"),
    ("x[0] + 1", "x[0]", "x1 and x2"),
    ("x1 x x2", "x", "* for times"),
    ("x2/2x1", "x1", "Add brackets"),
    ("e^2x", "x", "Add brackets"),
    ("x1²^3", "²", "Add brackets"),
    ("x 2", "2", "An operator"),
    ("0,5 x1", ",", "with a point"),
    ("x1^1000", "1000", "at most 100"),
    ("9^9^9", "9^9", "at most 100"),
    ("1e999", "1e999", "too large"),
    ("", "", "empty"),
    ("x1.real", ".", "not known"),
    ("__import__('os')", "_", "not known"),
    ("x1+" * 70 + "7", "+x1+x1+x1+7", "at most 200 characters"),
    ("sin(" * 13 + "x1" + ")" * 13, "x1", "levels deep"),
    ("(" * 90 + "x1" + ")" * 90, "(", "levels deep"),
]
PIECES = [
    *"+-*/^()|√²·−.,_ 0129e\\\n\x00٣🙂İ",
    "x1",
    "x2",
    "z1",
    "x",
    "dot",
    "dist",
    "gamma",
    "**",
    "exp(",
    "⁻³",
    "1e308",
]


def value_of(tree):
    return values(tree, Variables(np.array([A, B]), np.array([0.4, 2.0]), 0.6))


@pytest.mark.parametrize("text", FEATURES)
def test_a_feature_reads_as_meant(text):
    assert value_of(*read_features((text,))) == pytest.approx(FEATURES[text])


@pytest.mark.parametrize(
    "spellings",
    [
        ["(1 + dot)^2", "(1 + x·z)²", "(1+<x,z>)**2", "(1 + x^T z)^2", "(1 + x.z)^2"],
        ["exp(-gamma*dist^2)", "exp(−γ‖x − z‖²)", "e^(-Gamma ||x-z||^2)"],
        ["dist", "norm(x - z)", "|z - x|"],
        ["‖x‖‖z‖", "||x||*||z||", "|x||z|", "norm(x) norm(z)"],
    ],
)
def test_a_kernel_may_be_spelt_as_in_a_book(spellings):
    assert len(set(map(read_kernel, spellings))) == 1


@pytest.mark.parametrize(("text", "marked", "excerpt"), FAULTS, ids=lambda each: each[:12])
def test_a_fault_is_refused_with_its_position(text, marked, excerpt):
    reply = outcome_of("formulas", {"features": ["x1", text]})
    assert (reply["field"], text[slice(*reply["place"])]) == ("features[1]", marked)
    assert excerpt in reply["reason"]


@pytest.mark.parametrize("text", ["(1 + x.y)^2", "exp(-||x - y||^2)", "x1*y1", "<x, y>", "x^Ty"])
def test_a_y_in_a_kernel_is_marked_and_z_is_suggested(text):
    reply = outcome_of("formulas", {"kernel_formula": text})
    assert (text[slice(*reply["place"])], reply["fault"][:7]) == ("y", "Write z")


def test_a_formula_is_written_out_again_as_it_was_understood():
    texts = ["2x1^2", "exp(-(x1^2+x2^2))", "sqrt(2)*x1*x2", "1/2*x1", "x1*2 - (x2 - 1)"]
    read = [each["text"] for each in ask("formulas", {"features": texts})["formulas"]]
    assert read == ["2x₁²", "exp(−(x₁² + x₂²))", "√2 x₁x₂", "1/2·x₁", "x₁·2 − (x₂ − 1)"]


def random_formula(rng, depth=3):
    if not depth or rng.random() < 0.2:
        return rng.choice(["x1", "x2", "z1", "dot", "dist", "gamma", "pi", "2", "0.5", "3"])
    form = rng.choice(
        [
            "{}+{}",
            "{}-{}",
            "{}*{}",
            "{}/{}",
            "({})*({})",
            "({})/({})",
            "({})^2",
            "({})^({})",
            "-({})",
            "√({})",
            "|({})|",
            "tanh({})",
            "max({},{})",
            "min({},‖x‖,{})",
        ]
    )
    return form.format(random_formula(rng, depth - 1), random_formula(rng, depth - 1))


@pytest.mark.parametrize("seed", range(4))
def test_any_text_is_refused_with_a_position_or_means_the_same_in_every_spelling(seed):
    rng, counts = np.random.default_rng(seed), {"read": 0, "refused": 0}
    names = {
        name: Variables(np.array([A, B]), np.array([0.4, 2.0]), 0.6)[name]
        for name in ("x1", "x2", "z1", "z2", "dot", "dist", "gamma", "norm_x")
    }
    for _ in range(500):
        letters = list(random_formula(rng))
        for _ in range(rng.integers(3)):
            letters[rng.integers(len(letters))] = PIECES[rng.integers(len(PIECES))]
        try:
            tree = read_kernel(text := "".join(letters), 2)
        except InputError as error:
            refusal = error.as_reply()
        else:
            refusal = None
        counts["refused" if refusal else "read"] += 1
        if refusal:
            assert 0 <= refusal["place"][0] <= refusal["place"][1] <= len(text), text
        elif np.isfinite(value := value_of(tree)) and abs(value) < 1e9:
            assert as_mathml(tree)[0].startswith("m")
            assert value_of(read_kernel(as_text(tree))) == pytest.approx(value), text
            with np.errstate(all="ignore"):
                code = re.sub(r"(?<![a-z])\d[\d.]*(e[-+]\d+)?", r"np.float64(\g<0>)", as_code(tree))
                assert eval(code, {"np": np} | names) == pytest.approx(value), text
            if (terms := expanded(tree, 0.6)) is not None:
                bases = [names[name] for name in ("x1", "x2", "z1", "z2", "dist")]
                products = (np.prod(np.power(bases, [*key.x, *key.z, key.dist])) for key in terms)
                total = np.dot([*map(float, terms.values())], [*products])
                assert total == pytest.approx(value, abs=1e-6), text
    assert min(counts.values()) > 100


@pytest.mark.parametrize(
    "formula", ["1/(1/x1)", "tanh(1/x1)", "exp(-x1^-2)", "log(x1 - 1)^0", "exp(log(x1))"]
)
@pytest.mark.parametrize("route", ["solve", "compare"])
def test_a_part_without_a_value_leaves_the_whole_without_one(route, formula):
    refusal = outcome_of(route, {"points": [[0, 1], [3, 1]], "labels": [1, -1], "features": [formula]})
    assert (refusal["code"], refusal["field"]) == ("undefined", "points[0]")


def test_a_refusal_says_when_standardizing_moved_the_point():
    request = {"points": [[1, 1], [3, 2]], "labels": [1, -1], "features": ["log(x1)"], "standardize": True}
    assert "once standardized" in outcome_of("solve", request)["reason"]


def test_a_kernel_with_no_features_at_all_prints_nothing(capfd):
    ask("solve", {"points": [[0.1, 0], [0.7, 0], [0.3, 0]], "labels": [1, -1, 1], "kernel_formula": "x1+z1"})
    assert capfd.readouterr() == ("", "")
