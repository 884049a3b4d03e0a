"""The best possible model for each generated set."""

from dataclasses import replace

import numpy as np
import pytest
from scipy.stats import norm
from sklearn.neighbors import KNeighborsClassifier

from svm_playground.data.bayes import BayesClassifier, best_prediction
from svm_playground.data.generators import GENERATORS, Recipe
from svm_playground.models.class_codes import CODES
from tests.support.solving import ask, outcome_of

SIZE = 100_000
VIEW = {"x1": [-2.4, 2.4], "x2": [-2.2, 2.2]}


def named(task):
    return [name for name, generator in GENERATORS.items() if generator.task == task]


@pytest.mark.parametrize("change", [{}, {"noise": 0.3, "balance": 0.2}, {"noise": 1.5}], ids=str)
@pytest.mark.parametrize("name", named("classify"))
def test_the_error_is_that_of_its_rule_on_a_large_sample_and_neighbours_do_no_better(name, change):
    recipe = replace(Recipe.usual(name), size=SIZE, noisy_features=0, **change)
    points, labels = recipe.draw(for_testing=True)
    is_wrong = np.take(CODES, BayesClassifier.of(recipe).log_masses(points).argmax(axis=0)) != labels
    stated = ask("bayes", {"dataset": {"name": name} | change})["error"]
    assert stated == pytest.approx(is_wrong.mean(), abs=4 * np.sqrt(stated / SIZE) + 2e-4)
    neighbours = KNeighborsClassifier(25).fit(*replace(recipe, size=20_000).draw())
    assert is_wrong[::40].mean() <= np.mean(neighbours.predict(points[::40]) != labels[::40]) + 0.004


def test_two_normal_clouds_have_the_textbooks_line_and_error():
    reply = ask("bayes", {"dataset": {"name": "overlap"}, "view": VIEW})
    assert reply["error"] == pytest.approx(norm.cdf(-0.55 * np.hypot(1, 0.7) / np.hypot(0.55, 0.1)), abs=5e-4)
    (line,) = map(np.array, reply["boundary"])
    assert np.abs(line[np.abs(line).max(axis=1) < 1.4] @ [1, 0.7]).max() < 0.02
    assert np.abs(line).max() == pytest.approx(2, abs=0.03)


def test_a_slice_of_noisy_features_has_the_same_boundary():
    plane = {"origin": [0, 0, 1], "axes": [[1, 0, 0], [0, 1, 0]]}
    wide = ask("bayes", {"dataset": {"name": "moons", "noisy_features": 1}, "view": VIEW | {"plane": plane}})
    assert wide == ask("bayes", {"dataset": {"name": "moons"}, "view": VIEW})


@pytest.mark.parametrize("noise", [0.2, 1])
@pytest.mark.parametrize("name", named("regress"))
def test_a_regressions_least_rmse_is_that_of_its_mean_on_a_large_sample(name, noise):
    recipe = replace(Recipe.usual(name), size=20_000, noise=noise)
    points, targets = recipe.draw(for_testing=True)
    means = best_prediction(recipe, points)[0]
    stated = ask("bayes", {"dataset": {"name": name, "noise": noise}})["error"]
    assert stated == pytest.approx(np.sqrt(np.mean((targets - means) ** 2)), rel=0.02)
    assert abs(np.mean((targets - means) * means)) < 0.02


def test_a_curve_stops_where_the_data_does():
    curve = ask("bayes", {"dataset": {"name": "line"}, "along": {"x1": [-3, 3], "resolution": 3}})["curve"]
    assert curve["f"] == [None, pytest.approx(0.2), None]


def test_there_is_no_best_answer_where_the_data_never_is():
    means = ask("bayes", {"dataset": {"name": "line"}, "predict": [[0], [3]]})["predictions"]
    labels = ask("bayes", {"dataset": {"name": "overlap"}, "predict": [[2, 1], [9, -50]]})["predictions"]
    assert (means, labels) == ([pytest.approx(0.2), None], [1, None])


@pytest.mark.parametrize(
    ("body", "field"),
    [
        ({"dataset": {"name": "cloud"}}, "dataset.name"),
        ({"dataset": {"name": "wave"}, "view": VIEW}, "view"),
        ({"dataset": {"name": "needles"}, "view": VIEW}, "view"),
        ({"dataset": {"name": "gap"}, "predict": [[1]]}, "predict[0]"),
    ],
)
def test_what_has_no_answer_is_refused_by_name(body, field):
    assert outcome_of("bayes", body)["field"] == field
