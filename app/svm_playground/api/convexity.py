"""The `not_a_kernel` reply, which any route gives when a typed kernel makes the dual non-convex."""

from typing import Literal

from pydantic import Field

from svm_playground.models.convexity import find_concavity
from svm_playground.models.messages import explain
from svm_playground.models.problem import Problem
from svm_playground.schema.fields import StrictModel
from svm_playground.schema.replies import DIRECTION, Json


class NotAKernelReply(StrictModel):
    status: Literal["not_a_kernel"] = Field(
        description="The typed formula makes the problem non-convex, so nothing is fitted."
    )
    message: str = Field(description="The cause, and what to try.")
    direction: list[float] = Field(description=DIRECTION)


def not_a_kernel(problem: Problem) -> Json | None:
    if not (found := find_concavity(problem)):
        return None
    message = explain(problem, found)
    return {"status": found.status, "message": message, "direction": found.weights}
