"""A figure's title, class names and summary."""

from svm_playground.data.export.report import Report, printable
from svm_playground.kernels.formulas.spelling import as_text
from svm_playground.kernels.spaces import KERNELS
from svm_playground.models.fitted import Fitted
from svm_playground.models.solution import Solution
from svm_playground.parameters import PARAMETERS

_LONGEST_NAME = 60
_LONGEST_FORMULA = 44


_FAILURES = {"not_separable": "Not separable", "not_a_kernel": "Not a kernel on these points"}


def shortened(name: str, longest: int = _LONGEST_NAME) -> str:
    """It loses its middle, since names often differ only at their ends."""
    name, half = printable(name), (longest - 1) // 2
    return name if len(name) <= longest else f"{name[:half]}…{name[-half:]}"


def class_names(report: Report) -> dict[int, str]:
    """In the legend's order."""
    names = report.names.of_classes(report.codes, "class −1", "class +1")
    return {code: printable(names[code]) for code in sorted(names, reverse=len(names) == 2)}


def title(report: Report) -> str:
    model, space = report.model, report.model.space
    parts = ["Hard margin" if report.is_hard else f"Soft margin, C = {model.cost:.4g}"]
    if space.is_kernel:
        values = space.values_for(report.prepared.mapped.points)
        typed = [f"K = {shortened(as_text(tree), _LONGEST_FORMULA)}" for tree in space.checked_formulas()]
        parts += typed or [f"{KERNELS[space.kernel].title} kernel"]
        parts += [f"{PARAMETERS[name].symbol} = {value:.4g}" for name, value in values.items()]
    elif not space.is_input_plane:
        parts.append(f"φ(x) = ({shortened(', '.join(space.feature_labels), _LONGEST_FORMULA)})")
    if model.class_weight:
        parts.append("balanced" if model.class_weight == "balanced" else "weighted classes")
    return ", ".join(parts + ["no bias"] * (not model.bias) + ["standardized"] * model.standardize)


def caveat(report: Report) -> str:
    """It goes first in a caption, where long names cannot push it off the figure."""
    return "Not proved optimal. " * report.is_unproved


def result(report: Report) -> str:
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


def in_brief(report: Report | None) -> str:
    """The summary for one cell of a grid of plots."""
    if not report:
        return "Cannot be worked out"
    answer = report.answer
    if answer.status in _FAILURES:
        return _FAILURES[answer.status]
    assert isinstance(answer, Solution | Fitted)
    doubt = "" if answer.status == "optimal" else ", not proved"
    wrong = report.support_status["wrong"]
    return f"{len(answer.support_vectors):,} support vectors, {len(wrong):,} wrong{doubt}"
