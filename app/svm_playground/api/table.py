"""The table of operations. Every host offers these, and the server makes a route of each."""

from collections.abc import Callable
from typing import Any

from svm_playground.api import examples
from svm_playground.api.convexity import NotAKernelReply
from svm_playground.api.operation import Operation, Queue
from svm_playground.api.operations import (
    answers,
    bayes,
    bounds,
    capacity,
    compare,
    datasets,
    dual,
    evaluate,
    export,
    fit,
    formulas,
    grid_search,
    homework,
    importing,
    kernel_matrix,
    lessons,
    links,
    multiclass,
    one_class,
    outline,
    path,
    project,
    regress,
    separators,
    shatter,
    solve,
    trace,
)
from svm_playground.course.lessons.assignment import Assignment
from svm_playground.data.files.isolated import binary_kind
from svm_playground.schema.fields import width_of
from svm_playground.schema.replies import SolveReply
from svm_playground.schema.requests import SolveRequest
from svm_playground.schema.sharing.scene import Scene
from svm_playground.solver.protocols import FEW_FEATURES

LIGHT_POINTS = 1500
_QUICK_HIGH_RANK_POINTS = 700
_LIGHT_WIDTH = 32
_LIGHT_NUMBERS = 20_000
_LIGHT_TYPED_WORK = 4_000_000
"""Entries of a typed kernel's matrix × characters of its formula. Working them out cannot be cut short."""


def _always(queue: Queue) -> Callable[[Any], Queue]:
    return lambda _: queue


def _weight(request: Any) -> float:
    """A point with many features counts as several."""
    points = getattr(getattr(request, "scene", request), "points", ())
    return max(width_of(points) / _LIGHT_WIDTH, 1)


def _load(request: Any) -> float:
    """In points, of the longest field."""
    return float(max(request.point_counts().values()) * _weight(request))


def _points_load(request: Any) -> float:
    return len(request.points) * _weight(request)


def _has_costly_formula(request: Any) -> bool:
    formulas = [getattr(request, "kernel_formula", None) or "", *(getattr(request, "features", None) or [])]
    if not any(formulas):
        return False
    # Features are worked out at each node of the picture, and a kernel for each pair of points.
    entries = _load(request) * len(request.points) if formulas[0] else 20_000
    return bool(entries * sum(map(len, formulas)) > _LIGHT_TYPED_WORK)


def _by_size(request: Any) -> Queue:
    if _has_costly_formula(request):
        return Queue.LARGE
    return _unless_calibrated(Queue.INLINE if _load(request) <= LIGHT_POINTS else Queue.LARGE, request)


def _unless_calibrated(queue: Queue, request: Any) -> Queue:
    """Probabilities take five more fits, which is too long for a first try."""
    return Queue.LIGHT if queue is Queue.INLINE and getattr(request, "probability", False) else queue


def _for_a_solve(request: Any) -> Queue:
    return _unless_slow(_by_size(request), request)


def _unless_slow(queue: Queue, request: Any) -> Queue:
    """A first try that runs out of time is thrown away, as one at a large matrix of high rank would be."""
    if queue is not Queue.INLINE or request.warm_start is not None:
        return queue
    is_large = len(request.points) > _QUICK_HIGH_RANK_POINTS and request.width > FEW_FEATURES
    return Queue.LIGHT if is_large and (request.kernel != "linear" or request.kernel_formula) else queue


def _by_numbers(request: Any) -> Queue:
    return Queue.INLINE if request.number_count() <= _LIGHT_NUMBERS else Queue.LARGE


def _for_machines(request: Any) -> Queue:
    """Each point is in about as many machines as there are classes."""
    work = _load(request) * len(request.classes)
    is_light = work <= 2 * LIGHT_POINTS and not _has_costly_formula(request)
    return _unless_slow(_unless_calibrated(Queue.INLINE if is_light else Queue.LARGE, request), request)


def _light_up_to(points: int) -> Callable[[Any], Queue]:
    return lambda request: _light_if(_points_load(request) <= points and not _has_costly_formula(request))


def _for_a_fit(request: Any) -> Queue:
    return _light_up_to(400 if request.model_at(1.0).space.is_kernel else LIGHT_POINTS)(request)


def _for_a_grid(grid: Any) -> Queue:
    return _light_if(grid.is_one_cell and _points_load(grid) <= LIGHT_POINTS)


def _light_if(is_small: bool) -> Queue:
    return Queue.LIGHT if is_small else Queue.BACKGROUND


# fmt: off
OPERATIONS = {
    "solve": Operation(
        SolveRequest, SolveReply, solve.solve, _for_a_solve, "Solve", examples.SOLVE_EXAMPLES,
        is_settled=solve.is_settled),
    "multiclass": Operation(
        multiclass.MulticlassRequest, multiclass.MulticlassReply, multiclass.multiclass,
        _for_machines, "Solve", examples.MULTICLASS_EXAMPLES, is_settled=multiclass.is_settled),
    "regress": Operation(
        regress.RegressRequest, regress.RegressReply, regress.regress,
        _for_a_solve, "Solve", examples.REGRESS_EXAMPLES, is_settled=answers.is_settled),
    "one-class": Operation(
        one_class.OneClassRequest, one_class.OneClassReply, one_class.one_class,
        _for_a_solve, "Solve", examples.ONE_CLASS_EXAMPLES, is_settled=answers.is_settled),
    "project": Operation(
        project.ProjectRequest, project.MarginReply | project.ProjectReply, project.project,
        _by_size, "Solve", examples.PROJECT_EXAMPLES, is_settled=project.is_settled),
    "formulas": Operation(
        formulas.FormulasRequest, formulas.FormulasReply, formulas.formulas,
        _always(Queue.INLINE), "Solve", examples.FORMULAS_EXAMPLES),
    "datasets": Operation(
        None, list[datasets.DatasetEntry], datasets.datasets, _always(Queue.INSTANT), "Data"),
    "datasets/{name}.csv": Operation(
        None, {"text/csv"}, datasets.real_set, _always(Queue.INSTANT), "Data",
        params=datasets.RealSetParams),
    "generate": Operation(
        datasets.GenerateRequest, datasets.GenerateReply, datasets.generate,
        _by_numbers, "Data", examples.GENERATE_EXAMPLES),
    "import": Operation(
        bytes, importing.ImportReply, importing.import_file,
        lambda file: _light_if(len(file) <= 200_000 and not binary_kind(file)),
        "Data", params=importing.ImportQuery),
    "evaluate": Operation(
        evaluate.EvaluateRequest,
        evaluate.EvaluateReply | evaluate.EvaluateRegressionReply | NotAKernelReply,
        evaluate.evaluate, _light_up_to(LIGHT_POINTS), "Evaluate", examples.EVALUATE_EXAMPLES,
        regression=evaluate.EvaluateRegressionRequest),
    "grid-search": Operation(
        grid_search.GridRequest, grid_search.GridReply, grid_search.grid,
        _for_a_grid, "Evaluate", examples.GRID_EXAMPLES, regression=grid_search.RegressionGridRequest),
    "gamma-curve": Operation(
        grid_search.GammaCurveRequest, grid_search.GammaCurveReply, grid_search.gamma_curve,
        _light_up_to(150), "Evaluate", examples.GAMMA_CURVE_EXAMPLES,
        regression=grid_search.RegressionCurveRequest),
    "bayes": Operation(
        bayes.BayesRequest, bayes.BayesReply, bayes.bayes,
        _always(Queue.LIGHT), "Evaluate", examples.BAYES_EXAMPLES),
    "separators": Operation(
        separators.SeparatorsRequest, separators.SeparatorsReply, separators.separators,
        _by_size, "Theory", examples.SEPARATORS_EXAMPLES, is_settled=separators.is_settled),
    "fit": Operation(
        fit.FitRequest, fit.FitReply | fit.RegressionFitReply | NotAKernelReply, fit.fit_loss,
        _for_a_fit, "Theory", examples.FIT_EXAMPLES, regression=fit.RegressionFitRequest),
    "path": Operation(
        path.PathRequest, path.PathReply | NotAKernelReply, path.path_over_cost,
        _light_up_to(300), "Theory", examples.PATH_EXAMPLES),
    "bounds": Operation(
        bounds.BoundsRequest, bounds.BoundsReply | NotAKernelReply, bounds.bounds,
        _light_up_to(500), "Theory", examples.BOUNDS_EXAMPLES),
    "learning-curve": Operation(
        bounds.CurveRequest, bounds.CurveReply | NotAKernelReply, bounds.curve,
        _always(Queue.BACKGROUND), "Theory", examples.CURVE_EXAMPLES),
    "shatter": Operation(
        shatter.ShatterRequest, shatter.ShatterReply | NotAKernelReply, shatter.shatter,
        _always(Queue.LIGHT), "Theory", examples.SHATTER_EXAMPLES),
    "kernel-matrix": Operation(
        kernel_matrix.MatrixRequest, kernel_matrix.MatrixReply, kernel_matrix.kernel_matrix,
        _light_up_to(LIGHT_POINTS), "Theory", examples.MATRIX_EXAMPLES),
    "compare": Operation(
        compare.CompareRequest, compare.CompareReply, compare.compare,
        _light_up_to(300), "Theory", examples.COMPARE_EXAMPLES),
    "dual": Operation(
        dual.DualRequest, dual.DualReply | NotAKernelReply, dual.dual,
        _light_up_to(LIGHT_POINTS), "Theory", examples.DUAL_EXAMPLES),
    "trace": Operation(
        trace.TraceRequest, trace.TraceReply | NotAKernelReply, trace.trace,
        _light_up_to(300), "Theory", examples.TRACE_EXAMPLES),
    "outline": Operation(
        outline.OutlineRequest, outline.OutlineReply, outline.outline,
        _light_up_to(LIGHT_POINTS), "Theory", examples.OUTLINE_EXAMPLES),
    "random-signs": Operation(
        capacity.SignsRequest, capacity.SignsReply, capacity.signs,
        _light_up_to(500), "Theory", examples.SIGNS_EXAMPLES),
    "norm-bounds": Operation(
        capacity.NormsRequest, capacity.NormsReply, capacity.norms,
        _always(Queue.INLINE), "Theory", examples.NORMS_EXAMPLES),
    "degree-curve": Operation(
        capacity.DegreesRequest, capacity.DegreesReply, capacity.degrees,
        _light_up_to(150), "Theory", examples.DEGREES_EXAMPLES),
    "lessons": Operation(
        None, list[lessons.LessonEntry], lessons.lessons, _always(Queue.INSTANT), "Lessons"),
    "lessons/{name}": Operation(
        None, lessons.LessonReply, lessons.lesson, _always(Queue.INSTANT), "Lessons",
        params=lessons.LessonParams),
    "lesson-file": Operation(
        lessons.DraftRequest, {"text/markdown"}, lessons.draft,
        _always(Queue.LIGHT), "Lessons", examples.LINK_EXAMPLES),
    "assignments": Operation(
        None, list[lessons.AssignmentEntry], lessons.assignments, _always(Queue.INSTANT), "Homework"),
    "assignments/{name}": Operation(
        None, Assignment, lessons.assignment, _always(Queue.INSTANT), "Homework",
        params=lessons.AssignmentParams),
    "problems": Operation(
        homework.ProblemRequest, homework.ProblemReply, homework.problems,
        _always(Queue.LIGHT), "Homework", examples.PROBLEM_EXAMPLES),
    "check": Operation(
        homework.CheckRequest, homework.CheckReply, homework.check,
        _light_up_to(300), "Homework", examples.CHECK_EXAMPLES, regression=homework.TubeCheckRequest),
    "number": Operation(
        homework.NumberRequest, homework.NumberReply, homework.number,
        _always(Queue.INLINE), "Homework", examples.NUMBER_EXAMPLES),
    "export/{form}": Operation(
        export.ExportRequest, set(export.MEDIA_TYPES.values()), export.export,
        _light_up_to(LIGHT_POINTS), "Export", examples.EXPORT_EXAMPLES, export.ExportParams),
    "links": Operation(
        links.LinkRequest, links.LinkReply, links.make_link, _by_size, "Share", examples.LINK_EXAMPLES),
    "links/open": Operation(
        links.OpenRequest, Scene, links.open_link,
        _by_numbers,
        "Share", examples.OPEN_EXAMPLES),
    "scenes/open": Operation(
        links.SceneRequest, Scene, links.open_scene, _by_numbers, "Share", examples.LINK_EXAMPLES),
}
# fmt: on
