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
from svm_playground.models.formulations import greatest_nu
from svm_playground.models.model import Model, Prepared
from svm_playground.models.reduced_hulls import NU_ROUNDING

_SVC_KERNELS = ("linear", "poly", "rbf")


def curl_command(url: str, body: dict[str, Any]) -> str:
    """The body goes in a quoted here-document: the shell expands nothing in it, and it has no size limit."""
    return (
        f"curl {shlex.quote(url)} \\\n  -H 'Content-Type: application/json' --data-binary @- <<'JSON'\n"
        f"{json.dumps(body)}\nJSON\n"
    )


def python_script(
    points: Floats,
    y: Floats,
    model: Model,
    names: Names,
    sample_weight: Floats | None = None,
    *,
    has_margin: bool = True,
) -> str:
    """For scikit-learn, or for cvxopt where that cannot express the model."""
    prepared = model.prepare(points, y, sample_weight)
    space, parameters = model.space, model.space.values_for(prepared.mapped.points)
    is_hard, width = isinf(model.cost), points.shape[1]
    classes = names.of_classes(y, "-1", "+1") if model.task == "classify" else {}
    estimator, settings = _estimator(model)
    is_greatest_nu = _is_greatest_nu(prepared)
    lack = _lack(model, estimator, len(classes), has_margin=has_margin, is_greatest_nu=is_greatest_nu)
    combined: Floats | None
    balances_each = model.class_weight == "balanced" and model.strategy == "ovr" and len(classes) > 2
    if balances_each:
        combined = np.ones(len(y)) if sample_weight is None else sample_weight
    else:
        combined = model.with_class_weights(y, sample_weight)
    outcomes = {"classify": [y.astype(int)] if classes else [], "regress": [y], "outliers": []}[model.task]
    columns = [column.tolist() for column in (*outcomes, combined) if column is not None]
    kind = f"_{model.task}" if not classes else "_classes" if len(classes) > 2 else ""
    return templates.get_template(f"{'cvxopt' if lack else 'scikit_learn'}{kind}.py.jinja").render(
        lack=lack,
        estimator=estimator,
        settings=settings,
        gram=as_code(space.kernel_tree),
        variables=variables_in(space.kernel_tree),
        rows=[[*point, *rest] for point, *rest in zip(points.tolist(), *columns, strict=True)],
        has_y=bool(outcomes),
        is_weighted=combined is not None,
        # As a Python literal, never in a comment, where a line break would end it.
        classes=repr(classes),
        columns=repr((*names.of_columns(width), *[names.target or "y"] * (model.task == "regress"))),
        width=width,
        coordinates=", ".join(f"x{number}" for number in range(1, width + 1))
        if width <= 2
        else f"x1, ..., x{width}",
        model=model,
        is_hard=is_hard,
        is_greatest_nu=is_greatest_nu,
        is_squared=estimator == "LinearSVC",
        balances_each=balances_each,
        features=space.feature_code,
        in_features=named_coordinates(space.feature_trees),
        in_kernel=named_coordinates([space.kernel_tree]),
        parameters=parameters,
    )


def _is_greatest_nu(prepared: Prepared) -> bool:
    """Whether some machine has a whole side at its bounds, so that ρ has no upper end."""
    if not (nu := prepared.model.nu) or prepared.model.task == "regress":
        return False
    machines = prepared.machines()
    limits = greatest_nu(machines.signs, machines.weights, machines.bias)
    return bool(nu >= np.min(limits) * (1 - NU_ROUNDING))


def _estimator(model: Model) -> tuple[str, dict[str, float]]:
    """scikit-learn's nearest one, with the parameters that are not the kernel's."""
    nu = {"nu": model.nu} if model.nu else {}
    if model.task == "outliers":
        return "OneClassSVM", nu
    if model.task == "regress":
        return "NuSVR" if nu else "SVR", {"C": model.cost} | (nu or {"epsilon": model.epsilon})
    if model.loss == "squared_hinge" and not isinf(model.cost):
        return "LinearSVC", {"C": model.cost}
    return "NuSVC" if nu else "SVC", nu or {"C": model.cost}


def _lack(
    model: Model, estimator: str, class_count: int, *, has_margin: bool, is_greatest_nu: bool
) -> str | None:
    """Why scikit-learn's estimator would solve another problem, if it would."""
    space, is_squared = model.space, estimator == "LinearSVC"
    lacks = {
        "cannot have a hard margin": isinf(model.cost),
        "cannot have a kernel, and SVC cannot have the squared hinge": is_squared and space.is_kernel,
        "penalises the bias, which makes it another problem": is_squared and model.bias,
        "cannot vote one against one": is_squared and class_count > 2 and model.strategy == "ovo",
        "cannot leave out the bias": not (model.bias or is_squared),
        "equals the smallest ball only with the RBF kernel": model.shape == "ball" and space.kernel != "rbf",
        "cannot name this kernel": space.kernel not in _SVC_KERNELS or space.kernel_formula is not None,
        "cannot tell that this nu leaves no margin": not has_margin,
        "finds no finite answer at the greatest nu": is_greatest_nu,
    }
    return next((f"scikit-learn's {estimator} {words}" for words, applies in lacks.items() if applies), None)
