"""A saved scene that serves as a test file is matched by name, as a table is."""

import json

import pytest

from tests.support.solving import ask

NAMES = {"x1": "age", "x2": "pay", "negative": "M", "positive": "F"}
POINTS = [[index / 7, 1.234 - index] for index in range(24)]


def saved(labels, names=NAMES):
    scene = {"points": POINTS[: len(labels)], "labels": labels, "names": names}
    return json.dumps({"format": "svm-playground-scene", "version": 1} | scene)


def test_its_error_is_that_of_the_same_points_in_a_table(upload):
    labels = [1] * 7 + [-1] * 17
    table = "age,pay,sex\n" + "".join(
        f"{age},{pay},{'F' if label == 1 else 'M'}\n"
        for (age, pay), label in zip(POINTS, labels, strict=True)
    )
    training = {"points": [POINTS[11], POINTS[12]], "labels": [-1, 1], "mode": "hard", "test_method": "own"}
    for file in (saved(labels), table):
        test = upload(file, x1="age", x2="pay", label="sex", known="F\nM")
        reply = ask("evaluate", training | {"test_points": test["points"], "test_labels": test["labels"]})
        assert reply["test"]["error"] == pytest.approx(0.208, abs=5e-4)


def test_its_columns_are_matched_by_name(upload):
    assert upload(saved([1, -1]), x1="pay", x2="age", known="M\nF")["points"] == [
        at[::-1] for at in POINTS[:2]
    ]
    refusal = upload(saved([1, -1]), 422, x1="pay", x2="kids", known="M\nF")
    assert 'no column "kids"' in refusal["detail"]
    assert refusal["choices"]["suggested"]["x1"] == "pay"


@pytest.mark.parametrize(
    ("labels", "known"), [([1, -1], "−1\n+1"), ([1], "−1\n+1"), ([1, -1], "A\nB\nC"), ([2, -1, 1], "A\nB\nC")]
)
def test_classes_without_names_keep_their_numbers(upload, labels, known):
    assert upload(saved(labels, {}), known=known)["labels"] == labels


def test_other_classes_and_an_empty_scene_are_refused(upload):
    assert "none of the training classes" in upload(saved([1, -1]), 422, known="cat\ndog")["detail"]
    assert "without points" in upload(saved([]), 422, known="M\nF")["detail"]
