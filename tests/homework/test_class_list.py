import re
from pathlib import Path

import pytest

from svm_playground.commands.homework import _students

IDS = ["s1001", "s1002"]
TABLE = "s1001;Lee, Ann\ns1002;Søren\n"


def read(folder: Path, name, content):
    (folder / name).write_bytes(content if isinstance(content, bytes) else content.encode())
    return _students(folder / name)


@pytest.mark.parametrize("name", ["class.csv", "class.txt"])
@pytest.mark.parametrize(
    "content",
    [
        TABLE,
        TABLE.encode("cp1252"),
        TABLE.replace(";", "\t").encode("utf-16"),
        's1001,"Lee; Ann\nB."\n"s1002",Bo\n',
        "sep=;\nAutumn term\n\nStudent ID;Name\n" + TABLE,
        "| id | name |\n|-|-|\n| s1001 | Ann |\n| s1002 | Bo |\n",
        "id\n# Monday's group\ns1001\n\n s1002 \ns1001\n",
        f"```csv\n{TABLE}```\n",
    ],
)
def test_however_it_was_saved_a_list_gives_the_same_ids(tmp_path, name, content):
    assert read(tmp_path, name, content) == IDS


@pytest.mark.parametrize("ids", [["Søren"], ["Lee, Ann", "Lee, Bo"], ["Nono", "#12", "007", "student"]])
def test_a_plain_list_keeps_each_line_whole(tmp_path, ids):
    assert read(tmp_path, "class.txt", "\n".join(ids)) == ids


@pytest.mark.parametrize(
    ("content", "words"),
    [
        ("ann\nSøren\n".encode("cp1252"), "the id on line 2 can only be guessed"),
        ("s1001,Ann\n,Bo\n", "line 2 has no id"),
        ("Lee,Ann\nLee,Bo\n", 'lines 1 and 2 differ, but have the same id "Lee"'),
        ("First name,ID number\nAnn,s1001\n", "Put the ids that students type in the first column"),
        ('s1001,"Ann\ns1002,Bo\n', "line 1 has an unclosed quotation mark"),
        (b"PK\x03\x04", "Save it as CSV"),
        ("", "names no students"),
    ],
)
def test_a_list_that_is_in_doubt_stops_with_the_cause(tmp_path, content, words):
    with pytest.raises(ValueError, match=f"class.csv: .*{re.escape(words)}"):
        read(tmp_path, "class.csv", content)
