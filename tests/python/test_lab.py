import re
import subprocess
import sys
from html import unescape

import nbformat
import pytest

from tests.support.jupyter import own_folders
from tests.support.server import ROOT

pytestmark = pytest.mark.slow


def outputs_of(name, tmp_path):
    command = [sys.executable, "-m", "nbconvert", "--execute", "--to", "notebook", "--stdout"]
    ran = subprocess.run(
        [*command, ROOT / "examples" / name],
        env=own_folders(tmp_path),
        capture_output=True,
        text=True,
        check=False,
    )
    assert ran.returncode == 0, ran.stderr
    assert len(ran.stdout) < 300_000, "the page itself is not saved"
    return [output for cell in nbformat.reads(ran.stdout, 4).cells for output in cell.get("outputs", [])]


def test_the_lab_notebook_runs_and_keeps_a_static_figure_of_each_widget(tmp_path):
    outputs = outputs_of("lab.ipynb", tmp_path)
    assert [output.text[:11] for output in outputs if output.output_type == "stream"] == ["They agree."]
    assert sum("image/svg+xml" in output.get("data", {}) for output in outputs) == 2


def test_the_pipeline_lab_runs_with_no_warning_and_ends_in_the_picture(tmp_path):
    outputs = outputs_of("pipeline-lab.ipynb", tmp_path)
    streams = [output for output in outputs if output.output_type == "stream"]
    assert {output.name for output in streams} == {"stdout"}
    printed = "".join(output.text for output in streams)
    assert float(re.search(r"Test accuracy: (.*)\.", printed)[1]) > 0.94
    loose, usual, tight = map(float, re.findall(r"f differs by at most (\S+)", printed))
    assert loose > 10 * usual > 100 * tight
    assert "image/svg+xml" in outputs[-1].data
    assert "your SVC was given, and its proved optimum" in unescape(outputs[-1].data["text/html"])
