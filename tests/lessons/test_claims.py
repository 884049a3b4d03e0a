"""What each lesson says, and what its task promises, checked against the solver."""

import re
from collections import Counter

import numpy as np
import pytest
from scipy.spatial.distance import cdist

from svm_playground.course.lessons.library import Library
from svm_playground.course.lessons.scenes import whole_scene
from tests.support import solving
from tests.support.handwriting import pixels_of

SCENES = Library().scenes
STEPS = [
    (name, at, step)
    for name, lesson in Library().lessons.items()
    for at, step in enumerate([lesson, *lesson.later_steps])
]
RELEASED_NAMES = [
    *("many-separators", "widest-margin", "support-vectors", "no-line", "slack-and-c", "lifting-the-circle"),
    *("kernel-trick", "gamma-and-overfitting", "no-free-lunch", "shattering", "margins-and-generalization"),
    *("why-the-hinge", "ridge-and-lasso"),
]


@pytest.fixture
def ask(client):
    def post(lesson, route="solve", **change):
        body = SCENES[lesson].solve_fields() | change
        dropped = {
            "solve": [],
            "multiclass": [],
            "evaluate": [],
            "bounds": [],
            "dual": [],
            "trace": [],
            "shatter": ["mode", "C", "labels"],
        }
        body = {name: value for name, value in body.items() if name not in dropped.get(route, ["mode", "C"])}
        reply = client.post(f"/api/v1/{route}", json=body)
        assert reply.status_code == 200, reply.text
        return reply.json()

    return post


def test_links_keep_their_lessons():
    assert [name for name in SCENES if name in RELEASED_NAMES] == RELEASED_NAMES


def words_of(step):
    html = re.sub(r"<math.*?</math>", "formula", f"{step.text} {step.task} {step.done}", flags=re.DOTALL)
    return re.sub(r"<[^>]*>", "", html).lower()


def test_a_step_has_at_most_85_words_and_can_be_shown_solved():
    assert [(name, at) for name, at, step in STEPS if len(words_of(step).split()) > 85] == []
    assert [(name, at) for name, at, step in STEPS if not (step.solution or step.question)] == []


@pytest.mark.parametrize(
    "term",
    [
        *("bias", "separator", "margin", "primal", "support vectors", "slack", "dual", "perceptron"),
        *("features", "kernel", "test error", "shatters", "vc dimension", "loss", "penalty", "recall"),
        *("standardize", "pixels", "tube", "rmse", "robust", "reduced hull", "outliers", "inliers"),
        *("roc curve", "auc", "log loss", "cross-validation", "folds", "bayes error"),
    ],
)
def test_a_term_is_set_in_bold_by_the_step_that_first_uses_it(term):
    first = next(step for *_, step in STEPS if re.search(rf"\b{term}\b", words_of(step)))
    assert f"<strong>{term}</strong>" in first.text.lower()


def test_many_separators(ask):
    reply = ask("many-separators", "separators", line={"angle": 110, "through": [0, 0.1]})
    assert reply["line"]["misclassified"] > 0
    assert len(reply["fan"]) == 16
    assert min(line["margin"] for line in reply["fan"]) > 0


def test_widest_margin(ask):
    svm, lines = ask("widest-margin"), ask("widest-margin", "separators")
    assert np.min(np.multiply(SCENES["widest-margin"].labels, svm["decision"])) == pytest.approx(1)
    assert max(lines["widest_margins"]) == pytest.approx(1 / np.linalg.norm(svm["w"]))


def test_support_vectors(ask):
    scene, whole = SCENES["support-vectors"], ask("support-vectors")
    kept = whole["support_vectors"]
    alone = ask(
        "support-vectors", points=[scene.points[k] for k in kept], labels=[scene.labels[k] for k in kept]
    )
    assert (len(kept), len(scene.points) - len(kept)) == (3, 7)
    assert np.multiply(whole["alphas"], scene.labels) @ scene.points == pytest.approx(whole["w"])
    assert [*alone["w"], alone["b"]] == pytest.approx([*whole["w"], whole["b"]])


def test_no_line(ask):
    points, labels = np.array(SCENES["no-line"].points), np.array(SCENES["no-line"].labels)
    shares = np.linspace(0, 1, 101)[:, None]
    positive, negative = (
        np.concatenate([a + shares * (b - a) for a in points[labels == sign] for b in points[labels == sign]])
        for sign in (1, -1)
    )
    assert ask("no-line")["margin"] == pytest.approx(cdist(positive, negative).min() / 2, rel=1e-3)
    moved = ask("no-line", points=[[-1.2, -0.8], *points[1:].tolist()])
    assert moved["status"] == "not_separable"
    assert moved["witness"]["point"] is not None


def test_slack_and_c(ask):
    dear, hard, cheap = ask("slack-and-c"), ask("slack-and-c", mode="hard"), ask("slack-and-c", C=1)
    assert dear["w"] == pytest.approx(hard["w"])
    assert cheap["margin"] > max(0.5, 3 * dear["margin"])
    assert [index for index, role in enumerate(cheap["roles"]) if role == "misclassified"] == [0]
    assert (SCENES["slack-and-c"].labels[0], max(cheap["alphas"])) == (1, 1)


def test_lifting_the_circle(ask):
    lifted = ask("lifting-the-circle", feature_map="squares")
    assert ask("lifting-the-circle")["status"] == "not_separable"
    assert max(lifted["w"]) < 0 < lifted["b"], "an ellipse"
    assert ask("lifting-the-circle", feature_map="squares", bias=False)["status"] == "not_separable"


def test_kernel_trick(ask):
    model = SCENES["kernel-trick"].model
    kernel = {name: getattr(model, name) for name in ("kernel", "gamma", "degree", "coef0")}
    mapped, implicit = ask("kernel-trick"), ask("kernel-trick", feature_map="identity", **kernel)
    assert implicit["margin"] == pytest.approx(mapped["margin"])
    assert implicit["decision"] == pytest.approx(mapped["decision"])


def test_gamma_and_overfitting(ask):
    name = "gamma-and-overfitting"
    fresh = {"test_method": "fresh", "dataset": SCENES[name].document()["recipe"]}
    smooth, narrow = ask(name, "evaluate", **fresh), ask(name, "evaluate", gamma=30, **fresh)
    assert narrow["training"]["error"] == 0 < smooth["training"]["error"]
    assert narrow["test"]["error"] > 0.15 > smooth["test"]["error"]


def test_no_free_lunch(ask):
    lower_left = (-np.random.default_rng(0).uniform(0.01, 2, (200, 2))).tolist()
    line, squares = (
        ask("no-free-lunch", feature_map=name, predict=lower_left) for name in ("identity", "squares")
    )
    assert "misclassified" not in line["roles"] + squares["roles"]
    assert np.array_equal(line["predictions"]["labels"], np.negative(squares["predictions"]["labels"]))


def test_shattering(ask):
    triangle = ask("shattering", "shatter")
    assert (triangle["separable"], triangle["vc_dimension"]) == (8, 3)
    for fourth in np.random.default_rng(0).uniform(-2, 2, (10, 2)).tolist():
        four = [*SCENES["shattering"].points, fourth]
        assert ask("shattering", "shatter", points=four)["separable"] == 14
    on_an_edge = [*SCENES["shattering"].points, [0, -0.8]]
    assert ask("shattering", "shatter", points=on_an_edge)["separable"] == 12
    assert ask("shattering", "shatter", points=four, feature_map="paraboloid")["shattered"]


def test_margins_and_generalization(ask, client):
    name = "margins-and-generalization"
    vacuous = []
    for size in (40, 2560):
        recipe = SCENES[name].document()["recipe"] | {"size": size}
        drawn = client.post("/api/v1/generate", json=recipe).json()
        reply = ask(
            name, "bounds", points=drawn["points"], labels=drawn["labels"], dataset=recipe, thetas=[0.9]
        )
        bound = reply["bounds"]["by_theta"][0]["l2"]
        assert (reply["caveats"], reply["test_error"] < bound["value"] / 10) == ([], True)
        vacuous.append(bound["vacuous"])
    assert (len(SCENES[name].points), vacuous) == (40, [True, False])


def test_why_the_hinge(ask):
    hinge, logistic, squared = (
        ask("why-the-hinge", "fit", loss=loss) for loss in ("hinge", "logistic", "squared")
    )
    assert hinge["w"] == pytest.approx(ask("why-the-hinge")["w"])
    assert np.count_nonzero(hinge["point_weights"]) < 30
    assert np.count_nonzero(logistic["point_weights"]) == len(logistic["decision"]) == 60
    assert min(squared["point_weights"]) < 0, "a point that is too right pulls back"


def test_ridge_and_lasso(ask):
    ridge, lasso = (
        ask("ridge-and-lasso", "fit", loss="squared", penalty=penalty, **{"lambda": 15})
        for penalty in ("l2", "l1")
    )
    assert 0 not in ridge["w"]
    assert lasso["w"][0] > lasso["w"][1] == 0, "an upright boundary"


def test_several_classes(ask):
    labels = np.array(SCENES["several-classes"].labels)
    rest, pairs = (ask("several-classes", "multiclass", strategy=strategy) for strategy in ("ovr", "ovo"))
    points = np.array(SCENES["several-classes"].points)
    middle = min(rest["classes"], key=lambda each: np.linalg.norm(points[labels == each].mean(axis=0)))
    assert set(labels[rest["standings"]["wrong"]]) == {middle}
    assert pairs["standings"]["wrong"] == []


def test_a_rare_class(ask):
    scene = SCENES["a-rare-class"]
    fresh = {"test_method": "fresh", "dataset": scene.document()["recipe"]}
    plain, balanced = (
        ask("a-rare-class", "evaluate", class_weight=weights, **fresh)["test"]
        for weights in (None, "balanced")
    )
    assert scene.labels.count(1) == len(scene.labels) / 10
    assert (plain["error"] < 0.1, plain["recall"][1] < 0.1) == (True, True)
    assert balanced["recall"][1] >= 0.8
    assert balanced["precision"][1] < plain["precision"][1]


def test_a_feature_for_xor(ask):
    tries = (["x1"], ["x2"], ["x1", "x2"], ["x1*x2"])
    statuses = [ask("a-feature-for-xor", features=features)["status"] for features in tries]
    assert statuses == ["not_separable"] * 3 + ["optimal"]


def test_what_makes_a_kernel(ask):
    name = "what-makes-a-kernel"
    assert (ask(name)["status"], len(ask(name)["standings"]["witness"])) == ("not_a_kernel", 2)
    tries = ("dist", "exp(-dist)", "-dist", "dot^2")
    least = [min(ask(name, "kernel-matrix", kernel_formula=text)["eigenvalues"]) for text in tries]
    assert [each >= 0 for each in least] == [False, True, False, True]
    assert ask(name, kernel_formula="exp(-dist)")["status"] == "optimal"


def test_the_chapters_make_three_weeks_of_short_ones():
    chapters = Counter(lesson.chapter for lesson in Library().lessons.values())
    assert [chapter[:6] for chapter in chapters] == ["Week 1"] * 3 + ["Week 2"] * 3 + ["Week 3"] * 2
    assert max(chapters.values()) <= 5


def test_the_perceptron(ask):
    reply = ask("the-perceptron", "trace", method="perceptron")
    assert (reply["ended"], 5 <= len(reply["steps"]) <= reply["mistake_bound"]) == ("separated", True)
    assert reply["steps"][-1]["margin"] < 0.7 * reply["optimum"]["margin"]


def test_the_dual(ask):
    reply = ask("the-dual", "dual", alphas=SCENES["the-dual"].panel_settings.own_alphas)
    assert reply["alphas"] == pytest.approx([0.5, 0.5, 0])
    assert reply["attempt"]["dual"] < 0.5 * reply["objective"]


def test_smo(ask):
    reply = ask("smo", "trace")
    assert (reply["ended"], 5 <= len(reply["steps"]) <= 40) == ("converged", True)
    assert not all(0 <= alpha <= 0.8 for alpha in reply["steps"][6]["unclipped"])


def test_rademacher_complexity(ask):
    reply = ask("rademacher-complexity", "random-signs", draws=50)
    assert max(reply["means"][10:]) < reply["bound"]


def steps_of(name):
    return [step for lesson, _, step in STEPS if lesson == name]


def answer(scene, route=None, **change):
    return solving.ask(route or scene.route, whole_scene(scene).solve_fields() | change)


def error_on_new_points(scene, **change):
    source = {"test_method": "fresh", "dataset": scene.recipe.recipe().document()} if scene.recipe else {}
    return answer(scene, "evaluate", **{"test_method": "split"} | source | change)["test"]["error"]


def test_many_dimensions():
    tumours, noise, tested = steps_of("many-dimensions")
    along, points = answer(tumours.scene, "project", method="margin"), SCENES["many-dimensions"].points
    standardized = (points - np.mean(points, axis=0)) / np.std(points, axis=0)
    distances = (standardized @ along["w"] + along["b"]) / np.linalg.norm(along["w"])
    assert (len(along["w"]), np.array(along["coordinates"])[:, 0]) == (30, pytest.approx(distances))
    pair, on_slice = (
        answer(tumours.scene, "project", method="slice")["features"],
        np.median(standardized, axis=0),
    )
    seen = np.where(np.isin(range(30), pair), standardized, on_slice) @ along["w"] + along["b"]
    assert np.sum(seen * SCENES["many-dimensions"].labels < 0) > 5 * len(along["standings"]["wrong"])

    plain, noisy = np.array(noise.scene.points), np.array(noise.solution.points)
    assert (plain.shape, noisy.shape, noisy[:, :2].tolist()) == ((40, 2), (40, 202), plain.tolist())
    assert round(answer(noise.scene)["margin"], 1) == 0.1
    assert 1.9 < answer(noise.solution)["margin"] < 2
    assert np.linalg.matrix_rank(noisy) == 40, "so any labels can be fitted"
    assert tested.scene.points == noise.solution.points
    assert error_on_new_points(noise.scene) < 0.02
    assert error_on_new_points(tested.scene) == pytest.approx(1 / 4, abs=0.02)


def test_why_scaling_matters():
    raw, scaled, wines = steps_of("why-scaling-matters")
    scene, before, after = SCENES["why-scaling-matters"], answer(raw.scene), answer(scaled.solution)
    names, spreads = np.array(scene.names.features), np.std(scene.points, axis=0)
    is_large, is_smoothness = (
        np.array([bool(re.search(word, name)) for name in names]) for word in ("area|perimeter", "smoothness")
    )
    assert 100 < spreads[names == "mean area"] < 1000
    assert 0.01 < spreads[names == "mean smoothness"] < 0.1
    effects = np.abs(before["w"]) * spreads
    assert effects[is_large].sum() > 0.9 * effects.sum()
    assert effects[is_smoothness].sum() < 0.001 * effects.sum()
    assert np.count_nonzero(np.abs(after["w"]) > 0.5 * np.abs(after["w"]).max()) >= 15
    assert [len(each["standings"]["wrong"]) for each in (before, after)] == [27, 14]

    wine = whole_scene(wines.scene)
    variances, proline = np.var(wine.points, axis=0), wine.names.features.index("proline")
    assert (wine.width, np.max(wine.points, axis=0)[proline] > 1000) == (13, True)
    assert variances[proline] > 0.99 * variances.sum()
    assert min(error_on_new_points(wine, gamma=gamma) for gamma in np.logspace(-9, 2, 23)) > 0.2
    assert max(error_on_new_points(wines.solution, gamma=gamma) for gamma in (0.01, 0.05, 0.1, 0.15)) < 0.1


def test_which_digits():
    _, erasing, drawing = steps_of("which-digits")
    scene = SCENES["which-digits"]
    points, labels, whole = np.array(scene.points), np.array(scene.labels), answer(scene)
    w, kept = np.reshape(whole["w"], (8, 8)), whole["support_vectors"]
    assert (scene.names.positive, len(points), len(kept)) == ("8", 357, 29)
    strong = np.argwhere(w >= 0.5 * np.abs(w).max())
    assert len(strong) >= 3
    assert all(0 < row < 7 and column < 4 for row, column in strong), "marked +, and left of the middle"

    alone = answer(scene, points=points[kept].tolist(), labels=labels[kept].tolist())
    assert erasing.question.answer == len(points) - len(kept)
    assert [*alone["w"], alone["b"]] == pytest.approx([*whole["w"], whole["b"]], abs=1e-9)
    assert (whole["alphas"] * labels)[kept] @ points[kept] == pytest.approx(whole["w"], abs=1e-9)
    assert sorted(np.argsort(labels * whole["decision"])[: len(kept)]) == kept

    drawings = [each.panel_settings.drawing for each in (drawing.scene, drawing.solution)]
    three, eight = np.array(pixels_of(drawings, scene)) @ whole["w"] + whole["b"]
    assert three < -0.5 < 0.5 < eight


def test_the_tube():
    widening, thinning, guessing = steps_of("the-tube")
    assert [answer(each)["roles"].count("outside_tube") for each in (widening.scene, widening.solution)] == [
        12,
        0,
    ]

    before, after = answer(thinning.scene), answer(thinning.solution)
    kept = after["support_vectors"]
    assert len(before["support_vectors"]) > 8 >= len(kept)
    assert after["rmse"] < 0.25 < answer(thinning.scene, epsilon=0.6)["rmse"]
    assert kept == [at for at, role in enumerate(after["roles"]) if role != "inside_tube"]
    sample = {name: [values[at] for at in kept] for name, values in thinning.scene.sample().items()}
    alone = answer(thinning.solution, **sample, predict=thinning.scene.points)
    assert alone["predictions"]["values"] == pytest.approx(after["fitted"], abs=1e-6)

    level = answer(guessing.solution)
    assert (np.ptp(level["fitted"]), set(level["roles"]), level["support_vectors"]) == (
        0,
        {"inside_tube"},
        [],
    )


def test_one_stray_point():
    dragging, *_ = steps_of("one-stray-point")
    near, far = answer(dragging.scene), answer(dragging.solution)
    assert max(near["slacks"]) < 3 < 4 < max(far["slacks"])
    assert [*far["w"], far["b"]] == pytest.approx([*near["w"], near["b"]])
    assert near["coefficients"][0] == far["coefficients"][0] == -near["C"]

    def fit(scene, **loss):
        return solving.ask("fit", scene.sample() | {"lambda": 0} | loss)

    others = np.polyfit(np.ravel(dragging.scene.points)[1:], dragging.scene.targets[1:], 1)
    pulled, pulled_more = (fit(each, loss="squared")["w"][0] for each in (dragging.scene, dragging.solution))
    assert pulled_more + 0.08 < pulled < others[0] - 0.15
    assert [*far["w"], far["b"]] == pytest.approx(others, abs=0.1)
    for delta in (0.01, 0.2, 0.3):
        huber = fit(dragging.solution, loss="huber", delta=delta)
        assert [*huber["w"], huber["b"]] == pytest.approx(others, abs=0.06)
        assert all(huber["point_weights"])


def test_nu():
    raising, lowering, counting = steps_of("nu")
    assert answer(raising.scene)["nu_shares"]["support"] < 0.35
    few, many = answer(raising.scene), answer(raising.solution)
    assert (few["margin"] < many["margin"], few["equivalent_C"] > many["equivalent_C"]) == (True, True)
    for nu in (0.1, 0.3, 0.5, 0.9):
        shares = answer(raising.scene, nu=nu)["nu_shares"]
        assert shares["violating"] <= nu <= shares["support"]
    assert [answer(each)["status"] for each in (lowering.scene, lowering.solution)] == [
        "optimal",
        "no_margin",
    ]
    assert 0.3 < answer(lowering.scene)["nu_range"]["least"] < 0.35, "so the hint's gap is small"

    scene = counting.scene
    assert counting.question.answer == scene.model.nu * len(scene.points)
    calm, wild = answer(scene), answer(counting.solution)
    assert calm["roles"].count("outside_tube") < 8 >= wild["roles"].count("outside_tube")
    assert wild["tube"] > 2 * calm["tube"]


def test_finding_outliers():
    raising, parting, guessing = steps_of("finding-outliers")
    ball = answer(raising.solution)
    distances = np.linalg.norm(np.subtract(raising.scene.points, ball["centre"]), axis=1)
    outliers = ball["standings"]["wrong"]
    assert (answer(raising.scene)["standings"]["wrong"], 5 <= len(outliers) <= 10) == ([], True)
    assert sorted(np.argsort(-distances)[: len(outliers)]) == outliers

    def pieces_and_gap(gamma):
        reply = answer(parting.scene, gamma=gamma, predict=[[0, 0]], view={"x1": [-3, 3], "x2": [-3, 3]})
        return len(reply["contours"]["boundary"]), reply["predictions"]["labels"][0]

    low, high = (each.value for each in parting.done_when[:2])
    assert pieces_and_gap(parting.scene.model.gamma) == (1, 1)
    assert {pieces_and_gap(gamma) for gamma in (0.4, 0.8, 1.5, high)} == {(2, -1)}
    assert pieces_and_gap(low - 0.02)[0] < pieces_and_gap(low)[0] == 2 < pieces_and_gap(high + 0.1)[0]

    ball, plane = answer(guessing.scene), answer(guessing.solution)
    assert (guessing.scene.model.shape, guessing.solution.model.shape) == ("ball", "plane")
    assert ball["decision"] == pytest.approx(2 * np.array(plane["decision"]), abs=1e-6)


def fresh(lesson, step=0):
    scene = [each for name, _, each in STEPS if name == lesson][step].scene
    return scene.solve_fields(), {"test_method": "fresh", "dataset": scene.document()["recipe"]}


def test_the_threshold():
    body, test = fresh("the-threshold")
    reply = solving.ask("evaluate", body | test)
    f, is_positive = np.array(reply["tested"]["decision"]), np.equal(reply["tested"]["labels"], 1)
    assert np.mean(f[is_positive] > 0) < 0.6 < 0.85 < np.mean(f[is_positive] > -1.3)
    assert np.mean(f[~is_positive] > 0) < np.mean(f[~is_positive] > -1.3) < 0.5
    assert reply["test"]["auc"] == pytest.approx(np.mean(f[is_positive, None] > f[~is_positive]), abs=1e-4)


def test_probabilities():
    (sigmoid,) = solving.ask("solve", fresh("probabilities")[0] | {"probability": True})["calibration"][
        "sigmoids"
    ]
    assert 1 / (1 + np.exp(sigmoid["B"])) == pytest.approx(0.2, abs=0.02)
    body, test = fresh("probabilities", 1)
    narrow, smooth, flat = (
        solving.ask("evaluate", body | test | {"probability": True, "gamma": gamma})["test"]
        for gamma in (100, 0.5, 0.1)
    )
    assert smooth["log_loss"] < 0.3 < flat["log_loss"] < narrow["log_loss"]
    assert smooth["auc"] > narrow["auc"]


def test_choosing_honestly():
    (body, test), axes = fresh("choosing-honestly"), SCENES["choosing-honestly"].panel_settings.search
    best = solving.ask("grid-search", body | {"costs": axes["C"], "gammas": axes["gamma"]})["best"]
    assert best == {"C": 10, "gamma": 1, "error": 0.05}
    before, after = (
        solving.ask("evaluate", body | test | model)["test"]["error"] for model in ({}, {"C": 10, "gamma": 1})
    )
    assert 0.05 < solving.ask("bayes", {"dataset": test["dataset"]})["error"] < after < 0.6 * before
