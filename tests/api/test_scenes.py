"""A scene gets the same validation from a link, a file or a message."""

import base64
import json
import zlib

import pytest

from svm_playground.api.operation import Host, Queue
from svm_playground.api.table import OPERATIONS
from svm_playground.course.lessons.scenes import changed_scene, stated_scene, whole_scene
from tests.support.solving import ask, outcome_of

SCENE = {"format": "svm-playground-scene", "version": 1, "points": [[1, 1], [2, 3]], "labels": [-1, 1]}


def opened_from_each_source(document):
    text = json.dumps(document)
    link = "s=1." + base64.urlsafe_b64encode(zlib.compress(text.encode())).decode()
    from_file = outcome_of("import", text)
    return [
        outcome_of("links/open", {"query": link}),
        from_file.get("scene", from_file),
        outcome_of("scenes/open", {"scene": document}),
    ]


@pytest.mark.parametrize(
    "change",
    [{}, {"model": {"kernel": "poly", "coef0": 0}}, {"names": {"x1": "é" * 210}}, {"panel": "path"}],
    ids=lambda change: str(change)[:30],
)
def test_a_good_scene_is_the_same_from_every_source(change):
    link, file, message = opened_from_each_source(SCENE | change)
    assert link == file == message
    assert link["points"] == SCENE["points"]


@pytest.mark.parametrize(
    ("change", "excerpt"),
    [
        ({"model": {"C": -1}}, "must be at least"),
        ({"model": {"gamma": 1e31}}, "must be at most"),
        ({"model": {"degree": 2.5}}, "must be a whole number"),
        ({"model": {"kernel": "linear"}}, "cannot have the identity map or the linear kernel"),
        ({"model": {"feature_map": "cubes"}}, "must be 'identity', 'squares'"),
        ({"points": [[1, 1], [2, 1e101]]}, "must be at most 1e+100"),
        ({"labels": [0, 1]}, "must be -1, 1, 2"),
        ({"labels": [1]}, "as many labels as points"),
        ({"view": {"x1": [1, 0], "x2": [0, 1]}}, "low end first"),
        ({"recipe": {"name": "gap", "noise": 3}}, "must be at most 2"),
        ({"names": {"x1": 3}}, "must be text"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_bad_scene_is_refused_for_the_same_cause_from_every_source(change, excerpt):
    refusals = opened_from_each_source(SCENE | change)
    assert [(each["field"], excerpt in each["reason"]) for each in refusals] == [
        ("link", True),
        ("file", True),
        ("scene", True),
    ]


def test_in_a_file_or_a_message_what_the_picture_does_not_need_is_ignored():
    written = SCENE | {
        "comment": "week 3",
        "model": {"degree": 2.0, "C": None, "colour": "red"},
        "view": {"x1": [0, 3], "x2": [0, 4], "stretch": 0},
        "recipe": None,
        "panel": "later",
        "panel_settings": {"loss": "huber", "angle": 10},
        "lesson": "No Such",
    }
    clean = {"model": {"degree": 2}, "view": {"x1": [0, 3], "x2": [0, 4]}, "panel_settings": {"angle": 10}}
    expected = ask("scenes/open", {"scene": SCENE | clean})
    assert ask("scenes/open", {"scene": written}) == expected
    assert ask("import", json.dumps(written))["scene"] == expected | {"comment": "week 3", "recipe": None}


@pytest.mark.parametrize(("size", "queue"), [(50, Queue.INLINE), (5000, Queue.LARGE)])
def test_a_recipe_is_queued_by_the_numbers_that_it_makes(size, queue):
    recipe = {"name": "needles", "size": size, "noisy_features": 198}
    packed = base64.urlsafe_b64encode(zlib.compress(json.dumps({"recipe": recipe}).encode())).decode()
    requests = [
        ("generate", recipe),
        ("scenes/open", {"scene": {"recipe": recipe}}),
        ("links/open", {"query": f"s=2.{packed}"}),
        ("links/open", {"query": f"lesson=any&dataset=needles&size={size}&noisy_features=198"}),
    ]
    assert {OPERATIONS[name].job(body, {}, Host()).queue for name, body in requests} == {queue}


@pytest.mark.parametrize(
    ("query", "task", "model"),
    [
        ("task=regress", "regress", {"space": "kernel", "epsilon": 0.2, "standardize_target": False}),
        ("dataset=hills&nu=0.4&C=3&standardize_target=1", "regress", {"nu": 0.4, "standardize_target": True}),
        ("dataset=ring&shape=ball", "outliers", {"space": "kernel", "nu": 0.1, "shape": "ball"}),
        ("dataset=moons&nu=0.3", None, {"nu": 0.3}),
        ("dataset=moons&loss=squared_hinge", None, {"loss": "squared_hinge"}),
    ],
)
def test_each_task_and_formulation_survives_a_link_and_a_file(query, task, model):
    scene = ask("links/open", {"query": query})
    assert (scene["version"], scene.get("task"), scene["model"] | model) == (2, task, scene["model"])
    assert ("labels" in scene, "targets" in scene) == (task is None, task == "regress")
    scene["points"][0][0] += 1  # The link must now hold the points.
    assert ask("links/open", {"query": ask("links", {"scene": scene})["link"].partition("?")[2]}) == scene
    assert ask("import", json.dumps(scene))["scene"] == scene


def test_the_newer_parameters_at_their_defaults_leave_a_scene_at_version_1():
    model = {"loss": "hinge", "epsilon": 0.1, "shape": "plane", "standardize_target": False}
    plain = ask("scenes/open", {"scene": SCENE})
    assert ask("scenes/open", {"scene": SCENE | {"task": "classify", "model": model}}) == plain
    assert (plain["version"], {"task", "targets"} & plain.keys(), model.keys() & plain["model"]) == (
        1,
        set(),
        set(),
    )


@pytest.mark.parametrize(
    ("query", "excerpt"),
    [
        ("nu=0.3&C=2", "both nu and C"),
        ("dataset=line&nu=0.3&epsilon=1", "both nu and epsilon"),
        ("nu=0.3&loss=squared_hinge", "both nu and the loss"),
        ("dataset=line&epsilon=-1", "epsilon: must be at least 0"),
        ("task=outliers&dataset=moons", 'a data set for "classify"'),
    ],
)
def test_words_that_conflict_are_refused_by_name(query, excerpt):
    assert excerpt in outcome_of("links/open", {"query": query})["reason"]


def test_a_lessons_step_may_change_the_task():
    scene = stated_scene("dataset=diabetes&nu=0.3")
    assert (scene.task, scene.points, len(whole_scene(scene).targets)) == ("regress", [], 442)
    assert changed_scene(scene, {"model": {"nu": False}}, "step").model.nu is None
    for change, route in [
        ({"recipe": {"name": "ring"}}, "one-class"),
        ({"task": "outliers"}, "one-class"),
        ({"task": "classify", "points": [[0, 0], [1, 1]], "labels": [-1, 1]}, "solve"),
    ]:
        changed = changed_scene(stated_scene("dataset=wave"), change, "step")
        assert (changed.route, changed.targets) == (route, [])


@pytest.mark.parametrize(
    ("change", "place"),
    [
        ({"model": {"kernal": "rbf"}}, "model.kernel"),
        ({"model": {"c": 5}}, "model.C"),
        ({"model": {"lambda": 5}}, "model.C, which is 1/lambda"),
        ({"kernel": "rbf"}, "model.kernel"),
        ({"sample_weight": [1, 2]}, "weights"),
    ],
)
def test_a_written_scene_never_drops_a_part_of_its_model(change, place):
    assert f"Give it as {place}," in str(outcome_of("scenes/open", {"scene": SCENE | change}))


def test_a_later_releases_fields_are_still_passed_over():
    later = SCENE | {"colours": "warm", "model": {"C": 5, "solver": "new"}}
    assert ask("scenes/open", {"scene": later})["model"]["C"] == 5
