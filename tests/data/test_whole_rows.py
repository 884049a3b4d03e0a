"""No row is dropped, and none is paired with another row's label."""

import json

import numpy as np
import pytest

from tests.support.files import matlab, saved_by
from tests.support.solving import outcome_of

POINTS, LABELS = [[2, 5], [3, 6.5], [7, 1], [8, 2.5]], [-1, -1, 1, 1]
TEST_POINTS, TEST_LABELS = [[1, 1], [2, 2], [3, 3], [4, 5]], [1, -1, 1, -1]
ROWS = "2,5,ash\n3,6.5,ash\n7,1,yew\n8,2.5,yew\n"
COLUMNS = "import?x1=a&x2=b&label=group"
ARFF = "@relation trees\n@attribute a real % cm\n@attribute b real\n@attribute group {ash,yew}\n@data\n"
TEXTS = {
    "ranks": "rank,a,b,group\n#1,2,5,ash\n2,3,6.5,ash\n3,7,1,yew\n#4,8,2.5,yew\n",
    "tied ranks": "rank,a,b,group\n#1,2,5,ash\n1,3,6.5,ash\n%3,7,1,yew\n4,8,2.5,yew\n",
    "a hash on a cell's second line": "a,b,group,remark\n" + ROWS.replace("5,ash", '5,ash,"plot\n#12"'),
    "a rule in a cell": "a,b,group,remark\n" + ROWS.replace("5,ash", '5,ash,"plot\n---\n// ""B"""'),
    "a hash after a space": 'a,b,group,remark\n2,5,ash,"plot #1"\n3,6.5,ash,plot\n7,1,yew,x\n8,2.5,yew,x',
    "a quotation mark in a comment": 'a,b,group\n# checked,"twice\n' + ROWS.replace("yew", '"yew"'),
    "single quotes": "'a','b','group'\n'2','5','-1'\n3,6.5,'-1'\n7,1,'1'\n8,2.5,1\n",
    "a short rule": "a | b | group\n-|-|-\n" + ROWS.replace(",", " | "),
    "comments in ARFF": ARFF + ROWS.replace("1,yew", "1,yew %it's unsure"),
    "a percent sign in ARFF": (ARFF + ROWS).replace("yew", "'yew 5%'"),
    "columns in different orders": json.dumps(
        {
            "a": {"0": 2, "1": 3, "2": 7, "3": 8},
            "b": {"3": 2.5, "2": 1, "1": 6.5, "0": 5},
            "group": {"2": "yew", "0": "ash", "3": "yew", "1": "ash"},
        }
    ),
}


def sample(reply):
    assert "detail" not in reply, reply["detail"]
    return reply["points"], reply["labels"]


@pytest.mark.parametrize("name", TEXTS)
def test_every_row_is_kept(name):
    reply = outcome_of(COLUMNS, TEXTS[name].encode())
    assert (sample(reply), reply["skipped"]) == ((POINTS, LABELS), [])


def test_a_heading_may_be_blank():
    assert sample(outcome_of("import", f"length,,group\n{ROWS}".encode())) == (POINTS, LABELS)


def test_a_row_that_is_switched_off_is_reported_by_its_line():
    text = f'a,b,group,remark\n1,1,ash,"two\nlines"\n#4,4,ash,x\n# 5,5,ash,x\n{ROWS}'.replace("w\n", "w,x\n")
    reply = outcome_of(COLUMNS, text.encode())
    assert [row["line"] for row in reply["skipped"]] == [4]
    assert reply["notes"] == ["These lines are rows marked as comments, and were left out: 5."]


@pytest.mark.parametrize("last", ["", '9,9,"yew\n'])
def test_a_stray_quotation_mark_swallows_no_rows(last):
    text = ROWS.replace("1,yew", '1,"yew') + last
    assert "line 3 has an unclosed quotation mark" in outcome_of("import", text.encode())["detail"]


def records(points, labels):
    return [{"a": a, "b": b, "label": label} for (a, b), label in zip(points, labels, strict=True)]


TWO_SETS = {
    "npz": saved_by(np.savez, X_train=POINTS, y_train=LABELS, X_test=TEST_POINTS, y_test=TEST_LABELS),
    "other names": saved_by(np.savez, testA=TEST_POINTS, testB=TEST_LABELS, trainA=POINTS, trainB=LABELS),
    "MATLAB": matlab(Xval=TEST_POINTS, yval=TEST_LABELS, X=POINTS, y=LABELS),
    "JSON": json.dumps(
        {"test": records(TEST_POINTS, TEST_LABELS), "train": records(POINTS, LABELS)}
    ).encode(),
}


@pytest.mark.parametrize("name", TWO_SETS)
def test_one_file_gives_the_training_set_and_then_the_test_set(name):
    training = outcome_of("import", TWO_SETS[name])
    assert sample(training) == (POINTS, LABELS)
    columns = "&".join(f"{field}={column}" for field, column in training["columns"].items())
    assert sample(outcome_of(f"import?{columns}&known=-1%0A1", TWO_SETS[name])) == (TEST_POINTS, TEST_LABELS)


def test_unnamed_sets_keep_their_own_labels():
    content = saved_by(np.savez, POINTS, TEST_POINTS, LABELS, TEST_LABELS)
    assert sample(outcome_of("import", content)) == (POINTS, LABELS)


def test_measurements_are_suggested_before_codes_and_flags():
    text = "7300412,0,1.5,2,a\n7300958,1,2,3.5,a\n7311207,1,0.5,-1,b\n7319964,0,-1,0.25,b\n"
    suggested = outcome_of("import", text.encode())["choices"]["suggested"]
    assert [suggested[field] for field in ("x1", "x2", "label")] == ["3", "4", "5"]


def test_the_commonest_classes_are_suggested():
    text = "".join(f"{row}.5,1.{row},{grade}\n" for row, grade in enumerate("34555666667"))
    suggested = outcome_of("import", text.encode())["choices"]["suggested"]
    assert (suggested["negative"], suggested["positive"]) == ("5", "6")
