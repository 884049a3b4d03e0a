"""From `import svm_playground` to the first answer, beside the last release."""

import subprocess
import sys
from statistics import median

from benchmarks.release import released_source
from benchmarks.report import milliseconds, print_table
from tests.support.server import ROOT

ROUNDS = 7
PROGRAM = """
from time import process_time
started = process_time()
import svm_playground as svm
result = svm.solve([[1, 1], [2, 3], [0, 1], [3, 3], [0, 0], [4, 1]], [0, 1] * 3, {})
assert result.status == "optimal" and result.margin
print(process_time() - started)
"""
MODELS = {"linear": "", "hard margin": "mode='hard'", "RBF": "kernel='rbf'"}


def run() -> None:
    rows = []
    with released_source() as released:
        for name, fields in MODELS.items():
            command = [sys.executable, "-c", PROGRAM.format(fields)]
            rounds = [
                [float(subprocess.check_output(command, cwd=folder)) for folder in (ROOT / "app", released)]
                for _ in range(ROUNDS)
            ]
            ours, theirs = map(median, zip(*rounds, strict=True))
            rows.append([name, milliseconds(ours), milliseconds(theirs), f"{theirs / ours:.1f}×"])
    print_table("The first answer, in ms of CPU time", ["six points", "ours", "0.2.0", "gain"], rows)
