"""Setting problems, and checking answers."""

from collections.abc import Sized
from dataclasses import replace
from functools import partial
from typing import Annotated, Any, ClassVar, Literal

import numpy as np
from pydantic import AfterValidator, Field, WithJsonSchema

from svm_playground.api.operations.regress import RegressionRequest
from svm_playground.arrays import Floats, Indices, Mask
from svm_playground.course.homework.answer_checks import PARTS, Attempt
from svm_playground.course.homework.conventions import Convention, Cost, Norm
from svm_playground.course.homework.diagram import diagram
from svm_playground.course.homework.kinds import EVERY_PART, KINDS, exercise_for
from svm_playground.course.homework.number_parser import UnreadableError, read_number
from svm_playground.course.homework.optimal_set import SOLVER_TOLERANCE, OptimalSet, OptimalTubes
from svm_playground.course.homework.tube_checks import TUBE_PARTS
from svm_playground.course.lessons.assignment import SetProblem
from svm_playground.deadline import Deadline
from svm_playground.errors import InputError
from svm_playground.models.model import Model, OneMachine
from svm_playground.models.problem import Problem
from svm_playground.models.regression import Regression
from svm_playground.models.solution import Role, Solution
from svm_playground.models.solve import solve
from svm_playground.schema.fields import Flag, OneOf, StrictModel
from svm_playground.schema.limits import MAX_COORDINATE, MAX_POINTS
from svm_playground.schema.replies import Json
from svm_playground.schema.requests import ModelRequest, require_one_per_point
from svm_playground.theory.kernel_matrix import gram

_MAX_POINTS_FOR_REMOVAL = 100
_UNJUDGED = {
    "not_separable": "No boundary separates these points, so the hard margin has no answer.",
    "not_a_kernel": "This is not a kernel on these points, so the problem has no optimum.",
    "inexact": "The optimum could not be proved, so nothing is marked.",
}


def _number_or_text(given: Any) -> Any:
    if not (isinstance(given, str) or (type(given) in (int, float) and abs(given) <= MAX_COORDINATE)):
        raise ValueError('must be a finite number, or text such as "1/2"')
    return given if isinstance(given, str) else float(given)


_NumberOrText = Annotated[
    Any, AfterValidator(_number_or_text), WithJsonSchema({"type": ["number", "string"]})
]
_LIST_LIMITS = Field(max_length=MAX_POINTS, fail_fast=True)
_NumberOrTextList = Annotated[list[_NumberOrText], _LIST_LIMITS]
_Indices = Annotated[list[Annotated[int, Field(strict=True, ge=0)]], _LIST_LIMITS]


class ConventionFields(StrictModel):
    norm: Norm = Field(default="half", description="`half` for ½‖w‖², and `whole` for ‖w‖².")
    cost: Cost = Field(default="C", description="`C` multiplies the slacks, and `lambda` the norm.")

    def chosen(self) -> Convention:
        return Convention(self.norm, self.cost)


class ProblemRequest(StrictModel):
    kind: Annotated[str, OneOf(KINDS)] = Field(description="The kind of problem to set.")
    student: str = Field(max_length=10_000, description="Any text. Case and spare spaces make no difference.")
    assignment: str = Field("", max_length=10_000, description="A key: another one gives another problem.")
    convention: ConventionFields = Field(ConventionFields(), description="It changes only the wording.")
    solution: Flag = Field(False, description="Also work it out, and draw the optimum in `diagram`.")


class PartEntry(StrictModel):
    name: str = Field(description="Its field in the `answer` of `/check`.")
    title: str = Field(description="The label that the student sees.")
    shape: Literal["number", "vector", "numbers", "roles", "points"] = Field(
        description="What to give: a number, one for each feature, one for each point, a role for each "
        "point, or indices of points."
    )


class ProblemReply(StrictModel):
    problem: Json = Field(
        description="A request for `/solve`, or with `targets` for `/regress`. Add an `answer` for `/check`."
    )
    title: str = Field(description="The name of this kind of problem.")
    statement: str = Field(description="The question, as plain text. It counts the points from 1.")
    parts: list[PartEntry] = Field(description="What the student must find.")
    diagram: str = Field(description="SVG, with classes in place of styles.")
    solution: list[str] | None = Field(description="With `solution`: the working, step by step.")


class Answer(StrictModel):
    """Any of these. A number may be text, such as "2/3" or "sqrt(2)/2"."""

    w: _NumberOrTextList | None = Field(None, description="The weight of each feature. Not for a kernel.")
    b: _NumberOrText | None = Field(None, description="The bias.")
    margin: _NumberOrText | None = Field(None, description="1/‖w‖.")
    objective: _NumberOrText | None = Field(
        None, description="The optimal value, in the request's `convention`."
    )
    alphas: _NumberOrTextList | None = Field(None, description="The α of each point. Empty text is 0.")
    slacks: _NumberOrTextList | None = Field(None, description="The ξ of each point. Empty text is 0.")
    roles: Annotated[list[Role | None], _LIST_LIMITS] | None = Field(
        None, description="The role of each point, as in `/solve`."
    )
    support_vectors: _Indices | None = Field(
        None, description="The indices, from 0, of the points with α > 0."
    )
    removable: _Indices | None = Field(None, description="Each point without which f would stay the same.")


class CheckRequest(ModelRequest):
    remedies: ClassVar[dict[str, str]] = {"answer": 'Give an object such as {"w": ["1/2", 1], "b": -2}.'}

    answer: Answer = Field(description="The parts to mark. Give at least one.")
    convention: ConventionFields = Field(
        ConventionFields(),
        description="How `alphas` and `objective` are scaled. `C` keeps its meaning in `/solve`.",
    )


class TubeAnswer(StrictModel):
    """Any of these, with numbers as in `Answer`."""

    objective: _NumberOrText | None = Field(
        None, description="The optimal value, in the request's `convention`."
    )
    coefficients: _NumberOrTextList | None = Field(
        None, description="β = α − α* of each point. Empty text is 0."
    )
    slacks: _NumberOrTextList | None = Field(
        None, description="How far each point lies outside the tube. Empty text is 0."
    )
    roles: Annotated[list[Literal["inside_tube", "on_tube", "outside_tube"] | None], _LIST_LIMITS] | None = (
        Field(None, description="Where each point lies, as in `/regress`.")
    )


class TubeCheckRequest(RegressionRequest):
    remedies: ClassVar[dict[str, str]] = RegressionRequest.remedies | {
        "answer": 'Give an object such as {"slacks": [0, "1/2", 0]}.'
    }

    answer: TubeAnswer = Field(description="The parts to mark. Give at least one.")
    convention: ConventionFields = Field(
        ConventionFields(), description="How `coefficients` and `objective` are scaled."
    )

    def model(self) -> Model:
        for name in ("nu", "standardize_target"):
            if getattr(self, name):
                raise InputError(name, "is not marked. State epsilon in the targets' units.", "unsupported")
        return super().model()


class PartReply(StrictModel):
    correct: bool = Field(description="Whether the verdict is `right`.")
    verdict: Literal["right", "wrong", "unreadable", "unjudged"] = Field(
        description="A part that is no number is `unreadable`. Without a proved optimum, it is `unjudged`."
    )
    slip: str | None = Field(description="For a wrong part, such as `scale`, `sign` or `width`.")
    hint: str = Field(description="What to look at again. Empty for a right part.")


class CheckReply(StrictModel):
    status: Literal["optimal", "not_separable", "not_a_kernel", "inexact"] = Field(
        description="That of the SVM. Only against an `optimal` one is anything judged."
    )
    correct: bool = Field(description="Whether every part is right.")
    parts: dict[str, PartReply] = Field(description="The verdict on each field of `answer`, under its name.")


class NumberRequest(StrictModel):
    text: str = Field(description="A number or a sum, such as `2/3` or `sqrt(2)/2`.")


class NumberReply(StrictModel):
    value: float = Field(description="What the text comes to.")


def problems(request: ProblemRequest, withheld: frozenset[str]) -> Json:
    """A student's own problem, for pencil and paper

    The same `kind`, `student` and `assignment` give the same problem, in every release.
    A `solution` is refused for the problems of this host's assignments whose `solutions` is false.
    """
    if request.solution and SetProblem(request.kind, request.assignment).digest() in withheld:
        reason = "is not shown for this assignment. To practise, ask for a problem with another key."
        raise InputError("solution", reason, "withheld")
    kind, convention = KINDS[request.kind], request.convention.chosen()
    exercise = exercise_for(request.kind, request.student, request.assignment)
    return {
        "problem": exercise.as_request(),
        "title": kind.title,
        "statement": kind.statement(exercise, convention),
        "parts": [
            {"name": name, "title": EVERY_PART[name].title, "shape": EVERY_PART[name].shape}
            for name in kind.parts
        ],
        "diagram": diagram(exercise, is_solved=request.solution),
        "solution": kind.solution(exercise, convention) if request.solution else None,
    }


def check(request: CheckRequest | TubeCheckRequest, deadline: Deadline) -> Json:
    """Mark an answer, with a hint for each slip

    Any optimal α is right, and any optimal b. A number may be rounded to three significant figures.
    α and the support vectors are judged for up to 200 points on the margin, and `removable` for 100 points.
    With `targets` in place of `labels`, it marks a regression.
    """
    judged = TUBE_PARTS if isinstance(request, TubeCheckRequest) else PARTS
    model, given = request.model(), request.answer.model_dump(exclude_none=True)
    if not given:
        raise InputError("answer", f"is empty. Give any of {', '.join(judged)}.", "missing")
    prepared, answer, parts = request.sample().prepared(model), {}, {}
    for name, value in given.items():
        try:
            answer[name] = _parse_part(name, value, prepared.problem, request.points)
        except UnreadableError as error:
            parts[name] = _verdict("unreadable", None, str(error))
    solution = solve(prepared.problem, None, deadline).answer
    if isinstance(solution, Solution) and solution.status == "optimal":
        points = prepared.problem.points

        def gram_of(among: Indices) -> Floats:
            return gram(prepared, model.space, points[among], points[among])

        if isinstance(prepared, OneMachine) and isinstance(reading := prepared.read(solution), Regression):
            optimum: OptimalSet = OptimalTubes(solution, gram_of, reading)
        else:
            optimum = OptimalSet(solution, gram_of)
        factor = request.convention.chosen().factor(None if prepared.problem.is_hard else model.cost)
        attempt = Attempt(optimum, answer, float(factor), partial(_removable, solution, deadline))
        with np.errstate(all="ignore"):
            slips = {name: judged[name].judge(attempt) for name in answer}
        parts |= {
            name: _verdict("wrong", *slip) if slip else _verdict("right") for name, slip in slips.items()
        }
    else:
        parts |= {name: _verdict("unjudged", None, _UNJUDGED[solution.status]) for name in answer}
    correct = all(part["correct"] for part in parts.values())
    return {"status": solution.status, "correct": correct, "parts": {name: parts[name] for name in given}}


def number(request: NumberRequest) -> Json:
    """The value of a number as a student may type it"""
    try:
        return {"value": read_number(request.text)}
    except UnreadableError as error:
        raise InputError("text", str(error)) from None


def _verdict(verdict: str, slip: str | None = None, hint: str = "") -> Json:
    return {"correct": verdict == "right", "verdict": verdict, "slip": slip, "hint": hint}


def _parse_part(name: str, given: Any, problem: Problem, points: Sized) -> Any:
    field, shape, count = f"answer.{name}", EVERY_PART[name].shape, len(points)
    if shape == "number":
        return read_number(given)
    if shape == "points":
        if max(given, default=0) >= count:
            raise InputError(field, f"names no point. Give indices from 0 to {count - 1}.", "conflict")
        if name == "removable" and count > _MAX_POINTS_FOR_REMOVAL:
            raise InputError(
                field, f"is judged for up to {_MAX_POINTS_FOR_REMOVAL} points. Send fewer.", "over_limit"
            )
        return np.isin(np.arange(count), given)
    if shape != "vector":
        require_one_per_point(field, given, points, "Give one a point.")
    elif problem.space.is_kernel:
        raise InputError(field, "cannot be written out for a kernel. Give alphas.", "unsupported")
    elif len(given) != (features := problem.lifted.shape[1]):
        raise InputError(
            field, f"needs one entry for each of the {features} features. Correct it.", "conflict"
        )
    if shape == "roles":
        return np.array(given, object)
    return np.array([0.0 if each == "" and shape == "numbers" else read_number(each) for each in given])


def _removable(solution: Solution, deadline: Deadline) -> Mask:
    """Found by solving without each point on or within the margin."""
    problem = solution.problem
    is_removable: Mask = problem.bounds > 0
    for index in np.flatnonzero(
        is_removable & (problem.signs * solution.decision <= 1 + SOLVER_TOLERANCE)
    ).tolist():
        weights = np.where(np.arange(len(is_removable)) == index, 0.0, problem.sample_weights)
        if not (weights[problem.signs == problem.signs[index]] if problem.bias else weights).any():
            is_removable[index] = False
            continue
        without = solve(replace(problem, given_weights=weights), None, deadline).answer
        if not (isinstance(without, Solution) and without.status == "optimal"):
            raise InputError(
                "answer.removable", "could not be judged in time. Send fewer points.", "over_limit"
            )
        is_removable[index] = np.allclose(
            without.decision, solution.decision, 10 * SOLVER_TOLERANCE, 10 * SOLVER_TOLERANCE
        )
    return is_removable
