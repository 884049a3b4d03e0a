"""Choosing a request's queue, from how long it is likely to take."""

from collections.abc import Callable
from typing import Any

from svm_playground.api.operation import Queue
from svm_playground.schema.fields import width_of
from svm_playground.solver.protocols import FEW_FEATURES

LIGHT_POINTS = 1500
_QUICK_HIGH_RANK_POINTS = 700
_LIGHT_WIDTH = 32
_LIGHT_NUMBERS = 20_000
_QUICK_LINK_NUMBERS = 5000
_LIGHT_FILE_BYTES = 200_000
_LIGHT_TYPED_WORK = 4_000_000
"""Entries of a typed kernel's matrix × characters of its formula. Working them out cannot be cut short."""


def always(queue: Queue) -> Callable[[Any], Queue]:
    return lambda _: queue


def _field(request: Any, name: str) -> Any:
    """None if it has no such field. pydantic takes long to say so, and every drag update asks."""
    return vars(request).get(name)


def _weight(request: Any) -> float:
    """A point with many features counts as several."""
    points = vars(_field(request, "scene") or request).get("points", ())
    return max(width_of(points) / _LIGHT_WIDTH, 1)


def _load(request: Any) -> float:
    """In points, of the longest field."""
    return float(max(request.point_counts().values()) * _weight(request))


def _points_load(request: Any) -> float:
    return len(request.points) * _weight(request)


def _has_costly_formula(request: Any) -> bool:
    formulas = [_field(request, "kernel_formula") or "", *(_field(request, "features") or [])]
    if not any(formulas):
        return False
    # Features are worked out at each node of the picture, and a kernel for each pair of points.
    entries = _load(request) * len(request.points) if formulas[0] else 20_000
    return bool(entries * sum(map(len, formulas)) > _LIGHT_TYPED_WORK)


def by_size(request: Any) -> Queue:
    if _has_costly_formula(request):
        return Queue.LARGE
    return _unless_calibrated(Queue.INLINE if _load(request) <= LIGHT_POINTS else Queue.LARGE, request)


def _unless_calibrated(queue: Queue, request: Any) -> Queue:
    """Probabilities take five more fits, which is too long for a first try."""
    return Queue.LIGHT if queue is Queue.INLINE and _field(request, "probability") else queue


def for_a_solve(request: Any) -> Queue:
    return _unless_slow(by_size(request), request)


def _unless_slow(queue: Queue, request: Any) -> Queue:
    """A first try that runs out of time is thrown away, as one at a large matrix of high rank would be."""
    if queue is not Queue.INLINE or request.warm_start is not None:
        return queue
    is_large = len(request.points) > _QUICK_HIGH_RANK_POINTS and request.width > FEW_FEATURES
    return Queue.LIGHT if is_large and (request.kernel != "linear" or request.kernel_formula) else queue


def by_numbers(request: Any) -> Queue:
    return Queue.INLINE if request.number_count() <= _LIGHT_NUMBERS else Queue.LARGE


def for_a_link(request: Any) -> Queue:
    """Packing its numbers cannot be cut short."""
    queue, scene = by_size(request), request.scene
    count = (len(scene.points) + (len(scene.test.points) if scene.test else 0)) * scene.width
    return Queue.LIGHT if queue is Queue.INLINE and count > _QUICK_LINK_NUMBERS else queue


def for_machines(request: Any) -> Queue:
    """Each point is in about as many machines as there are classes."""
    work = _load(request) * len(request.classes)
    is_light = work <= 2 * LIGHT_POINTS and not _has_costly_formula(request)
    return _unless_slow(_unless_calibrated(Queue.INLINE if is_light else Queue.LARGE, request), request)


def light_up_to(points: int) -> Callable[[Any], Queue]:
    return lambda request: _light_if(_points_load(request) <= points and not _has_costly_formula(request))


def for_a_fit(request: Any) -> Queue:
    return light_up_to(400 if request.model_at(1.0).space.is_kernel else LIGHT_POINTS)(request)


def for_a_grid(grid: Any) -> Queue:
    return _light_if(grid.is_one_cell and _points_load(grid) <= LIGHT_POINTS)


def for_a_file(file: bytes) -> Queue:
    from svm_playground.data.files.isolated import binary_kind

    return _light_if(len(file) <= _LIGHT_FILE_BYTES and not binary_kind(file))


def _light_if(is_small: bool) -> Queue:
    return Queue.LIGHT if is_small else Queue.BACKGROUND
