"""`svm-playground grade` and `sheets`."""

import csv
import html
import io
import zipfile
from pathlib import Path

import pytest

from svm_playground.commands.main import main
from tests.support.homework import right_answer
from tests.support.server import ROOT
from tests.support.solving import ask

ASSIGNMENT, KEY = str(ROOT / "examples/lessons/homework-1.md"), "spring 2027, week 1"


@pytest.fixture(autouse=True)
def in_a_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def answers_of(student):
    lines = ["svm-playground answers 1", "assignment: homework-1", f"student: {student}"]
    for number, kind in enumerate(["hard_linear", "soft_linear"], 1):
        posed = ask("problems", {"kind": kind, "student": student, "assignment": KEY})
        lines += ["", f"problem {number} ({kind}): {KEY}"]
        for name, value in right_answer(posed, 1 / posed["problem"].get("C", 1)).items():
            entries = [at + 1 for at in value] if name == "support_vectors" else value
            lines.append(f"{name}: {value if isinstance(value, str) else '; '.join(map(str, entries))}")
    return "\n".join([*lines, "", "end", ""])


def zipped(files):
    with zipfile.ZipFile(content := io.BytesIO(), "w") as archive:
        for day, (name, text) in enumerate(files.items(), 1):
            archive.writestr(zipfile.ZipInfo(name, (2027, 1, day, 0, 0, 0)), text)
    return content.getvalue()


def marks(files, *flags):
    Path("in.zip").write_bytes(zipped(files))
    assert main(["grade", ASSIGNMENT, "in.zip", *flags]) == 0
    with Path("homework-1-marks.csv").open(encoding="utf-8-sig", newline="") as table:
        return list(csv.DictReader(table))


def test_files_as_students_and_course_sites_save_them():
    pasted = "".join(
        f"<p>{html.escape(line).replace(' ', '&nbsp;')}</p>" for line in answers_of("d&d").split("\n")
    )
    files = {
        "Ann_1_assignsubmission_file_/a.txt": answers_of("ann"),
        "b.txt": answers_of("Bø").replace("\n", "\r\n").encode("utf-16"),
        "c.zip": zipped({"inner/c.txt": "Hello,\n\n" + answers_of("cy") + "Thanks!"}),
        "d_assignsubmission_onlinetext_/onlinetext.html": f"<html><body>{pasted}</body></html>",
        "__MACOSX/._a.txt": b"\0\5",
    }
    rows = [(row["student"], row["status"], row["total"], row["out of"], row["note"]) for row in marks(files)]
    assert rows == [(student, "marked", "7", "7", "") for student in ("ann", "Bø", "cy", "d&d")]


def test_trouble_is_reported_in_its_row_and_stops_nothing():
    Path("class.csv").write_text("ANN,Ann A\nbo,Bo B\ncy,\ndi,\ned,\nfay,\n")
    files = {
        "1.txt": answers_of("ann"),
        "2.txt": answers_of("ann").replace("\nb: ", "\nb: 1+"),
        "3.txt": answers_of("bo").partition("problem 2")[0],
        "4.txt": answers_of("cy").replace(KEY, "last year"),
        "5.txt": answers_of("ann").replace("student: ann", "student: di") + "score: 8",
        "6.txt": answers_of("ed").replace("w: ", "w: 1; ").replace("margin: ", "margin: ?"),
        "7.txt": answers_of("zed"),
        "8.png": bytes(range(256)),
        "9.zip": b"PK",
        "empty.txt": "",
    }
    rows = {row["file"] or row["student"]: row for row in marks(files, "--students", "class.csv")}
    assert int(rows.pop("5.txt")["total"]) < 2
    assert {name: (row["status"], row["total"]) for name, row in rows.items()} == {
        "1.txt": ("repeated", ""),
        "2.txt": ("marked", "6"),
        "3.txt": ("damaged", "4"),
        "6.txt": ("marked", "5"),
        "7.txt": ("unlisted", "7"),
        **dict.fromkeys(("4.txt", "8.png", "9.zip", "empty.txt"), ("foreign", "")),
        **dict.fromkeys(("cy", "fay"), ("missing", "")),
    }
    assert (rows["2.txt"]["student"], rows["2.txt"]["1 b"], rows["2.txt"]["1 w"]) == ("ANN", "0", "1")
    assert ("would get 7" in rows["1.txt"]["note"], rows["6.txt"]["note"].count("unreadable")) == (True, 2)


def test_names_stay_text_in_a_spreadsheet():
    names = ["=1+1", "@a", "007", "1e5", "3-4", "123456789012345678", "1234567"]
    rows = marks({f"={number}.txt": answers_of(name) for number, name in enumerate(names)})
    assert {row["student"] for row in rows} == {*(f"'{name}" for name in names[:-1]), "1234567"}
    assert {row["file"][:2] for row in rows} == {"'="}


def test_a_stored_file_of_answers_is_marked_from_a_folder():
    assert main(["grade", ASSIGNMENT, str(ROOT / "tests/released/answers"), "--output", "out.csv"]) == 0
    assert '"s1001","marked",7,7,' in Path("out.csv").read_text("utf-8")


def test_sheets_hold_no_solution_and_the_key_does():
    Path("class.txt").write_text("Ng, <b>Jo</b>\n\nann\n")
    assert main(["sheets", ASSIGNMENT, "class.txt"]) == 0
    sheets, key = (Path(f"homework-1-{name}.html").read_text("utf-8") for name in ("sheets", "key"))
    assert [text.count("<article>") for text in (sheets, key)] == [2, 2]
    assert [text.count('class="boundary"') for text in (sheets, key)] == [0, 4]
    assert ("Ng, &lt;b&gt;Jo" in sheets, "so the margin is" in sheets, "so the margin is" in key) == (
        True,
        False,
        True,
    )


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["grade", "absent.md", "."], "absent.md: cannot be read"),
        (["grade", str(ROOT / "examples/lessons/01-moons.md"), "."], "is a lesson"),
        (["grade", ASSIGNMENT, "absent"], "absent: No such file"),
        (["grade", "practice", "."], "holds no files"),
    ],
)
def test_a_wrong_argument_gets_one_line(arguments, words, capsys):
    assert main(arguments) == 1
    said = capsys.readouterr().err
    assert (words in said, said.count("\n")) == (True, 1)


def test_the_last_attempt_counts():
    right = answers_of("ann")
    wrong = right.replace("\nb: ", "\nb: 1+")
    (row,) = marks({"a.txt": f"{wrong}Corrected:\n" + right.replace("\n", "\n> ").replace("svm", "Svm")})
    assert (row["total"], "2 sets" in row["note"]) == ("7", True)
    with zipfile.ZipFile("tie.zip", "w") as archive:
        for name, text in {"a (1).txt": right, "a.txt": wrong}.items():
            archive.writestr(zipfile.ZipInfo(name), text)
    Path("one.txt").write_text(right)
    for name in ("tie.zip", "one.txt"):
        assert main(["grade", ASSIGNMENT, name]) == 0
        assert '"marked",7,7' in Path("homework-1-marks.csv").read_text("utf-8")


def test_a_newer_file_with_no_problems_does_not_displace_a_full_one():
    empty = "svm-playground answers 1\nassignment: other\nstudent: s1001\nend\n"
    rows = marks({"full.txt": answers_of("s1001"), "empty.txt": empty})
    assert [(row["status"], row["total"]) for row in rows] == [("marked", "7"), ("repeated", "")]


def test_each_student_in_a_file_gets_a_row():
    rows = marks({"both.txt": answers_of("ann").strip() + answers_of("bo")})
    assert [(row["student"], row["status"], row["total"]) for row in rows] == [
        ("ann", "marked", "7"),
        ("bo", "marked", "7"),
    ]


def quoted(text):
    return "".join(f"> {line}\n" for line in text.split("\n"))


def test_a_corrected_email_is_marked_and_not_the_copy_that_it_quotes():
    new = answers_of("ann")
    old, heading = new.replace("\nb: ", "\nb: 1+"), "On Monday, Ann wrote:\n"
    for files in (
        {"above.txt": new + heading + quoted(old)},
        {"below.txt": heading + quoted(old + heading + quoted(old)) + new},
        {"outlook.txt": f"{new}\n________\nFrom: Ann\nSent: Monday\n\n{old}"},
        {"mail.html": f"{new}<blockquote type=cite>{old}</blockquote>".replace("\n", "<br>")},
        {"own.txt": new, "later.txt": "Did you get it?\n" + quoted(old)},
    ):
        assert marks(files)[0]["total"] == "7", list(files)


def test_the_file_of_another_assignment_with_the_same_key_is_foreign():
    (row,) = marks({"a.txt": answers_of("ann").replace("homework-1", "homework-2")})
    assert (row["status"], row["total"], "same key" in row["note"]) == ("foreign", "", True)


@pytest.mark.parametrize(("assignment", "is_said"), [("practice", True), (ASSIGNMENT, False)])
def test_grade_says_when_the_solutions_were_shown(assignment, is_said, capsys):
    assert main(["grade", assignment, str(ROOT / "tests/released/answers")]) == 0
    assert ("shows its worked solutions" in capsys.readouterr().out) == is_said
