import subprocess
import sys

import nbformat
import pytest

from tests.support.jupyter import own_folders
from tests.support.server import ROOT


@pytest.mark.slow
def test_the_lab_notebook_runs_and_keeps_a_static_figure_of_each_widget(tmp_path):
    command = [sys.executable, "-m", "nbconvert", "--execute", "--to", "notebook", "--stdout"]
    ran = subprocess.run(
        [*command, ROOT / "examples/lab.ipynb"],
        env=own_folders(tmp_path),
        capture_output=True,
        text=True,
        check=False,
    )
    assert ran.returncode == 0, ran.stderr
    outputs = [output for cell in nbformat.reads(ran.stdout, 4).cells for output in cell.get("outputs", [])]
    assert [output.text[:11] for output in outputs if output.output_type == "stream"] == ["They agree."]
    assert sum("image/svg+xml" in output.get("data", {}) for output in outputs) == 2
    assert len(ran.stdout) < 300_000, "the page itself is not saved"
