"""A first answer waits only for the modules that it needs."""

import subprocess
import sys

import pytest

PROGRAM = """
import sys
import svm_playground as svm
print(svm.solve([[1, 1], [2, 3], [0, 1]], [0, 1, 0], mode="{mode}").status, *sys.modules)
"""
UNNEEDED = {
    *("scipy.linalg", "scipy.optimize", "scipy.spatial", "scipy.special", "jinja2", "fastapi"),
    *("svm_playground.course", "svm_playground.data.export", "svm_playground.api.operations.evaluate"),
}


@pytest.mark.slow
@pytest.mark.parametrize("mode", ["soft", "hard"])
def test_a_small_solve_loads_no_other_operation_and_no_part_of_scipy(mode):
    status, *modules = subprocess.check_output(
        [sys.executable, "-c", PROGRAM.format(mode=mode)], text=True
    ).split()
    assert status == "optimal"
    assert UNNEEDED.isdisjoint(modules), UNNEEDED.intersection(modules)
