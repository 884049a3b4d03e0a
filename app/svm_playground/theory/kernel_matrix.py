"""The kernel between the points, for any kind of space."""

import numpy as np

from svm_playground.arrays import EPSILON, Floats, Indices
from svm_playground.kernels.formulas.kernel import TypedKernel
from svm_playground.kernels.formulas.parser import read_kernel
from svm_playground.kernels.spaces import SpaceChoice
from svm_playground.models.model import Prepared

MOST_SHOWN = 120


def shown_points(prepared: Prepared, wanted: int | None) -> Indices:
    """Sorted by label. Of many points, an even sample that holds the wanted one."""
    labels, present = prepared.labels, np.flatnonzero(prepared.is_present)
    by_class = present[np.argsort(labels[present], kind="stable")]
    shown = by_class[np.linspace(0, len(present) - 1, min(len(present), MOST_SHOWN)).round().astype(np.intp)]
    if wanted is not None and wanted in present and wanted not in shown:
        shown[np.argmax(labels[shown] >= labels[wanted])] = wanted
    return shown


def gram(prepared: Prepared, choice: SpaceChoice, left: Floats, right: Floats) -> Floats:
    """Between scaled points. A kernel's comes from its own formula, even if its features are known."""
    mapped = prepared.mapped
    if mapped.kernel:
        return mapped.kernel.gram(left, right)
    if choice.kernel_formula or choice.kernel == "poly":
        formula = choice.kernel_formula or f"(gamma dot + {choice.coef0!r})^{choice.degree}"
        return TypedKernel(read_kernel(formula), prepared.gamma or 1.0).gram(left, right)
    with np.errstate(all="ignore"):
        return mapped.features.float_lift(left).T @ mapped.features.float_lift(right)


def spectrum(matrix: Floats, *, is_definite: bool) -> Floats:
    """The eigenvalues, from the greatest. What is only rounding is 0."""
    eigenvalues = np.linalg.eigvalsh(matrix)[::-1]
    noise = 8 * len(matrix) * EPSILON * float(np.abs(matrix).max())
    return np.where((eigenvalues if is_definite else np.abs(eigenvalues)) > noise, eigenvalues, 0.0)
