"""A figure's title, class names and summary."""

from svm_playground.data.export.report import Report, printable
from svm_playground.kernels.formulas.spelling import as_text
from svm_playground.kernels.spaces import KERNELS
from svm_playground.models.fitted import Fitted
from svm_playground.models.outliers import Outliers
from svm_playground.models.regression import Regression
from svm_playground.models.solution import Solution
from svm_playground.parameters import PARAMETERS

_LONGEST_NAME = 60
_LONGEST_FORMULA = 44


_FAILURES = {
    "not_separable": "Not separable",
    "no_margin": "No margin at this ν",
    "not_a_kernel": "Not a kernel on these points",
}


def shortened(name: str, longest: int = _LONGEST_NAME) -> str:
    """It loses its middle, since names often differ only at their ends."""
    name, half = printable(name), (longest - 1) // 2
    return name if len(name) <= longest else f"{name[:half]}…{name[-half:]}"


def class_names(report: Report) -> dict[int, str]:
    """In the legend's order."""
    if report.model.task != "classify":
        return {1: "inlier", -1: "outlier"} if isinstance(report.reading, Outliers) else {}
    names = report.names.of_classes(report.codes, "class −1", "class +1")
    return {code: printable(names[code]) for code in sorted(names, reverse=len(names) == 2)}


def title(report: Report) -> str:
    model, space = report.model, report.model.space
    parts = _formulation(report)
    if space.is_kernel:
        values = space.values_for(report.prepared.mapped.points)
        typed = [f"K = {shortened(as_text(tree), _LONGEST_FORMULA)}" for tree in space.checked_formulas()]
        parts += typed or [f"{KERNELS[space.kernel].title} kernel"]
        parts += [f"{PARAMETERS[name].symbol} = {value:.4g}" for name, value in values.items()]
    elif not space.is_input_plane:
        parts.append(f"φ(x) = ({shortened(', '.join(space.feature_labels), _LONGEST_FORMULA)})")
    if model.class_weight:
        parts.append("balanced" if model.class_weight == "balanced" else "weighted classes")
    parts += ["no bias"] * (not model.bias) + ["standardized"] * model.standardize
    return ", ".join(parts + ["standardized target"] * model.standardize_target)


def _formulation(report: Report) -> list[str]:
    model = report.model
    cost, nu = f"C = {model.cost:.4g}", [f"ν = {model.nu:.4g}"] if model.nu else []
    if model.task == "regress":
        return ["Regression", cost, *(nu or [f"ε = {model.epsilon:.4g}"])]
    if model.task == "outliers":
        return ["Smallest ball" if model.shape == "ball" else "One class", *nu]
    if report.is_hard:
        return ["Hard margin"]
    return ["Soft margin", *(nu or [cost]), *["squared hinge"] * (model.loss == "squared_hinge")]


def caveat(report: Report) -> str:
    """It goes first in a caption, where long names cannot push it off the figure."""
    return "Not proved optimal. " * report.is_unproved


def result(report: Report) -> str:
    if report.model.task != "classify":
        return caveat(report) + (", ".join(_facts(report)) or _FAILURES[report.answer.status])
    answer, names = report.answer, {code: shortened(name) for code, name in class_names(report).items()}
    if isinstance(answer, Fitted):
        subject = "One against one. " if answer.prepared.strategy == "ovo" else "One against the rest. "
    else:
        negative, positive = report.sides
        subject = f"{names[positive]} against {names[negative] if negative else 'the rest'}. " * (
            len(names) > 2
        )
    if isinstance(answer, Solution):
        parts, wrong = (
            ["w = 0" if answer.margin is None else f"Margin {answer.margin:.3g}"],
            answer.support_status["wrong"],
        )
    elif isinstance(answer, Fitted) and answer.can_predict:
        parts, wrong = [f"{len(answer.machines)} machines"], answer.support_status["wrong"]
    else:
        return subject + _FAILURES[answer.status]
    parts += [
        f"{len(answer.support_vectors):,} support vectors",
        f"{len(wrong):,} of {report.is_present.sum():,} misclassified",
    ]
    return caveat(report) + subject + ", ".join(parts)


def _facts(report: Report) -> list[str]:
    """Of a task that has no classes."""
    if not (reading := report.reading):
        return []
    support = f"{len(reading.support_vectors):,} support vectors"
    if not isinstance(reading, Regression):
        return [support, f"{reading.is_outlier.sum():,} of {report.is_present.sum():,} are outliers"]
    rmse, r2 = reading.scores
    facts = [support if len(reading.support_vectors) else "The tube holds every point", f"RMSE {rmse:.3g}"]
    return [*facts, *([] if r2 is None else [f"R² = {r2:.3g}"]), f"tube ±{reading.tube:.3g}"]


def in_brief(report: Report | None) -> str:
    """The summary for one cell of a grid of plots."""
    if not report:
        return "Cannot be worked out"
    answer = report.answer
    if answer.status in _FAILURES:
        return _FAILURES[answer.status]
    assert isinstance(answer, Solution | Fitted)
    doubt = "" if answer.status == "optimal" else ", not proved"
    if report.reading:
        return ", ".join(_facts(report)[:2]) + doubt
    wrong = report.support_status["wrong"]
    return f"{len(answer.support_vectors):,} support vectors, {len(wrong):,} wrong{doubt}"
