"""The dual's pictures, against linear and quadratic programs of their own."""

import re

import numpy as np
import pytest
from scipy.optimize import linprog, minimize

from svm_playground.api.operations.dual import DualReply
from svm_playground.course.lessons.tex import mathml
from tests.support.solving import ask
from tests.theory.test_steps import clumps

TWO = {"points": [[1, 1], [2, 3]], "labels": [-1, 1], "mode": "hard"}
MODELS = [{"mode": "hard"}, {"C": 0.05}, {"C": 0.3, "sample_weight": [1, 2, 0, 0.5, 1, 1, 3] * 2}]


def dual(request):
    reply = ask("dual", request)
    DualReply.model_validate(reply)
    return reply


def lines_of(request):
    return [
        " ".join(line).strip()
        for section in dual(request)["written"]["sections"]
        for line in section["lines"]
    ]


@pytest.mark.parametrize("model", [*MODELS, {"bias": False}])
@pytest.mark.parametrize("seed", range(3))
def test_the_forces_balance(seed, model):
    x, y, scene = clumps(seed, apart=2)
    found, answer = dual(scene | model)["forces"], ask("solve", scene | model)
    pushes = np.outer(np.array(answer["alphas"]) * y, answer["w"]) * answer["margin"]
    moments = x[:, 0] * pushes[:, 1] - x[:, 1] * pushes[:, 0]
    assert np.array(answer["alphas"]) * y * found["arms"] == pytest.approx(moments)
    assert (found["torque"], moments.sum()) == (0, pytest.approx(0, abs=1e-9))
    assert abs(found["net"]) == pytest.approx(np.hypot(*pushes.sum(axis=0)), abs=1e-9)
    assert (found["net"] == 0) == model.get("bias", True)


@pytest.mark.parametrize("model", MODELS)
@pytest.mark.parametrize("seed", range(3))
def test_the_hulls_are_the_capped_mixtures_and_their_closest_points_give_w(seed, model):
    x, y, scene = clumps(seed, apart=2)
    found, answer = dual(scene | model)["hulls"], ask("solve", scene | model)
    caps = np.minimum(
        2 * model.get("C", 1e9) * np.array(model.get("sample_weight", 1.0)) / sum(answer["alphas"]), 1
    )
    ranges = [(0, cap) for cap in np.broadcast_to(caps, len(y))]
    for name, sign in {"negative": -1, "positive": 1}.items():
        mixes = {"A_eq": [y == sign, y != sign], "b_eq": [1, 0], "bounds": ranges}
        for angle in np.arange(0, 6.3, 0.5):
            way = np.array([np.cos(angle), np.sin(angle)])
            assert (found[name]["reduced"] @ way).min() == pytest.approx(
                linprog(x @ way, **mixes).fun, abs=1e-7
            )
    whole = {"type": "eq", "fun": lambda mix: [mix[y > 0].sum() - 1, mix[y < 0].sum() - 1]}
    nearest = minimize(
        lambda mix: ((mix * y @ x) ** 2).sum(), np.zeros(len(y)), bounds=ranges, constraints=whole, tol=1e-12
    )
    gap = np.subtract(found["positive"]["closest"], found["negative"]["closest"])
    assert gap == pytest.approx(nearest.x * y @ x, abs=1e-4)
    assert gap / found["distance"] == pytest.approx(np.array(answer["w"]) * answer["margin"])
    if "mode" in model:
        assert found["distance"] == pytest.approx(2 * answer["margin"])


def test_the_reduced_hulls_shrink_as_the_cost_falls():
    shares = [dual(clumps(0)[2] | {"C": cost})["hulls"]["share"] for cost in (10, 1, 0.1)]
    assert shares == sorted(set(shares), reverse=True)


def test_two_points_are_written_out_in_fractions():
    assert lines_of(TWO) == [
        "Minimise ½(w₁² + w₂²)",
        "Point 1: −w₁ − w₂ − b ≥ 1",
        "Point 2: 2w₁ + 3w₂ + b ≥ 1",
        "L = ½(w₁² + w₂²) − α₁(−w₁ − w₂ − b − 1) − α₂(2w₁ + 3w₂ + b − 1)",
        "It is stationary where w = Σαᵢyᵢφᵢ, Σαᵢyᵢ = 0",
        "Maximise α₁ + α₂ − ½(2α₁² − 10α₁α₂ + 13α₂²)",
        "with −α₁ + α₂ = 0",
        "and αᵢ ≥ 0",
        "α₁ = 2/5, α₂ = 2/5",
        "w = −(2/5)(1, 1) + (2/5)(2, 3) = (2/5, 4/5)",
        "Point 1 is a free support vector, so b = y₁ − w·φ₁ = −1 − 6/5 = −11/5",
        "Point 1: α₁ > 0, y·f = 1",
        "Point 2: α₂ > 0, y·f = 1",
    ]
    assert (
        r"$w = -\frac{2}{5}(1, 1) + \frac{2}{5}(2, 3) = (\frac{2}{5}, \frac{4}{5})$"
        in dual(TWO)["written"]["tex"]
    )


def test_a_fraction_that_is_only_close_is_not_called_exact():
    assert dual(TWO)["written"]["exact"]
    for change in ({"points": [[1, 1], [2, 3.0000001]]}, {"kernel": "rbf"}):
        written = dual(TWO | change)["written"]
        assert (written["exact"], "rounded" in written["tex"]) == (False, True)
        assert not any("/" in maths for _, maths in written["sections"][3]["lines"])


def test_absent_points_keep_their_numbers_and_weights_their_limits():
    scene = {"points": [[9, 9], [-1, 0], [1, 0]], "labels": [1, -1, 1], "sample_weight": [0, 1, 2], "C": 0.25}
    lines = lines_of(scene)
    assert "and 0 ≤ α₂ ≤ 0.25, 0 ≤ α₃ ≤ 0.5" in lines
    assert lines[-2:] == ["Point 2: α₂ = 0.25, y·f = 0 ≤ 1", "Point 3: 0 < α₃ < 0.5, y·f = 1"]


@pytest.mark.parametrize(
    "model",
    [
        {},
        {"bias": False},
        {"kernel": "rbf"},
        {"feature_map": "quadratic"},
        {"kernel": "poly", "coef0": 1},
        {"C": 1e-7},
    ],
)
def test_the_written_dual_has_the_optimum_for_its_value_and_its_tex_is_tex(model):
    reply = dual(
        {"points": [[0, 1], [1, 2], [2, 0.5], [-1, 0], [1, 1]], "labels": [1, 1, -1, -1, -1]} | model
    )
    objective = reply["written"]["sections"][2]["lines"][0][1]
    objective = re.sub("α(.)", lambda found: f"*({reply['alphas']['₁₂₃₄₅'.index(found[1])]})", objective)
    python = re.sub(
        r"(^|[ (])\*", r"\1", objective.replace("−", "-").replace("½", "0.5*").replace("²", "**2")
    )
    assert eval(python) == pytest.approx(reply["objective"], rel=0.01)
    assert reply["written"]["tex"].isascii()
    assert all(mathml(formula) for formula in re.findall(r"\$(.*?)\$", reply["written"]["tex"]))


@pytest.mark.parametrize("model", [*MODELS, {"kernel": "rbf", "gamma": 1}, {"bias": False}])
def test_any_alphas_trap_the_optimum_and_the_best_ones_meet_it(model):
    _, y, scene = clumps(2, apart=2)
    answer, rng = ask("solve", scene | model), np.random.default_rng(0)
    for _ in range(5):
        found = dual(scene | model | {"alphas": rng.exponential(0.3, len(y)).tolist()})["attempt"]
        assert found["dual"] < answer["objective"] < (found["primal"] or np.inf)
        assert "bias" in model or y @ found["alphas"] == pytest.approx(0, abs=1e-12)
    found = dual(scene | model | {"alphas": answer["alphas"]})["attempt"]
    assert [found["dual"], found["primal"]] == pytest.approx([answer["objective"]] * 2, rel=1e-6)
    assert found["b"] == pytest.approx(answer["b"], abs=1e-6)
