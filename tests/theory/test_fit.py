import numpy as np
import pytest
from sklearn.linear_model import Lasso, LinearRegression, LogisticRegression, Ridge
from sklearn.metrics.pairwise import polynomial_kernel, rbf_kernel
from sklearn.svm import SVC, LinearSVC

from svm_playground.deadline import Deadline
from svm_playground.kernels.spaces import FEATURE_MAPS
from svm_playground.schema.requests import ModelRequest
from svm_playground.solver.classifier import FeatureClassifier
from svm_playground.theory.fitting.duality_gap import check
from svm_playground.theory.fitting.fit import NoMinimum, fit
from svm_playground.theory.fitting.objective import Objective, Proposal
from svm_playground.theory.losses import LOSSES
from tests.support.scenes import drawn_scene, moons
from tests.support.solving import ask

SCENE = moons(60)
X, Y = np.array(SCENE["points"]), np.array(SCENE["labels"])
TWO = {"points": [[1, 1], [2, 3]], "labels": [-1, 1]}
TIGHT = {"tol": 1e-12, "max_iter": 1_000_000}
LAMBDA = 3.0


def fitted(client, scene, loss, penalty="l2", strength=LAMBDA, **more):
    reply = client.post(
        "/api/v1/fit", json=scene | {"loss": loss, "penalty": penalty, "lambda": strength} | more
    )
    assert reply.status_code == 200, reply.text
    return reply.json()


def logistic_regression(strength):
    """From version 1.10, scikit-learn takes λ as alpha, in place of C."""
    takes_alpha = "alpha" in LogisticRegression().get_params()
    penalty = {"alpha": strength} if takes_alpha else {"C": 1 / strength}
    return LogisticRegression(solver="newton-cg", **penalty, **TIGHT)


def problem_of(scene):
    request = ModelRequest(**scene)
    return request.model().prepare(request.sample().points, request.sample().labels).problem


def lifted(feature_map):
    return FEATURE_MAPS[feature_map].lift(X).astype(float)


@pytest.mark.parametrize("feature_map", FEATURE_MAPS)
@pytest.mark.parametrize(
    ("loss", "penalty", "strength", "peer"),
    [
        ("hinge", "l2", LAMBDA, SVC(kernel="linear", C=1 / LAMBDA, tol=1e-9)),
        ("squared", "l2", 0, LinearRegression()),
        ("squared", "l2", LAMBDA, Ridge(alpha=LAMBDA / 2)),
        ("squared", "l1", 12, Lasso(alpha=12 / (2 * len(Y)), **TIGHT)),
        ("logistic", "l2", LAMBDA, logistic_regression(LAMBDA)),
        ("logistic", "l2", 0, logistic_regression(1e-14)),
    ],
)
def test_the_named_methods_agree_with_scikit_learn(client, feature_map, loss, penalty, strength, peer):
    reply = fitted(client, SCENE, loss, penalty, strength, feature_map=feature_map)
    peer.fit(lifted(feature_map), Y)
    assert reply["status"] == "optimal"
    assert reply["residual"] < 1e-9
    assert reply["w"] == pytest.approx(np.ravel(peer.coef_), abs=1e-5)
    assert reply["b"] == pytest.approx(np.ravel(peer.intercept_)[0], abs=1e-5)
    assert (np.array(reply["w"]) == 0).tolist() == (np.ravel(peer.coef_) == 0).tolist()


# liblinear penalises its intercept, so these are compared without a bias.
@pytest.mark.parametrize(
    ("loss", "penalty"), [("squared_hinge", "l2"), ("squared_hinge", "l1"), ("hinge", "l2")]
)
def test_the_hinge_losses_agree_with_liblinear(client, loss, penalty):
    reply = fitted(client, SCENE, loss, penalty, feature_map="product", bias=False)
    peer = LinearSVC(
        loss=loss,
        penalty=penalty,
        C=1 / LAMBDA,
        fit_intercept=False,
        tol=1e-9,
        max_iter=10**6,
        random_state=0,
    )
    assert reply["w"] == pytest.approx(peer.fit(lifted("product"), Y).coef_[0], abs=1e-5)
    assert reply["b"] == 0


@pytest.mark.parametrize(
    ("space", "gram"),
    [
        ({"kernel": "rbf", "gamma": 2}, rbf_kernel(X, gamma=2)),
        ({"kernel": "poly", "gamma": 0.5, "coef0": 1}, polynomial_kernel(X, gamma=0.5, coef0=1)),
    ],
)
def test_kernels_agree_with_scikit_learn_on_their_gram_matrix(client, space, gram):
    strengths, vectors = np.linalg.eigh(gram)
    features = vectors * np.sqrt(np.maximum(strengths, 0))
    logistic = logistic_regression(LAMBDA).fit(features, Y)
    expected = {
        "logistic": logistic.decision_function(features),
        "squared": Ridge(alpha=LAMBDA / 2).fit(features, Y).predict(features),
    }
    for loss, decision in expected.items():
        reply = fitted(client, SCENE | space, loss)
        assert (reply["status"], reply["w"]) == ("optimal", None)
        assert reply["decision"] == pytest.approx(decision, abs=1e-6)
        combination = gram @ (np.array(reply["point_weights"]) * Y) / LAMBDA + reply["b"]
        assert combination == pytest.approx(decision, abs=1e-6)


def test_the_hinge_with_l1_by_hand(client):
    # The points differ most along x₂, so that coefficient alone buys the margin most cheaply.
    reply = fitted(client, TWO, "hinge", "l1", 0.5)
    assert (reply["w"], reply["b"], reply["objective"]) == ([0, 1], -2, 0.5)
    assert fitted(client, TWO, "hinge", "l1", 5)["w"] == [0, 0]


def test_only_the_hinge_losses_give_zero_dual_coefficients(client):
    weighted = {loss: np.count_nonzero(fitted(client, SCENE, loss)["point_weights"]) for loss in LOSSES}
    svm = client.post("/api/v1/solve", json=SCENE | {"lambda": LAMBDA}).json()
    assert weighted["hinge"] == len(svm["support_vectors"]) < weighted["squared_hinge"] < 60
    assert weighted["logistic"] == weighted["squared"] == 60


@pytest.mark.parametrize(
    "scene",
    [TWO, {"points": [[-1, 0], [0, 0], [0, 0], [1, 1]], "labels": [-1, -1, 1, 1]}],
    ids=["separable", "tied on the boundary"],
)
def test_logistic_loss_without_a_penalty_may_have_no_minimum(client, scene):
    reply = fitted(client, scene, "logistic", strength=0)
    assert (reply["status"], reply["w"], reply["objective"]) == ("no_minimum", None, None)
    margins = scene["labels"] * (
        np.array(scene["points"]) @ reply["direction"]["w"] + reply["direction"]["b"]
    )
    assert margins.min() >= -1e-12
    assert margins.max() > 0.1


@pytest.mark.parametrize("loss", ["hinge", "squared_hinge"])
def test_without_a_penalty_a_hinge_names_the_widest_separator(client, loss):
    reply = fitted(client, TWO, loss, strength=0)
    assert (reply["status"], reply["objective"]) == ("optimal", 0)
    assert reply["w"] == pytest.approx([0.4, 0.8])


@pytest.mark.parametrize("far", [5e3, 1e7, 1e10, 1e12])
@pytest.mark.parametrize(
    ("loss", "least"), [("squared_hinge", 3.2), ("logistic", 2.3474865), ("hinge", 8 / 3)]
)
def test_one_far_point_gives_no_false_claim_without_a_penalty(client, far, loss, least):
    scene = {"points": [[0, 0], [1, 0], [2, 0], [3, 0], [far, 0]], "labels": [-1, 1, -1, 1, 1]}
    reply = fitted(client, scene, loss, strength=0)
    if far > 1e7:
        assert (reply["status"], reply["objective"] >= least * (1 - 1e-6)) == ("inexact", True)
    else:
        assert (reply["status"], reply["objective"]) == ("optimal", pytest.approx(least))


def test_a_slight_overlap_is_not_taken_for_a_tie(client):
    scene = {"points": [[-1, 0], [1e-10, 0], [0, 0], [1, 0]], "labels": [-1, -1, 1, 1]}
    assert fitted(client, scene, "logistic", strength=0)["status"] == "optimal"


def test_vanishing_features_still_have_a_landscape(client):
    scene = {"points": [[1e-160, 0], [0, 1e-160]], "labels": [-1, 1], "feature_map": "squares"}
    assert fitted(client, scene, "hinge", "l1", landscape=True)["landscape"]["half_width"] > 0


def test_least_squares_on_a_line_gives_the_shortest_w(client):
    scene = {"points": [[0.1 * step, 0.3 * step] for step in range(5)], "labels": [-1, -1, 1, -1, 1]}
    peer = LinearRegression().fit(scene["points"], scene["labels"])
    assert fitted(client, scene, "squared", strength=0)["w"] == pytest.approx(peer.coef_)


@pytest.mark.slow
@pytest.mark.parametrize("seed", [*range(27), 301])
def test_every_fit_is_proved_and_no_nudge_improves_it(seed):
    problem, rng = problem_of(drawn_scene(seed)), np.random.default_rng(seed)
    penalties = [("l2", 10 ** rng.uniform(-3, 2)), ("l1", 10 ** rng.uniform(-3, 1)), ("l2", 0)]
    for loss in LOSSES.values():
        for penalty, strength in penalties[: 1 if problem.space.is_kernel else 3]:
            objective = Objective(loss, penalty, strength)
            answer = fit(problem, objective, Deadline.after(60))
            if isinstance(answer, NoMinimum):
                assert (problem.signs * answer.direction.decision(problem.points)).min() > -1e-8
                continue
            assert answer.is_proved
            found = answer.best.candidate.classifier
            for _ in range(10 * isinstance(found, FeatureClassifier)):
                w = found.w + 1e-3 * rng.normal(size=len(found.w))
                scores = problem.lifted @ w + found.b + 1e-3 * rng.normal() * problem.bias
                value = strength * objective.size(w) + loss.value(problem.signs * scores).sum()
                assert value >= answer.best.value * (1 - 1e-9) - 1e-12


@pytest.mark.parametrize("loss", LOSSES)
@pytest.mark.parametrize(("penalty", "strength"), [("l2", 1), ("l1", 1), ("l2", 0)])
def test_the_residual_is_at_least_a_wrong_answers_true_excess(loss, penalty, strength):
    problem, objective = problem_of(SCENE), Objective(LOSSES[loss], penalty, strength)
    best = fit(problem, objective, Deadline.after(60)).best
    right = best.candidate.classifier
    wrong = FeatureClassifier(right.space, 1.1 * right.w, right.b + 0.05)
    weight = objective.loss.dual_coef
    own_weights = weight(Y * wrong.decision(X)) if weight else best.candidate.dual_coefs
    checked = check(problem, objective, Proposal(wrong, own_weights))
    assert checked.residual >= (1 - best.value / checked.value) * (1 - 1e-9) > 1e-6


def test_the_boundary_and_the_level_curve_pass_where_they_should(client):
    view = {"x1": [-2, 2], "x2": [-2, 2]}
    reply = fitted(client, SCENE, "squared", "l1", 20, view=view, landscape=True)
    assert np.array(reply["contours"]["boundary"][0]) @ reply["w"] + reply["b"] == pytest.approx(0, abs=1e-4)
    touching = np.concatenate(reply["landscape"]["touching"])
    assert reply["landscape"]["radius"] == pytest.approx(np.abs(reply["w"]).sum())
    assert np.abs(touching).sum(axis=1).min() == pytest.approx(reply["landscape"]["radius"], rel=2e-3)


@pytest.mark.parametrize(
    ("change", "field"),
    [
        ({"kernel": "rbf", "penalty": "l1"}, "penalty"),
        ({"kernel": "poly", "lambda": 0}, "lambda"),
        ({"lambda": -1}, "lambda"),
        ({"loss": "huber"}, "loss"),
        ({"C": 1}, "C"),
        (moons(1001, kernel="rbf", loss="logistic"), "points"),
    ],
)
def test_what_cannot_be_fitted_is_refused_by_name(client, change, field):
    reply = client.post("/api/v1/fit", json=TWO | change)
    assert reply.status_code == 422
    assert reply.json()["detail"].startswith(f"{field}: ")
    assert "mode" not in reply.json()["detail"]


@pytest.mark.parametrize("bias", [False, True])
def test_the_tiny_weight_of_a_tiny_feature_is_not_taken_for_rounding(bias):
    points = 1e-17 * np.array([[1, 0], [2, 1], [-1, 0], [-2, 1.5]])
    body = {"points": points.tolist(), "labels": [1, 1, -1, -1], "bias": bias}
    reply = ask("fit", body | {"loss": "logistic", "lambda": 1})
    assert reply["w"][0] == pytest.approx(3 * points[0, 0], rel=1e-6, abs=0)
