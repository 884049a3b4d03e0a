"""The table of operations. Every host offers these, and the server makes a route of each."""

from collections.abc import Callable, Iterator, Mapping
from functools import cache

from svm_playground.api import examples
from svm_playground.api import operations as ops
from svm_playground.api.convexity import NotAKernelReply
from svm_playground.api.operation import Operation, Queue
from svm_playground.api.workload import (
    LIGHT_POINTS,
    always,
    by_numbers,
    by_size,
    for_a_file,
    for_a_fit,
    for_a_grid,
    for_a_link,
    for_a_solve,
    for_machines,
    light_up_to,
)
from svm_playground.schema.replies import SolveReply
from svm_playground.schema.requests import SolveRequest

# Each is a function, so that its module loads only once it is needed.
# fmt: off
ENTRIES: dict[str, Callable[[], Operation]] = {
    "solve": lambda: Operation(
        SolveRequest, SolveReply, ops.solve.solve, for_a_solve, "Solve", examples.SOLVE_EXAMPLES,
        is_settled=ops.solve.is_settled),
    "multiclass": lambda: Operation(
        ops.multiclass.MulticlassRequest, ops.multiclass.MulticlassReply, ops.multiclass.multiclass,
        for_machines, "Solve", examples.MULTICLASS_EXAMPLES, is_settled=ops.multiclass.is_settled),
    "regress": lambda: Operation(
        ops.regress.RegressRequest, ops.regress.RegressReply, ops.regress.regress, for_a_solve, "Solve",
        examples.REGRESS_EXAMPLES, is_settled=ops.answers.is_settled),
    "one-class": lambda: Operation(
        ops.one_class.OneClassRequest, ops.one_class.OneClassReply, ops.one_class.one_class, for_a_solve,
        "Solve", examples.ONE_CLASS_EXAMPLES, is_settled=ops.answers.is_settled),
    "project": lambda: Operation(
        ops.project.ProjectRequest, ops.project.MarginReply | ops.project.ProjectReply, ops.project.project,
        by_size, "Solve", examples.PROJECT_EXAMPLES, is_settled=ops.project.is_settled),
    "formulas": lambda: Operation(
        ops.formulas.FormulasRequest, ops.formulas.FormulasReply, ops.formulas.formulas, always(Queue.INLINE),
        "Solve", examples.FORMULAS_EXAMPLES),
    "datasets": lambda: Operation(
        None, list[ops.datasets.DatasetEntry], ops.datasets.datasets, always(Queue.INSTANT), "Data"),
    "datasets/{name}.csv": lambda: Operation(
        None, {"text/csv"}, ops.datasets.real_set, always(Queue.INSTANT), "Data",
        params=ops.datasets.RealSetParams),
    "generate": lambda: Operation(
        ops.datasets.GenerateRequest, ops.datasets.GenerateReply, ops.datasets.generate, by_numbers, "Data",
        examples.GENERATE_EXAMPLES),
    "import": lambda: Operation(
        bytes, ops.importing.ImportReply, ops.importing.import_file, for_a_file, "Data",
        params=ops.importing.ImportQuery),
    "evaluate": lambda: Operation(
        ops.evaluate.EvaluateRequest,
        ops.evaluate.EvaluateReply | ops.evaluate.EvaluateRegressionReply | NotAKernelReply,
        ops.evaluate.evaluate, light_up_to(LIGHT_POINTS), "Evaluate", examples.EVALUATE_EXAMPLES,
        regression=ops.evaluate.EvaluateRegressionRequest),
    "grid-search": lambda: Operation(
        ops.grid_search.GridRequest, ops.grid_search.GridReply, ops.grid_search.grid, for_a_grid, "Evaluate",
        examples.GRID_EXAMPLES, regression=ops.grid_search.RegressionGridRequest),
    "gamma-curve": lambda: Operation(
        ops.grid_search.GammaCurveRequest, ops.grid_search.GammaCurveReply, ops.grid_search.gamma_curve,
        light_up_to(150), "Evaluate", examples.GAMMA_CURVE_EXAMPLES,
        regression=ops.grid_search.RegressionCurveRequest),
    "bayes": lambda: Operation(
        ops.bayes.BayesRequest, ops.bayes.BayesReply, ops.bayes.bayes, always(Queue.LIGHT), "Evaluate",
        examples.BAYES_EXAMPLES),
    "separators": lambda: Operation(
        ops.separators.SeparatorsRequest, ops.separators.SeparatorsReply, ops.separators.separators, by_size,
        "Theory", examples.SEPARATORS_EXAMPLES, is_settled=ops.separators.is_settled),
    "fit": lambda: Operation(
        ops.fit.FitRequest, ops.fit.FitReply | ops.fit.RegressionFitReply | NotAKernelReply, ops.fit.fit_loss,
        for_a_fit, "Theory", examples.FIT_EXAMPLES, regression=ops.fit.RegressionFitRequest),
    "path": lambda: Operation(
        ops.path.PathRequest, ops.path.PathReply | NotAKernelReply, ops.path.path_over_cost, light_up_to(300),
        "Theory", examples.PATH_EXAMPLES),
    "bounds": lambda: Operation(
        ops.bounds.BoundsRequest, ops.bounds.BoundsReply | NotAKernelReply, ops.bounds.bounds,
        light_up_to(500), "Theory", examples.BOUNDS_EXAMPLES),
    "learning-curve": lambda: Operation(
        ops.bounds.CurveRequest, ops.bounds.CurveReply | NotAKernelReply, ops.bounds.curve,
        always(Queue.BACKGROUND), "Theory", examples.CURVE_EXAMPLES),
    "shatter": lambda: Operation(
        ops.shatter.ShatterRequest, ops.shatter.ShatterReply | NotAKernelReply, ops.shatter.shatter,
        always(Queue.LIGHT), "Theory", examples.SHATTER_EXAMPLES),
    "kernel-matrix": lambda: Operation(
        ops.kernel_matrix.MatrixRequest, ops.kernel_matrix.MatrixReply, ops.kernel_matrix.kernel_matrix,
        light_up_to(LIGHT_POINTS), "Theory", examples.MATRIX_EXAMPLES),
    "compare": lambda: Operation(
        ops.compare.CompareRequest, ops.compare.CompareReply, ops.compare.compare, light_up_to(300), "Theory",
        examples.COMPARE_EXAMPLES),
    "dual": lambda: Operation(
        ops.dual.DualRequest, ops.dual.DualReply | NotAKernelReply, ops.dual.dual, light_up_to(LIGHT_POINTS),
        "Theory", examples.DUAL_EXAMPLES),
    "trace": lambda: Operation(
        ops.trace.TraceRequest, ops.trace.TraceReply | NotAKernelReply, ops.trace.trace, light_up_to(300),
        "Theory", examples.TRACE_EXAMPLES),
    "outline": lambda: Operation(
        ops.outline.OutlineRequest, ops.outline.OutlineReply, ops.outline.outline, light_up_to(LIGHT_POINTS),
        "Theory", examples.OUTLINE_EXAMPLES),
    "random-signs": lambda: Operation(
        ops.capacity.SignsRequest, ops.capacity.SignsReply, ops.capacity.signs, light_up_to(500), "Theory",
        examples.SIGNS_EXAMPLES),
    "norm-bounds": lambda: Operation(
        ops.capacity.NormsRequest, ops.capacity.NormsReply, ops.capacity.norms, always(Queue.INLINE),
        "Theory", examples.NORMS_EXAMPLES),
    "degree-curve": lambda: Operation(
        ops.capacity.DegreesRequest, ops.capacity.DegreesReply, ops.capacity.degrees, light_up_to(150),
        "Theory", examples.DEGREES_EXAMPLES),
    "lessons": lambda: Operation(
        None, list[ops.lessons.LessonEntry], ops.lessons.lessons, always(Queue.INSTANT), "Lessons"),
    "lessons/{name}": lambda: Operation(
        None, ops.lessons.LessonReply, ops.lessons.lesson, always(Queue.INSTANT), "Lessons",
        params=ops.lessons.LessonParams),
    "lesson-file": lambda: Operation(
        ops.lessons.DraftRequest, {"text/markdown"}, ops.lessons.draft, always(Queue.LIGHT), "Lessons",
        examples.LINK_EXAMPLES),
    "assignments": lambda: Operation(
        None, list[ops.lessons.AssignmentEntry], ops.lessons.assignments, always(Queue.INSTANT), "Homework"),
    "assignments/{name}": lambda: Operation(
        None, ops.lessons.Assignment, ops.lessons.assignment, always(Queue.INSTANT), "Homework",
        params=ops.lessons.AssignmentParams),
    "problems": lambda: Operation(
        ops.homework.ProblemRequest, ops.homework.ProblemReply, ops.homework.problems, always(Queue.LIGHT),
        "Homework", examples.PROBLEM_EXAMPLES),
    "check": lambda: Operation(
        ops.homework.CheckRequest, ops.homework.CheckReply, ops.homework.check, light_up_to(300), "Homework",
        examples.CHECK_EXAMPLES, regression=ops.homework.TubeCheckRequest),
    "number": lambda: Operation(
        ops.homework.NumberRequest, ops.homework.NumberReply, ops.homework.number, always(Queue.INLINE),
        "Homework", examples.NUMBER_EXAMPLES),
    "export/{form}": lambda: Operation(
        ops.export.ExportRequest, set(ops.export.MEDIA_TYPES.values()), ops.export.export,
        light_up_to(LIGHT_POINTS), "Export", examples.EXPORT_EXAMPLES, ops.export.ExportParams),
    "links": lambda: Operation(
        ops.links.LinkRequest, ops.links.LinkReply, ops.links.make_link, for_a_link, "Share",
        examples.LINK_EXAMPLES),
    "links/open": lambda: Operation(
        ops.links.OpenRequest, ops.links.Scene, ops.links.open_link, by_numbers, "Share",
        examples.OPEN_EXAMPLES),
    "scenes/open": lambda: Operation(
        ops.links.SceneRequest, ops.links.Scene, ops.links.open_scene, by_numbers, "Share",
        examples.LINK_EXAMPLES),
}
# fmt: on


class _Operations(Mapping[str, Operation]):
    def __getitem__(self, name: str) -> Operation:
        return _loaded(name)

    def __iter__(self) -> Iterator[str]:
        return iter(ENTRIES)

    def __len__(self) -> int:
        return len(ENTRIES)


_loaded = cache(lambda name: ENTRIES[name]())
OPERATIONS: Mapping[str, Operation] = _Operations()
