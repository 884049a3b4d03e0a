"""The points with α, ξ and their roles, as CSV."""

import csv
import io
import re
from collections.abc import Iterator, Sequence

import numpy as np

from svm_playground.data.export.report import Report, printable
from svm_playground.data.files.exported_csv import (
    CLASS_WEIGHT_COLUMN,
    CODE_COLUMN,
    FIRST_RESULTS,
    TASK_COLUMN,
    WEIGHT_COLUMN,
)
from svm_playground.models.fitted import Fitted
from svm_playground.models.regression import Regression
from svm_playground.models.solution import Solution
from svm_playground.models.solve import Answer

Column = tuple[str, Sequence[object]]
_PROOF_COLUMNS = {
    "not_separable": "witness_weight",
    "no_margin": "witness_weight",
    "not_a_kernel": "direction",
}


def points_csv(report: Report) -> str:
    (count, width), task = report.points.shape, report.model.task
    is_balanced = report.model.class_weight == "balanced"
    columns: list[Column] = [
        *zip(map(as_cell, report.names.of_columns(width)), report.points.T.tolist(), strict=True),
        *(_of_classes(report) if task == "classify" else _of_reading(report)),
        *([("status", ["not proved optimal"] * count)] if report.is_unproved else []),
        *([] if report.weights is None else [(WEIGHT_COLUMN, report.weights.tolist())]),
        *([(CLASS_WEIGHT_COLUMN, ["balanced"] * count)] if is_balanced else []),
        (CODE_COLUMN, report.codes.astype(int).tolist())
        if task == "classify"
        else (TASK_COLUMN, [task] * count),
    ]
    # Without the byte order mark, Excel reads UTF-8 as a legacy encoding.
    text = io.StringIO("\ufeff")
    text.seek(1)
    rows = zip(*([heading, *values] for heading, values in columns), strict=True)
    csv.writer(text, quoting=csv.QUOTE_NONNUMERIC).writerows(rows)
    return text.getvalue()


def _of_classes(report: Report) -> Iterator[Column]:
    codes = report.codes.astype(int).tolist()
    classes = {code: as_cell(name) for code, name in report.names.of_classes(codes, "-1", "1").items()}
    is_pair = len(classes) > 2 and not isinstance(report.answer, Fitted) and None not in report.sides
    takes_part = [not is_pair or code in report.sides for code in codes]
    yield "label", [classes[code] for code in codes]
    for heading, values in _of_answer(report.answer, list(classes.values())):
        yield heading, [value if is_own else "" for value, is_own in zip(values, takes_part, strict=True)]


def _of_reading(report: Report) -> Iterator[Column]:
    reading, task, count = report.reading, report.model.task, len(report.points)
    if task == "regress":
        yield as_cell(report.names.target or "y"), report.prepared.labels.tolist()
    if not reading:
        assert isinstance(report.answer, Fitted)
        proof = report.answer.machines[0].answer
        assert not isinstance(proof, Solution)
        yield FIRST_RESULTS[task], [""] * count
        # A regression has two variables for each point.
        yield _PROOF_COLUMNS[proof.status], proof.weights.reshape(count, -1).sum(axis=1).tolist()
        return
    if isinstance(reading, Regression):
        yield FIRST_RESULTS[task], reading.values.tolist()
        yield "coefficient", reading.coefficients.tolist()
    else:
        yield FIRST_RESULTS[task], reading.alphas.tolist()
        yield "decision", reading.values.tolist()
    yield "slack", reading.slacks.tolist()
    yield "role", reading.roles


def _of_answer(answer: Answer | Fitted, classes: list[str]) -> Iterator[Column]:
    if isinstance(answer, Solution):
        yield "alpha", answer.alphas.tolist()
        yield "slack", answer.slacks.tolist()
        yield "decision", answer.decision.tolist()
        yield "role", list(answer.roles)
    elif isinstance(answer, Fitted):
        yield from _of_machines(answer, classes)
    else:
        yield _PROOF_COLUMNS[answer.status], answer.weights.tolist()


def _of_machines(fitted: Fitted, classes: list[str]) -> Iterator[Column]:
    if fitted.can_predict:
        yield "predicted", [classes[index] for index in fitted.training_predictions]
    for number, (negative, positive) in enumerate(fitted.prepared.pairs):
        answer, spread = fitted.machines[number].answer, np.zeros(len(fitted.prepared.labels))
        title = f"{classes[positive]} against {'the rest' if negative is None else classes[negative]}"
        spread[fitted.indices_of(number)] = answer.alphas if isinstance(answer, Solution) else answer.weights
        yield f"{_PROOF_COLUMNS.get(answer.status, 'alpha')}: {title}", spread.tolist()
        if fitted.can_predict:
            yield f"decision: {title}", fitted.training_decisions[number].tolist()


def as_cell(name: str) -> str:
    """A leading apostrophe stops a spreadsheet from running the cell as a formula."""
    name = printable(name).strip()
    is_number = re.fullmatch(r"[+-]?\d+(\.\d+)?", name)
    return f"'{name}" if name.startswith(tuple("=+-@＝＋－＠")) and not is_number else name
