"""Brief replies, as the page asks for in mid-drag."""

import numpy as np
import pytest
from scipy.interpolate import BarycentricInterpolator

from svm_playground.models import solve as solver
from tests.support.scenes import SPACES, drawn_scene, moons
from tests.support.solving import proved

VIEW = {"x1": [-3, 3.5], "x2": [-2, 2], "surface": True}


def drag(scene, updates=12):
    """Each drag update's request and its proved reply."""
    reply = proved(scene)
    dragged = (reply["support_vectors"] or [0])[0]
    for update in range(updates):
        points = scene["points"].copy()
        points[dragged] = [points[dragged][0] + 0.06 * np.cos(update / 3), points[dragged][1] + 0.06]
        scene = scene | {"points": points, "warm_start": reply["alphas"], "brief": True}
        reply = proved(scene)
        yield scene, reply


@pytest.mark.parametrize("seed", range(72))
def test_every_drag_update_has_the_classifier_of_a_full_reply(seed):
    scene = drawn_scene(seed) | ({"mode": "hard"} if seed % 5 == 0 and seed % 9 < 7 else {})
    for request, update in drag(scene, 5):
        full = proved(request | {"brief": False})
        assert update["status"] == full["status"]
        assert update["decision"] == (full["decision"] and pytest.approx(full["decision"], abs=6e-5))
        assert update["margin"] == (full["margin"] and pytest.approx(full["margin"], rel=1e-5))


@pytest.mark.parametrize("options", [{"C": 1}, {"C": 100, "bias": False}, {"standardize": True}], ids=str)
@pytest.mark.parametrize("space", SPACES, ids=str)
def test_an_ordinary_drag_never_needs_the_whole_solver(monkeypatch, space, options):
    updates = drag(moons(120, **space, **options))
    next(updates)
    monkeypatch.delattr(solver, "search")
    assert all(reply["solver"]["warm"] for _, reply in updates)


@pytest.mark.parametrize("options", [{"C": 0.3}, {"C": 30, "bias": False}], ids=str)
@pytest.mark.parametrize("space", [{}, {"kernel": "poly"}, {"kernel": "rbf"}], ids=str)
def test_a_drag_with_the_squared_hinge_goes_on_from_the_last_answer(monkeypatch, space, options):
    updates = drag(moons(100, loss="squared_hinge", **space, **options))
    next(updates)
    monkeypatch.delattr(solver, "solve_batch")
    assert all(reply["status"] == "optimal" and reply["alphas_unique"] for _, reply in updates)


def on_even_grid(sketch, size=33):
    for _ in range(2):
        nodes = (1 - np.cos(np.linspace(0, np.pi, len(sketch)))) / 2
        sketch = BarycentricInterpolator(nodes, sketch)(np.linspace(0, 1, size)).T
    return sketch


@pytest.mark.parametrize("cost", [1e-3, 1, 1e4])
@pytest.mark.parametrize(
    "space", [*SPACES[:8], *({"kernel": "rbf", "gamma": gamma} for gamma in (0.01, 2))], ids=str
)
def test_a_sketch_gives_f_all_over_the_view(space, cost):
    scene = moons(90, C=cost, view=VIEW, **space) | {"labels": [1, -1] * 44 + [-1, 1]}
    full, sketch = proved(scene), proved(scene | {"brief": True})["sketch"]
    accuracy = 1e-3 * min(1, np.ptp(full["decision"]))
    np.testing.assert_allclose(on_even_grid(sketch), full["surface"], rtol=1e-6, atol=accuracy)


@pytest.mark.parametrize("model", [{"gamma": 100}, {"gamma": 1, "bias": False}], ids=str)
def test_what_a_sketch_could_not_show_comes_as_curves(model):
    scene = moons(60, kernel="rbf", view=VIEW, **model)
    brief = proved(scene | {"brief": True})
    assert (brief["sketch"], brief["regions"]) == (None, proved(scene)["regions"])
