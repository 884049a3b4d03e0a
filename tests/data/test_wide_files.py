"""Files with many features: every format gives them all, and the limits are refused quickly."""

import json
import subprocess
import sys
from urllib.parse import urlencode

import numpy as np
import pytest

import svm_playground as svm
from svm_playground.data.files.cells import number, readings
from tests.support.files import matlab, saved_by, workbook
from tests.support.solving import ask, outcome_of

X = np.random.default_rng(0).normal(size=(8, 300)).round(4)
Y = np.array([-1, 1] * 4)
NAMES = [f"g{index}" for index in range(300)]
ROWS = [[*row, label] for row, label in zip(X.tolist(), Y.tolist(), strict=True)]
PEOPLE = 'id,age,town,pay,"a, b",sick\n' + "".join(
    f"{700 + 3 * i},{20.5 + i},t{i},{i * i}.25,{-i}.5,{'ny'[i % 2]}\n" for i in range(12)
)


def text_of(rows, separator=","):
    return "".join(separator.join(map(str, row)) + "\n" for row in rows)


def imported(content, **query):
    return outcome_of(f"import?{urlencode(query)}", content.encode() if isinstance(content, str) else content)


FORMS = {
    "CSV": text_of([[*NAMES, "kind"], *ROWS]),
    "decimal commas": text_of([[*NAMES, "kind"], *ROWS], ";").replace(".", ","),
    "spaces, under a commented header": "# " + text_of([[*NAMES, "kind"], *ROWS], " "),
    "row numbers, and the label first": text_of(
        [index, row[-1], *row[:-1]] for index, row in enumerate(ROWS)
    ),
    "LIBSVM": text_of(([row[-1], *map("{}:{}".format, range(1, 301), row)] for row in ROWS), " "),
    "ARFF": "".join(f"@attribute {name} real\n" for name in NAMES)
    + "@attribute c {-1,1}\n@data\n"
    + text_of(ROWS),
    "xlsx": workbook(rows=[[*NAMES, "kind"], *ROWS]),
    "MATLAB": matlab(X=X, y=Y),
    "npy": saved_by(np.save, np.array(ROWS)),
    "npz with other names, in columns": saved_by(np.savez, genes=X.T, tissue=Y),
    "JSON request": json.dumps({"points": X.tolist(), "labels": Y.tolist()}),
    "JSON records": json.dumps([{"x": row[:-1], "y": row[-1]} for row in ROWS]),
    "JSON rows": json.dumps(ROWS),
    "Python code": f"X = {X.tolist()}\ny = {Y.tolist()}",
}


@pytest.mark.parametrize("form", FORMS)
def test_each_format_gives_all_its_features(form):
    reply = imported(FORMS[form], columns="all")
    assert (reply.get("points"), reply.get("labels")) == (X.tolist(), Y.tolist()), reply.get("detail")


def test_a_matrix_for_each_class_may_be_wide():
    reply = imported(json.dumps({"a": X[:5].tolist(), "b": X[5:].tolist()}), columns="all")
    assert (reply["points"], reply["labels"]) == (X.tolist(), [-1] * 5 + [1] * 3)


@pytest.mark.parametrize("width", [1, 3, 300])
def test_our_own_export_gives_its_features_and_not_its_results(width):
    points = X[:, :width].tolist()
    reply = imported(ask("export/csv", {"points": points, "labels": Y.tolist()}))
    assert (reply["points"], reply["labels"], reply["notes"]) == (points, Y.tolist(), [])


def test_all_says_what_it_left_out(upload):
    reply = upload(PEOPLE, columns="all")
    assert reply["features"] == ["age", "pay", "a, b"]
    assert reply["notes"] == ['Left out: "id" (ids); "town" (not numbers).']
    assert '"a, b" (not chosen)' in upload(PEOPLE, x1="age", x2="pay")["notes"][0]
    assert upload(PEOPLE, 422)["field"] == "x1"
    assert '"note" (empty)' in upload(PEOPLE.replace("sick", "sick,note"), columns="all")["notes"][0]


@pytest.mark.parametrize(
    ("columns", "first"),
    [
        ("PAY, age", [0.25, 20.5]),
        ("a, b", [0.5]),
        ('id,"a, b",age', [700, 0.5, 20.5]),
        ("id:age", [700, 20.5]),
    ],
)
def test_columns_are_taken_as_named(upload, columns, first):
    assert upload(PEOPLE, columns=columns)["points"][0] == first


@pytest.mark.parametrize(
    ("query", "reason"),
    [
        ({"columns": "age,wage"}, 'there is no column "wage"'),
        ({"columns": "age,age"}, "already in use"),
        ({"columns": "age,town"}, '"town" does not hold numbers'),
        ({"columns": ""}, "names no column"),
        ({"columns": "all", "x1": "age"}, "takes the place of x1 and x2"),
    ],
)
def test_a_wrong_choice_of_columns_names_its_fault(upload, query, reason):
    assert reason in upload(PEOPLE, 422, **query)["detail"]


def test_one_feature_is_offered_but_never_assumed(upload):
    text = "height,sex\n1.5,F\n1.9,M\n1.6,F\n"
    suggested = upload(text, 422)["choices"]["suggested"]
    reply = upload(text, **{name: value for name, value in suggested.items() if value})
    assert (reply["points"], reply["features"]) == ([[1.5], [1.9], [1.6]], ["height"])


def test_a_wide_file_without_labels_gets_a_question(upload):
    assert "has no label column" in upload(text_of(X.tolist()), 422, columns="all")["detail"]


def test_a_sparse_test_file_need_not_mention_every_feature(upload):
    reply = upload("1 1:2 2:3\n-1 2:5\n", columns="1:4", known="-1\n1")
    assert reply["points"] == [[2, 3, 0, 0], [0, 5, 0, 0]]


def test_a_row_with_an_empty_cell_is_skipped_but_a_short_one_is_refused(upload):
    assert len(upload(PEOPLE + "1,2.5,t,3.5,4.5,\n", columns="all")["skipped"]) == 1
    assert (
        "line 14 has 5 values where most have 6"
        in upload(PEOPLE + "1,2.5,t,4.5,y\n", 422, columns="all")["detail"]
    )


def test_the_quick_way_to_read_a_number_agrees_with_the_careful_one():
    for whole in ("0", "-0", "7", "-12", "007", "999", "1000"):
        for cell in (whole + mark + digits for mark in ".," for digits in ("5", "250", "000", "1234")):
            # A currency sign takes the careful way.
            assert readings(cell) == (number(f"{cell}€", "."), number(f"{cell}€", ",")), cell


def test_python_reads_the_features_with_their_names(tmp_path):
    (file := tmp_path / "people.csv").write_text(PEOPLE)
    data = svm.read(file, columns=["a, b", "pay", "age"])
    again = svm.from_link(svm.to_link(*data, **data.fields))
    assert (again.X[1].tolist(), again.fields["axis_names"]) == ([-1.5, 1.25, 21.5], ("a, b", "pay", "age"))


_CAPPED = """
import resource, sys, time
from svm_playground import InputError, api
for code in sys.argv[1:]:
    resource.setrlimit(resource.RLIMIT_DATA, (700_000_000, 700_000_000))
    content, start = eval(code).encode(), time.process_time()
    try:
        print(len(api.call("import?columns=all&positive=b", content)["points"]), end="")
    except InputError as error:
        print(error, end="")
    print(f"|{time.process_time() - start}")
"""
TOO_LARGE = {
    "'1,' * 10_000_000 + 'a'": "10,000,001 columns, and the limit is 5,000 features",
    "('1.5,' * 5001 + 'a\\n' + '2.5,' * 5001 + 'b\\n') * 2": "5,001 features, and the limit is 5,000",
    "('1,' * 999 + '1\\n') * 10_000": "the limit is 1,000,000 numbers",
    "('1.5,' * 101 + 'a\\n' + '2.5,' * 101 + 'b\\n') * 5000": "10,000 points of 101 features",
    "'1,2,a\\n' * 9000 + '1,' * 4000 + 'b'": "the limit is 1,000,000 numbers",
    "('1.5,' * 3000 + 'a\\n') * 9 + '2.5,' * 3001 + 'b'": "line 10 has 3,002 cells",
    "''.join(f'{i % 2} 1:1 {i + 2}:1\\n' for i in range(40_000))": "the limit is 1,000,000 numbers",
    "'1 1:1\\n' * 9000 + '-1 2:1 5000:1'": "the limit is 1,000,000 numbers",
    "'@attribute a real\\n' * 5000 + '@data\\n' + '{}\\n' * 9000": "the limit is 1,000,000 numbers",
    """'{"labels":[1,2,1],"points":[[1,2],[3,4],[' + '1,' * 900_000 + '1]]}'""": 'row 3 of "points"',
    """'{"y":[1,2,1],"X":[[1,2,3],[4,5],[6,7,8]]}'""": 'row 2 of "X" has 2 values where most have 3',
    """str([{f'k{i}': 1} for i in range(5000)]).replace("'", '"')""": "the limit is 1,000,000 numbers",
    "'[' + '[],' * 9_000_000 + '[]]'": "the limit is 1,000,000 numbers",
    "'X = [' + '1 ' * 9_000_000 + ']'": "the limit is 1,000,000 numbers",
}


@pytest.mark.slow
@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux enforces the cap on memory.")
def test_what_is_past_a_limit_is_refused_in_little_time_and_memory():
    output = subprocess.run(
        [sys.executable, "-c", _CAPPED, *TOO_LARGE], capture_output=True, text=True, timeout=120, check=True
    )
    for line, reason in zip(output.stdout.splitlines(), TOO_LARGE.values(), strict=True):
        message, _, seconds = line.rpartition("|")
        assert reason in message
        assert float(seconds) < 5, line


@pytest.mark.parametrize(
    "headings",
    [[0, 1, 2, "y"], [400.5, 402.5, 404.5, "type"], [*(4000 - i * i for i in range(9)), "oil"], [*range(12)]],
    ids=str,
)
def test_numbered_headings_are_no_point(headings):
    points = X[:, : len(headings) - 1].tolist()
    rows = [[*point, label] for point, label in zip(points, Y, strict=True)]
    reply = imported(text_of([headings, *rows]), columns="all", classes="all")
    assert (reply["points"], reply["features"]) == (points, list(map(str, headings[:-1])))


def test_a_counting_header_is_found_above_a_constant_last_column():
    rows = [[label, *point, 0] for point, label in zip(X[:, :9].tolist(), Y, strict=True)]
    assert imported(text_of([range(11), *rows]), columns="all")["points"] == [row[1:] for row in rows]


@pytest.mark.parametrize("first", [["s0", 1, 2, 3, "a"], ["s0", 1, 2, 3, 1], ["s0", 5.1, 3.5, 1.4, "rare"]])
def test_a_first_point_whose_numbers_are_in_order_is_kept(first):
    classes = (0, 1) if first[-1] == 1 else "ab"
    rows = [[f"s{i + 1}", *point, classes[i % 2]] for i, point in enumerate(X[:, :3].tolist())]
    assert imported(text_of([first, *rows]), columns="all", classes="all")["points"][0] == first[1:4]


@pytest.mark.parametrize("weights", [None, [1, 2] * 4])
@pytest.mark.parametrize("names", [["a", "sample_weight", "b"], ["7.5", "3", "7.5"], ["label", "id", "no"]])
def test_our_own_export_comes_back_whatever_its_features_are_named(names, weights):
    request = {"points": X[:, :3].tolist(), "labels": Y.tolist(), "sample_weight": weights}
    reply = imported(ask("export/csv", request | {"names": {"features": names}}))
    assert (reply["points"], reply["weights"]) == (request["points"], weights)


def test_measurements_are_no_ids_whatever_their_name():
    rows = [[100.0 + 7 * i, *point, Y[i]] for i, point in enumerate(X[:, :3].tolist())]
    reply = imported(text_of([["id", "CO", "NO", "Index", "class"], *rows]), columns="all")
    assert reply["features"] == ["CO", "NO", "Index"]


def test_ids_are_told_by_their_heading_where_there_is_one():
    rows = [[215_301 + 7919 * i, X[i, 0], 500_017 + 3 * i, X[i, 1], i % 3, Y[i]] for i in range(8)]
    headings = ["price", "Mach number", "PatientNumber", "size", "room number", "class"]
    reply = imported(text_of([headings, *rows]), columns="all")
    assert reply["features"] == ["price", "Mach number", "size", "room number"]
    assert reply["notes"] == ['Left out: "PatientNumber" (ids).']
    assert imported(text_of(rows), columns="all", label="6")["notes"] == ['Left out: "1" (ids).']


def test_a_yes_or_no_feature_does_not_silently_replace_a_first_label():
    rows = [[(3, 1, 2)[i % 3], X[i, 0], i // 4, X[i, 1], X[i, 2]] for i in range(8)]
    reply = imported(text_of(rows), columns="all", classes="all")
    assert (reply["field"], reply["choices"]["suggested"]["label"]) == ("label", "1")


def test_a_range_that_runs_backwards_says_so():
    assert "runs backwards" in imported(PEOPLE, columns="pay:age")["reason"]


def test_a_columns_span_is_measured_with_the_files_own_decimal_mark():
    reply = imported("size;mass;depth;kind\n9,456;1,25;1,125;a\n12,5;2,5;2,625;b\n", columns="all")
    spans = [column["span"] for column in reply["choices"]["columns"][:3]]
    assert spans == pytest.approx([3.044, 1.25, 1.5])
