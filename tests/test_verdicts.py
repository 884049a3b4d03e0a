"""No route proves something false, wherever the points are and whatever their scale."""

from collections import Counter
from itertools import product

import numpy as np
import pytest

from tests.support import rational
from tests.support.solving import ask, outcome_of

XOR = {"labels": [1, -1, -1, 1], "feature_map": "product"}
SPACES = [
    *({"feature_map": name} for name in rational.MAPS),
    {"kernel": "poly", "degree": 2, "gamma": 1, "coef0": 1},
    {"kernel": "poly", "degree": 3, "gamma": 0.5, "coef0": 0},
]
seeds = pytest.mark.parametrize("batch", range(4))


def square_at(offset):
    return [[offset + across, offset + up] for up in (0, 1) for across in (0, 1)]


def far_scene(seed, most=9):
    """On a lattice, which is rich in ties. Its numbers are the same in binary as in decimal."""
    rng = np.random.default_rng(seed)
    count = int(rng.integers(3, most + 1))
    places = rng.choice(25, count, replace=False)
    points = np.column_stack(divmod(places, 5)) * rng.choice([2.0**-6, 1, 1, 1000], rng.choice([1, 2]))
    points += rng.choice([0, 1e3, 2e6, 1.7e9, -1e8, 1e12 * (points % 1 == 0).all()], rng.choice([1, 2]))
    labels = rng.permutation(np.resize([1, -1], count))
    scene = {"points": points.tolist(), "labels": labels.tolist(), "bias": bool(rng.random() < 0.8)}
    return scene | SPACES[seed % len(SPACES)]


def scenes(batch, count, **options):
    return [far_scene(batch * count + index, **options) for index in range(count)]


@pytest.mark.parametrize("offset", [0, 1e3, 2e6, 1.7e9, 1e12])
def test_xor_is_separable_wherever_it_is(offset):
    scene = XOR | {"points": square_at(offset)}
    hard = scene | {"mode": "hard"}
    if offset > 1e6:
        # b is about the offset's square, so its last digit is more than the tolerance for f.
        assert ask("solve", hard)["solver"]["stop"] == "precision"
        hard |= {"standardize": True}
    reply = ask("solve", hard)
    assert reply["status"] == "optimal"
    rational.assert_optimal(hard, reply)
    assert ask("fit", scene | {"loss": "logistic", "lambda": 0})["status"] == (
        "no_minimum" if offset < 1e7 else "inexact"
    )
    shattered = ask("shatter", {"points": scene["points"], "feature_map": "product"})
    assert (shattered["status"], shattered["separable"]) == ("proved", 16)


@pytest.mark.parametrize("offset", [0, 1000])
def test_points_typed_on_a_line_count_as_on_it(offset):
    points = [[float(f"{offset}.{step}"), float(f"{offset}.{3 * step}")] for step in (1, 2, 3)]
    scene = {"points": points, "labels": [1, -1, 1]}
    assert rational.is_separable(scene), "as binary fractions they are not on a line"
    assert ask("solve", scene | {"mode": "hard"})["status"] == "not_separable"
    assert ask("fit", scene | {"loss": "squared", "lambda": 0})["status"] == "optimal"


def test_standardizing_does_not_merge_two_places():
    scene = {"points": [[1e-20, 0], [2e-20, 0], [3, 1]], "labels": [1, -1, -1], "standardize": True}
    for space in ({}, {"kernel": "rbf"}):
        assert ask("solve", scene | space | {"mode": "hard"})["status"] == "inexact"


@seeds
@pytest.mark.parametrize("margin", [{"mode": "hard"}, {"C": 1}, {"C": 1e8}], ids=str)
def test_solve(batch, margin):
    seen = Counter()
    for scene, standardize in product(scenes(batch, 28), (False, True)):
        request = scene | margin | {"standardize": standardize}
        reply = ask("solve", request)
        seen[reply["status"]] += 1
        if reply["status"] == "optimal":
            rational.assert_optimal(request, reply)
            frame = ask("solve", request | {"brief": True, "warm_start": reply["alphas"]})
            if frame["status"] == "optimal":
                rational.assert_optimal(request, frame)
        elif reply["status"] == "not_separable" and not standardize:
            assert not rational.is_separable(request), request
    assert seen["inexact"] < seen.total() / 2


@seeds
@pytest.mark.parametrize("route", ["separators", "evaluate", "bounds"])
def test_the_routes_that_pass_on_a_hard_margin_verdict(batch, route):
    seen = Counter()
    for scene in scenes(batch, 21):
        extra = {"separators": {}, "bounds": {"mode": "hard"}}.get(
            route, {"mode": "hard", "test_method": "fresh", "dataset": {"name": "gap"}}
        )
        status = outcome_of(route, scene | extra).get("status")
        seen[status] += 1
        if status in ("optimal", "not_separable"):
            assert rational.is_separable(scene) == (status == "optimal"), scene
    assert seen["not_separable"]


@seeds
def test_the_routes_of_many_fits_give_only_what_solve_proves(batch):
    checked = 0
    for scene in scenes(batch, 14):
        for step in ask("path", scene | {"costs": [1e-3, 1e6]})["steps"]:
            request = scene | {"C": step["C"]}
            if (reply := ask("solve", request))["status"] == "optimal":
                rational.assert_optimal(request, reply)
                assert step["norm_term"] + step["slack_term"] == pytest.approx(reply["objective"], rel=3e-6)
                checked += 1
    assert checked >= 7


@seeds
def test_shatter(batch):
    proved = 0
    for scene in scenes(batch, 14, most=5):
        reply = ask("shatter", {key: value for key, value in scene.items() if key != "labels"})
        proved += reply["status"] == "proved"
        for each in reply["labellings"]:
            if len(set(each["labels"])) == 2:
                assert each["separable"] in (
                    None,
                    rational.is_separable(scene | {"labels": each["labels"]}),
                ), scene
    assert proved >= 7


@seeds
@pytest.mark.parametrize("loss", ["logistic", "squared", "hinge", "squared_hinge"])
def test_fit_with_no_penalty(batch, loss):
    decided = 0
    for scene in (scene for scene in scenes(batch, 35) if "feature_map" in scene):
        reply = ask("fit", scene | {"loss": loss, "lambda": 0})
        if reply["status"] == "inexact":
            continue
        decided += 1
        if loss == "logistic":
            assert rational.logistic_has_a_minimum(scene) == (reply["status"] == "optimal"), scene
        elif loss == "squared":
            attained = ((1 - rational.margins_of(scene, reply)) ** 2).sum()
            assert attained <= rational.least_squares(scene) * (1 + 1e-6) + 1e-16, scene
        else:
            assert (rational.margins_of(scene, reply).min() > 0.99) == rational.is_separable(scene), scene
    assert decided >= 10


@seeds
def test_fit_with_a_penalty(batch):
    proved = 0
    for scene in (scene for scene in scenes(batch, 35) if "feature_map" in scene):
        reply = ask("fit", scene | {"loss": "squared", "lambda": 1e-6})
        if reply["status"] == "optimal":
            proved += 1
            size = rational.exact(reply["w"]) @ rational.exact(reply["w"])
            attained = 1e-6 * size / 2 + ((1 - rational.margins_of(scene, reply)) ** 2).sum()
            assert attained <= rational.least_squares(scene, 1e-6) * (1 + 1e-6), scene
    assert proved >= 7
