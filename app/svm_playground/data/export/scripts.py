"""The problem as a command or a script that solves it again."""

import json
import shlex
from math import isinf
from typing import Any

import numpy as np

from svm_playground.arrays import Floats
from svm_playground.data.export.jinja import templates
from svm_playground.data.export.report import Names
from svm_playground.kernels.formulas.spelling import as_code
from svm_playground.kernels.formulas.tree import named_coordinates, variables_in
from svm_playground.models.model import Model

_SVC_KERNELS = ("linear", "poly", "rbf")


def curl_command(url: str, body: dict[str, Any]) -> str:
    """The body goes in a quoted here-document: the shell expands nothing in it, and it has no size limit."""
    return (
        f"curl {shlex.quote(url)} \\\n  -H 'Content-Type: application/json' --data-binary @- <<'JSON'\n"
        f"{json.dumps(body)}\nJSON\n"
    )


def python_script(
    points: Floats, labels: Floats, model: Model, names: Names, sample_weight: Floats | None = None
) -> str:
    """For scikit-learn, or for cvxopt where SVC cannot express the model."""
    space, parameters = model.space, model.space.values_for(model.prepare(points, labels).mapped.points)
    is_hard, width = isinf(model.cost), points.shape[1]
    unsupported = {
        "have a hard margin": is_hard,
        "leave out the bias": not model.bias,
        "name this kernel": space.kernel not in _SVC_KERNELS or space.kernel_formula is not None,
    }
    lack = next((words for words, applies in unsupported.items() if applies), None)
    classes = names.of_classes(labels, "-1", "+1")
    combined: Floats | None
    balances_each = model.class_weight == "balanced" and model.strategy == "ovr" and len(classes) > 2
    if balances_each:
        combined = np.ones(len(labels)) if sample_weight is None else sample_weight
    else:
        combined = model.with_class_weights(labels, sample_weight)
    rows = [[*point, int(label)] for point, label in zip(points.tolist(), labels, strict=True)]
    template = ("cvxopt" if lack else "scikit_learn") + ("_classes" if len(classes) > 2 else "")
    return templates.get_template(f"{template}.py.jinja").render(
        lack=lack,
        gram=as_code(space.kernel_tree),
        variables=variables_in(space.kernel_tree),
        rows=rows
        if combined is None
        else [[*row, weight] for row, weight in zip(rows, combined.tolist(), strict=True)],
        is_weighted=combined is not None,
        # As a Python literal, never in a comment, where a line break would end it.
        classes=repr(classes),
        columns=repr(tuple(names.of_columns(width))),
        width=width,
        coordinates=", ".join(f"x{number}" for number in range(1, width + 1))
        if width <= 2
        else f"x1, ..., x{width}",
        model=model,
        is_hard=is_hard,
        balances_each=balances_each,
        features=space.feature_code,
        in_features=named_coordinates(space.feature_trees),
        in_kernel=named_coordinates([space.kernel_tree]),
        parameters=parameters,
    )
