"""What each lesson says, and what its task promises, checked against the solver."""

import re
from collections import Counter

import numpy as np
import pytest
from scipy.spatial.distance import cdist

from svm_playground.course.lessons.library import Library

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


def test_the_chapters_make_two_weeks_of_short_ones():
    chapters = Counter(lesson.chapter for lesson in Library().lessons.values())
    assert [chapter[:6] for chapter in chapters] == ["Week 1"] * 3 + ["Week 2"] * 2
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
