"""Reading typed formulas, without solving anything."""

from typing import Any

from pydantic import Field

from svm_playground.kernels.formulas.spelling import as_mathml, as_text
from svm_playground.schema.fields import StrictModel, TypedFields
from svm_playground.schema.limits import MAX_WIDTH
from svm_playground.schema.replies import Json


class FormulasRequest(TypedFields):
    """Either, or both."""

    width: int = Field(2, strict=True, ge=1, le=MAX_WIDTH, description="The points' number of features.")


class Reading(StrictModel):
    text: str = Field(description="As it was understood.")
    tree: Any = Field(description="A number, a name, or a list of an operation and its operands.")
    mathml: list[Any] = Field(description="A tag, and then its text or its children.")


class FormulasReply(StrictModel):
    formulas: list[Reading] = Field(description="The features in their order, and then the kernel.")


def formulas(request: FormulasRequest) -> Json:
    """Check and typeset formulas

    A faulty one is refused as on any other route, with its `place`.
    """
    trees = request.typed_space().checked_formulas(request.width)
    return {"formulas": [{"text": as_text(tree), "tree": tree, "mathml": as_mathml(tree)} for tree in trees]}
