import io
import json
import zipfile

import numpy as np
import pytest

from tests.support.files import (
    ARFF,
    CSV,
    JSON,
    LABELS,
    LIBSVM,
    POINTS,
    matlab,
    old_workbook,
    open_document,
    saved_by,
    with_last_row,
    workbook,
)
from tests.support.solving import outcome_of

BODY = CSV.partition("\n")[2]
ROWS = [line.split(",") for line in BODY.splitlines()]
EUROPEAN = CSV.replace(",", ";").replace(".", ",")
WIDE = "id,a,b,c,kind\n" + "".join(f"{i},{i / 2},{i * i},{-i}.5,{'xyz'[i % 3]}\n" for i in range(1, 10))
MATRIX = np.column_stack([POINTS, LABELS])
RECORDS = [{"x": x, "y": y, "class": label} for x, y, label in MATRIX.tolist()]


def numbered(header, form):
    return header + "".join(form.format(index, index + 1, *row) for index, row in enumerate(ROWS))


SAVED_FORMS = {
    "clean": CSV,
    "no header": BODY,
    "tabs": CSV.replace(",", "\t"),
    "pipes": CSV.replace(",", "|"),
    "aligned with spaces": CSV.replace(",", "    ").replace("\n", "\n  "),
    "spaces after commas": CSV.replace(",", ", "),
    "decimal commas": EUROPEAN,
    "thousands": EUROPEAN.replace("1200", "1.200"),
    "quoted decimal commas": "\n".join(
        ",".join(f'"{cell}"' for cell in line.split(";")) for line in EUROPEAN.split()
    ),
    "typeset minus": CSV.replace("-", "−"),
    "accounting": CSV.replace("-3.25", "(3.25)").replace("-1,", "1-,"),
    "BOM": CSV.encode("utf-8-sig"),
    "UTF-16": CSV.replace(",", "\t").encode("utf-16"),
    "UTF-16 without a BOM": CSV.encode("utf-16-be"),
    "Windows line ends": CSV.replace("\n", "\r\n"),
    "old Mac line ends": CSV.replace("\n", "\r"),
    "title and comments": "Pets, 2024,,\nsep=,\n\n" + CSV.replace("0.5", "# checked, twice\n0.5"),
    "header in a comment": "# x y class\n" + BODY.replace(",", " "),
    "units row": CSV.replace("\n", "\n(cm),(kg),\n", 1),
    "empty rows and trailing cells": CSV.replace("\n", ",,\n,,,,\n") + ",,,,\n" * 60_000,
    "repeated header": CSV.replace("0.5", "x,y,class\n0.5"),
    "pandas index": numbered(",x,y,class\n", "{0},{2},{3},{4}\n"),
    "pandas without names": numbered(",0,1,2\n", "{0},{2},{3},{4}\n"),
    "R write.csv": numbered('"","x","y","class"\n', '"{1}",{2},{3},"{4}"\n'),
    "R write.table": numbered('"x" "y" "class"\n', '"{1}" {2} {3} "{4}"\n'),
    "label first": numbered("", "{4},{2},{3}\n"),
    "y before x": numbered("y,class,x\n", "{3},{4},{2}\n"),
    "untidy labels": CSV.replace("2,cat", "2, CAT ").replace("0,dog", "0,Dog\u00a0", 1),
    "a stop or a NUL after a label": CSV.replace("2,cat", "2,cat.").replace("0,dog", "0,dog\x00", 1),
    "weights first": numbered("Sample Weight,x,y,class\n", "1.5,{2},{3},{4}\n"),
    "labels as floats": CSV.replace("2,cat", "2,0.0").replace("cat", "0").replace("dog", "+1"),
    "signs as labels": CSV.replace("cat", "-").replace("dog", "+"),
    "LIBSVM": LIBSVM,
    "ARFF": ARFF,
    "JSON": JSON,
    "xlsx": workbook(),
    "xls": old_workbook(),
    "ods": open_document(),
    "MATLAB": matlab(),
    "MATLAB with one matrix": matlab(pets=MATRIX),
    "MATLAB with other names, in rows": matlab(features=MATRIX.T[:2], kind=MATRIX.T[2]),
    "npy": saved_by(np.save, MATRIX),
    "npy with fields": saved_by(np.save, np.rec.fromarrays(MATRIX.T, names="a,b,label")),
    "npz": saved_by(np.savez_compressed, X=POINTS, y=["cat", "dog", "dog", "cat"]),
    "npz without names": saved_by(np.savez, POINTS, LABELS),
    "JSON records": json.dumps(RECORDS, indent=2),
    "JSON lines": "\n".join(map(json.dumps, RECORDS)),
    "a printed array": repr(MATRIX),
    "Python code": f"X = np.array({POINTS})\ny = {LABELS}",
    "MATLAB code": "D = [1.5 2 -1; -3.25 0 1;\n 0.5 1200 1; 4 -1 -1];",
    "Markdown": "| x | y | **class** |\n|--:|--:|:-:|\n" + numbered("", "| {2} | {3} | {4} |\n"),
    "homework": numbered("", "x{1} = ({2}, {3}), y{1} = {4}\n"),
}


@pytest.mark.parametrize("form", SAVED_FORMS)
def test_however_it_was_saved_a_file_gives_the_same_points(upload, form):
    reply = upload(SAVED_FORMS[form])
    assert (reply["points"], reply["labels"]) == (POINTS, LABELS)


@pytest.mark.parametrize(
    ("encoding", "classes"),
    [("cp1252", ["café", "thé"]), ("cp1251", ["кошка", "собака"]), ("gb18030", ["不是好瓜", "是好瓜"])],
)
def test_labels_in_a_legacy_encoding_keep_their_names(upload, encoding, classes):
    reply = upload(CSV.replace("cat", classes[0]).replace("dog", classes[1]).encode(encoding))
    assert reply["classes"] == classes
    assert "If names look wrong" in reply["notes"][0]


def test_rows_with_missing_values_are_listed_by_line(upload):
    reply = upload("Pets\n\n" + CSV + "NA,1,cat\n\n2,,dog\n3,3,\n4,about 5,cat\n")
    assert reply["points"] == POINTS
    assert [(row["line"], row["reason"]) for row in reply["skipped"]] == [
        (8, '"x" is missing'),
        (10, '"y" is missing'),
        (11, '"class" is missing'),
        (12, '"y" is not a usable number: "about 5"'),
    ]


def test_a_first_row_with_a_missing_value_is_not_a_header(upload):
    reply = upload("NA,1,cat\n" + BODY)
    assert (reply["skipped"][0]["line"], reply["columns"]["x1"]) == (1, "1")


def test_ambiguous_columns_and_classes_are_asked_for_with_the_choices(upload):
    reply = upload(WIDE, 422)
    assert reply["field"] == "x1"
    assert [column["name"] for column in reply["choices"]["columns"]] == ["id", "a", "b", "c", "kind"]
    suggested = {field: name for field, name in reply["choices"]["suggested"].items() if name}
    assert len(upload(WIDE, **suggested)["points"]) == 6
    assert upload(WIDE, 422, x1="c", x2="a")["field"] == "positive"

    pair = upload(WIDE, x1="c", x2="a", positive="x", negative="z")
    assert (pair["points"][:2], pair["labels"][:2], pair["classes"]) == (
        [[-2.5, 1], [-3.5, 1.5]],
        [-1, 1],
        ["z", "x"],
    )
    against_the_rest = upload(WIDE, x1="c", x2="a", positive="X")
    assert against_the_rest["labels"] == [-1, -1, 1] * 3


def test_all_the_classes_can_be_kept(upload):
    reply = upload(WIDE, x1="a", x2="b", classes="all")
    assert (reply["classes"], reply["labels"]) == (["x", "y", "z"], [1, 2, -1] * 3)
    many = "".join(f"{i}.5,1.{i},k{i % 11}\n" for i in range(30))
    assert "would be 11, and the limit is 10" in upload(many, 422, classes="all")["detail"]


def test_weights_come_from_a_chosen_column_or_one_named_for_them(upload):
    text = numbered("x,y,class,times\n", "{2},{3},{4},{0}.5\n")
    named = text.replace("times", "sample_weight")
    assert upload(text, weight="times")["weights"] == upload(named)["weights"] == [0.5, 1.5, 2.5, 3.5]
    assert upload(named, x1="x", x2="y", weight="")["weights"] is None


def test_a_test_set_takes_the_training_classes_and_reports_any_other(upload):
    reply = upload("x,y,class\n1,2,CAT\n3,4,fox\n5,6,cat\n", known="dog\nemu\ncat")
    assert (reply["points"], reply["labels"]) == ([[1, 2], [5, 6]], [2, 2])
    assert reply["skipped"] == [{"line": 3, "reason": 'no training point has the class "fox"'}]
    assert '"fox" (1)' in reply["notes"][0]
    assert upload(CSV, known="not cat\ncat")["labels"] == [1, -1, -1, 1]
    assert "none of the training classes" in upload(CSV, 422, known="a\nb")["detail"]


def test_a_number_that_could_be_read_two_ways_is_asked_about(upload):
    text = "x;y;class\n1,234;5;a\n2,345;6;b\n"
    assert '"1,234" on line 2 could be 1234 or 1.234' in upload(text, 422)["detail"]
    assert [upload(text, decimal=mark)["points"][0][0] for mark in ("point", "comma")] == [1234, 1.234]


def zipped(name, size):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr(name, b" " * size)
    return file.getvalue()


REFUSALS = {
    "is empty": "",
    "has no rows with two numbers": "x,y,class\n",
    "has no label column": "n,x,y\n" + "".join(f"{i},{i / 7},{i / 3}\n" for i in range(1, 9)),
    'only the class "cat"': CSV.replace("dog", "cat"),
    "line 3 has 4 cells": CSV.replace("-3.25", "-3,25"),
    "unclosed quotation mark": CSV + '1,2,"cat\n' + BODY * 10,
    "has 10,004 points": BODY * 2501,
    "has 200,000 rows": BODY * 50_000,
    "has 6,000 columns, and the limit is 5,000 features": ",".join(["1"] * 6000) + "\n",
    "not in a format": b"\x89PNG\r\n\x1a\n\x00\x01\x02",
    "not valid JSON": '{"points": [',
    "newer version": '{"format": "svm-playground-scene", "version": 3}',
    "where LIBSVM needs": LIBSVM + "1 1:2 x\n",
    "values for 3 attributes": ARFF + "1,2\n",
    "not an xlsx or ods workbook": zipped("data.csv", 10),
    "unpacks to more than 100 MB": zipped("xl/workbook.xml", 101_000_000),
    "far from the others, at XFD1048576": workbook(far_cell="XFD1048576"),
    "far from the others, at A1048576": workbook(far_cell="A1048576"),
    "far from the others, at ZZZ2": workbook(far_cell="ZZZ2"),
    "far from the others, at BI1048576": with_last_row("<c/>" * 60 + "<c><v>1</v></c>"),
    # The check of the extent cannot read this place, so only the limit on memory stops it.
    "needs more than 500 MB": with_last_row('</row><row r="9"><c x=">" r="BI1048576"><v>1</v></c>'),
    "looks like xlsx, but is damaged": workbook()[:900],
    "Save just the data": matlab(X=np.zeros((6_500_000, 2)), y=np.zeros(2)),
    'has the variables "data"': matlab(data=np.ones(3)),
    "holds pickled objects": saved_by(np.save, np.array([{}, {}])),
    "looks like NumPy, but is damaged": saved_by(np.save, MATRIX)[:140],
    "looks like xls, but is damaged": old_workbook()[:700],
    "has points but no classes": "(3, 7), (4, 9)",
    "shortened with": repr(np.ones((2000, 3))),
    "-2 on line 3 is negative": "x,y,class,sample_weight\n1.5,2,a,1\n3,4.5,b,-2\n",
    "looks like MATLAB, but is damaged": matlab()[:150],
}


@pytest.mark.parametrize("reason", REFUSALS)
def test_a_refusal_names_its_cause(upload, reason):
    assert reason in upload(REFUSALS[reason], 422)["detail"]


def test_a_wrong_choice_lists_the_right_ones(upload):
    assert upload(CSV, 422, x1="z")["detail"] == 'x1: there is no column "z". Choose from "x", "y", "class".'
    assert 'Did you mean "positive"?' in upload(CSV, 422, postive="dog")["detail"]
    assert "over 30 MB" in upload(b"1" * 30_000_001, 413)["detail"]


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(10))
def test_of_damaged_files_many_still_give_points_and_the_rest_are_refused(seed):
    rng = np.random.default_rng(seed)
    samples = [form for form in SAVED_FORMS.values() if isinstance(form, str) and len(form) < 999]
    samples += [WIDE, ARFF, ARFF, LIBSVM, LIBSVM, JSON]
    splinters = [*"\"',;\t\n\r {}:@%#-.e09\x00\x85²٣", "1e999", "@data", "\n\n", "NA", "\ufeff"]
    read = 0
    for _ in range(120):
        content = bytearray(samples[rng.integers(len(samples))].encode())
        for _ in range(rng.integers(1, 8)):
            start = rng.integers(len(content) + 1)
            patch = rng.bytes(1) if rng.random() < 0.1 else splinters[rng.integers(len(splinters))].encode()
            content[start : start + rng.choice([0, 1, 3, 40])] = patch
        reply = outcome_of("import", bytes(content))
        if "points" in reply:
            read += 1
            assert (len(reply["labels"]), set(reply["labels"])) == (len(reply["points"]), {-1, 1}), content
        else:
            assert reply["code"] == ("unreadable" if reply["field"] == "file" else "needs_choice"), content
    assert 10 <= read <= 80
