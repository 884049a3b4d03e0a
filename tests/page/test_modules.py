"""The page's modules that need no browser, and the linter's hold on its layers."""

import json
import shutil
import subprocess
from pathlib import Path

import pytest

from tests.support.server import ROOT


@pytest.mark.parametrize("path", sorted(Path(__file__).parent.glob("*.test.js")), ids=lambda path: path.name)
def test_in_node(path):
    result = subprocess.run(["node", "--test", path], capture_output=True, text=True, check=False)
    assert result.returncode == 0, result.stdout


def test_the_linter_refuses_an_import_from_above_and_a_call_around_the_transport(tmp_path):
    """In every folder but the top one, so that a new folder must be given its layer."""
    shutil.copy(ROOT / "biome.json", tmp_path)
    folders = {path.name for path in (ROOT / "static/js").iterdir() if path.is_dir()} - {"hosts"}
    for folder in folders:
        (tmp_path / "static/js" / folder).mkdir(parents=True)
        (tmp_path / "static/js" / folder / "up.js").write_text(
            'import { a } from "../hosts/a.js";\nfetch(a);\n'
        )
    command = [ROOT / "node_modules/.bin/biome", "lint", "--reporter=json", "--max-diagnostics=none"]
    report = json.loads(subprocess.run(command, cwd=tmp_path, capture_output=True, check=False).stdout)
    found = [each["category"].rpartition("/")[2] for each in report["diagnostics"]]
    assert (found.count("noRestrictedImports"), found.count("noRestrictedGlobals")) == (len(folders),) * 2


@pytest.mark.slow
@pytest.mark.parametrize(
    ("linter", "name", "code", "faults"),
    [
        ("stylelint", "new.css", "a { color: light-dark(red, tan); text-wrap: balance; & b { top: 0 } }", 3),
        ("eslint", "new.js", "requestIdleCallback(alert);", 1),
    ],
)
def test_what_the_oldest_safari_lacks_is_refused(linter, name, code, faults):
    program = ROOT / "node_modules/.bin" / linter
    command = [program, "--stdin", "--stdin-filename", f"static/{name}"]
    result = subprocess.run(command, input=code, cwd=ROOT, capture_output=True, text=True, check=False)
    assert f"{faults} error" in result.stdout + result.stderr
