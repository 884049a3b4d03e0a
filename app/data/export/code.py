"""The problem as a command or a script that solves it again."""

import json
import shlex
from math import isinf
from typing import Any

from app.data.export.report import Names
from app.data.export.templates import templates
from app.svm.arrays import Floats
from app.svm.model import Model
from app.svm.notation import as_numpy
from app.svm.spaces import FEATURE_MAPS, KERNELS

_SVC_KERNELS = ("linear", "poly", "rbf")


def curl_command(url: str, body: dict[str, Any]) -> str:
    """The body goes in a quoted here-document: the shell expands nothing in it, and it has no size limit."""
    return (
        f"curl {shlex.quote(url)} \\\n  -H 'Content-Type: application/json' --data-binary @- <<'JSON'\n"
        f"{json.dumps(body)}\nJSON\n"
    )


def python_script(points: Floats, signs: Floats, model: Model, names: Names) -> str:
    """For scikit-learn, or for cvxopt where SVC has no way to say it."""
    space, parameters = model.space, model.space.values_for(model.pose(points, signs).problem.points)
    is_hard = isinf(model.cost)
    lacks = {
        "have a hard margin": is_hard,
        "leave out the bias": not model.bias,
        "name this kernel": space.kernel not in _SVC_KERNELS,
    }
    lack = next((words for words, applies in lacks.items() if applies), None)
    return templates.get_template("cvxopt.py.jinja" if lack else "scikit_learn.py.jinja").render(
        lack=lack,
        gram=KERNELS[space.kernel].numpy.format(**parameters),
        rows=[[*point, int(sign)] for point, sign in zip(points.tolist(), signs, strict=True)],
        # As a Python literal, never in a comment, where a line break would end it.
        classes=repr({-1: names.negative or "-1", 1: names.positive or "+1"}),
        columns=repr((names.x1 or "x1", names.x2 or "x2")),
        model=model,
        is_hard=is_hard,
        features=[as_numpy(feature.formula) for feature in FEATURE_MAPS[space.feature_map].features],
        parameters=parameters,
    )
