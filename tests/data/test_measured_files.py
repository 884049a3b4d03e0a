"""Files with a measured target, or with no outcome at all."""

import json

import numpy as np
import pytest

from tests.support.files import matlab, saved_by, workbook

TIMES = [0.5, 1.25, 2.0, 2.0, 3.5, 4.75, 6.0, 7.5]
SPEEDS = [0.0, -1.3, 2.7, 14.25, 9.5, -20.1, 3.75, 8.0]
ROWS = list(map(list, zip(TIMES, SPEEDS, strict=True)))
POINTS = [[time] for time in TIMES]


def table(header, rows=ROWS):
    return header + "".join(",".join(map(str, row)) + "\n" for row in rows)


CURVE = table("time,speed\n")
HOUSES = table(
    "area,rooms,garden,age,price\n",
    [[50.5 + i, 1 + i % 4, i % 2, 7 * (i % 3), 90.5 + i * i] for i in range(24)],
)
FORMS = {
    "two columns": CURVE,
    "no header": table(""),
    "row numbers": table("Index,time,speed\n", [[index, *row] for index, row in enumerate(ROWS, 1)]),
    "y first": table("y,x\n", [row[::-1] for row in ROWS]),
    "a heading that could be a label's": table("target,time\n", [row[::-1] for row in ROWS]),
    "decimal commas": CURVE.replace(",", ";").replace(".", ","),
    "pairs": ", ".join(f"({time}, {speed})" for time, speed in ROWS),
    "LIBSVM": "".join(f"{speed} 1:{time}\n" for time, speed in ROWS),
    "ARFF": table("@attribute time real\n@attribute speed real\n@data\n"),
    "xlsx": workbook(rows=[["time", "speed"], *ROWS]),
    "MATLAB": matlab(X=np.array(POINTS), Y=np.array(SPEEDS)[:, None]),
    "npy": saved_by(np.save, np.array(ROWS)),
    "npz with the columns' names": saved_by(np.savez, table=np.array(ROWS), headings=["time", "speed"]),
    "Python code": f"x = {TIMES}\ny = {SPEEDS}",
}


def suggested(reply):
    return {name: value for name, value in reply["choices"]["suggested"].items() if value}


@pytest.mark.parametrize("form", FORMS)
def test_a_measured_column_is_suggested_as_the_target_and_never_becomes_classes(upload, form):
    question = upload(FORMS[form], 422, classes="all")
    reply = upload(FORMS[form], **suggested(question))
    assert (question["field"], question["code"]) == ("target", "needs_choice")
    assert (reply["task"], reply["points"], reply["targets"]) == ("regress", POINTS, SPEEDS)


@pytest.mark.parametrize("query", [{}, {"columns": "all"}], ids=str)
def test_a_feature_with_few_values_is_not_taken_for_the_label(upload, query):
    assert suggested(upload(HOUSES, 422, **query)) == {"columns": "all", "target": "price"}


def test_any_column_can_be_predicted(upload):
    assert upload(HOUSES, target="rooms", columns="area")["targets"][:5] == [1, 2, 3, 4, 1]
    assert upload(HOUSES, target="price", x1="age")["points"][:2] == [[0], [7]]
    assert upload(HOUSES, target="")["columns"]["target"] == "price"
    assert upload(HOUSES, label="garden", columns="all")["labels"][:2] == [-1, 1]


def test_unlabelled_points_take_every_measurement_but_no_classes(upload):
    reply = upload(table("time,speed,class\n", [[*row, 1] for row in ROWS]), unlabelled="true")
    assert (reply["task"], reply["points"], "labels" in reply) == ("outliers", ROWS, False)
    assert reply["notes"] == ['Left out: "class" (classes).']
    assert suggested(upload(table("time\n", POINTS), 422)) == {"columns": "all", "unlabelled": True}


def test_a_row_without_a_target_is_listed_and_weights_are_kept(upload):
    reply = upload("x,y,sample_weight\n1,2.5,3\n2,NA,1\n3,high,1\n4,0.5,2\n5,7,1\n", target="y")
    assert (reply["targets"], reply["weights"]) == ([2.5, 0.5, 7], [3, 2, 1])
    assert [row["reason"] for row in reply["skipped"]] == [
        '"y" is missing',
        '"y" is not a usable number: "high"',
    ]


@pytest.mark.parametrize(
    ("query", "detail"),
    [
        ({"target": "kind"}, 'target: "kind" does not hold numbers'),
        ({"target": "cost"}, 'target: there is no column "cost"'),
        ({"target": "y", "label": "kind"}, "target: cannot be given along with label"),
        ({"target": "y", "unlabelled": "true"}, "target: cannot be given along with unlabelled"),
        ({"target": "y", "columns": "x,y"}, 'columns: "y" is a column that is already in use'),
    ],
)
def test_a_wrong_target_is_refused_by_name(upload, query, detail):
    assert upload("x,y,kind\n1,2.5,a\n2,3.5,b\n3,1.5,a\n", 422, **query)["detail"].startswith(detail)


SCENE = {"format": "svm-playground-scene", "points": POINTS, "targets": SPEEDS}


@pytest.mark.parametrize(
    "content",
    [
        table("speed,note,time\n", [[speed, "a", time] for time, speed in ROWS]),
        json.dumps(SCENE | {"names": {"features": ["time"], "target": "velocity"}}),
    ],
    ids=["table", "scene"],
)
def test_a_test_file_is_matched_by_name(upload, content):
    reply = upload(content, columns="time", target="speed", test="true")
    assert (reply["points"], reply["targets"], reply["scene"]) == (POINTS, SPEEDS, None)


def test_a_file_that_holds_both_sets_gives_the_one_asked_for(upload):
    X, y = np.array(ROWS), np.array(SPEEDS) / 3
    content = saved_by(np.savez, X_train=X[:5], y_train=y[:5], X_test=X[5:], y_test=y[5:])
    assert upload(content, target="")["targets"] == y[:5].tolist()
    assert upload(content, target="y_train", test="true")["targets"] == y[5:].tolist()


def test_a_format_that_states_its_task_needs_no_question(upload):
    for content in (SCENE, {"points": POINTS, "targets": SPEEDS}):
        reply = upload(json.dumps(content))
        assert (reply["task"], reply["points"], reply["targets"]) == ("regress", POINTS, SPEEDS)
