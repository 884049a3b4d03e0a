"""What people would use in our place."""

import numpy as np
from cvxopt import matrix, solvers, spmatrix
from sklearn.metrics.pairwise import pairwise_kernels
from sklearn.svm import SVC

from benchmarks.workload import VIEW, Json

GRID = np.stack(np.meshgrid(*(np.linspace(*ends, 128) for ends in VIEW.values())), axis=-1).reshape(-1, 2)


def as_arrays(scene: Json) -> tuple[np.ndarray, np.ndarray]:
    return np.array(scene["points"]), np.array(scene["labels"], float)


def svc_fit(points: np.ndarray, signs: np.ndarray, model: Json) -> SVC:
    return SVC(**model).fit(points, signs)


def svc_frame(points: np.ndarray, signs: np.ndarray, model: Json) -> np.ndarray:
    return svc_fit(points, signs, model).decision_function(GRID)


def dense_dual(points: np.ndarray, signs: np.ndarray, model: Json) -> object:
    """The textbook recipe. Its bounds are a sparse matrix, which is the quicker way to give them."""
    count = len(signs)
    gram = pairwise_kernels(points, metric=model["kernel"], filter_params=True, **model)
    bounds = spmatrix([-1.0] * count + [1.0] * count, range(2 * count), [*range(count)] * 2)
    limits = matrix(np.repeat([0.0, model["C"]], count))
    quadratic, linear = matrix(gram * np.outer(signs, signs)), matrix(-1.0, (count, 1))
    return solvers.qp(
        quadratic, linear, bounds, limits, matrix(signs[None]), matrix(0.0), options={"show_progress": False}
    )
