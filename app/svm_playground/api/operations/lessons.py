"""The lessons and the assignments."""

from typing import Literal

from pydantic import Field

from svm_playground.api.operation import File
from svm_playground.course.lessons.assignment import Assignment as Assignment
from svm_playground.course.lessons.lesson import Companion, Hidden, Lesson, Step
from svm_playground.course.lessons.library import Library
from svm_playground.course.lessons.questions import Question
from svm_playground.course.lessons.scenes import whole_scene
from svm_playground.errors import InputError
from svm_playground.schema.fields import StrictModel
from svm_playground.schema.replies import Json
from svm_playground.schema.sharing.links import write_link
from svm_playground.schema.sharing.scene import Scene


class LessonParams(StrictModel):
    name: str = Field(examples=["widest-margin"], description="A lesson. `/lessons` lists them.")


class LessonEntry(StrictModel):
    name: str = Field(description="For links: `/?lesson=NAME` and `/embed?lesson=NAME`.")
    title: str = Field(description="The name that the page shows.")
    chapter: str = Field("", description="The title of the chapter that it is in.")


class ConditionReply(StrictModel):
    fact: str = Field(description="What is measured, such as `margin` or `misclassified`.")
    relation: Literal["==", "!=", "<", "<=", ">", ">="] = Field(
        description="How the fact must compare with `value`."
    )
    value: float | str = Field(description="What the fact is compared with.")


class HintReply(StrictModel):
    when: list[ConditionReply] = Field(description="The conditions under which it shows.")
    text: str = Field(description="HTML. The page shows the first hint whose conditions all hold.")


class LessonStep(StrictModel):
    text: str = Field(description="What the step teaches, as HTML with MathML.")
    task: str = Field(description="What the student must do, as HTML with MathML.")
    done_when: list[ConditionReply] = Field(description="The task is done when all of these hold.")
    question: Question | None = Field(description="A question to answer, in place of `done_when`.")
    done: str = Field(description="What shows once the task is done, as HTML with MathML.")
    scene: Scene | None = Field(
        description="The scene that it opens on. Null carries on with that of the step before."
    )
    controls: list[str] = Field([], description="The controls that the page shows beside the task.")
    hide: list[Hidden] = Field([], description="Parts of the picture that show only once it is done.")
    companion: Companion = Field("whole", description="How much of the panel or the second plot shows.")
    hints: list[HintReply] = Field([], description="For attempts that miss.")
    solution: Scene | None = Field(description="The scene with the task done.")


class LessonReply(LessonStep, LessonEntry):
    scene: Scene = Field(description="The scene that the lesson opens on.")
    later_steps: list[LessonStep] = Field(
        [], description="The steps after the first, which the lesson holds itself."
    )


class AssignmentParams(StrictModel):
    name: str = Field(examples=["practice"], description="An assignment. `/assignments` lists them.")


class AssignmentEntry(StrictModel):
    name: str = Field(description="For links: `/homework?assignment=NAME`.")
    title: str = Field(description="The name that the page shows.")


class DraftRequest(StrictModel):
    scene: Scene = Field(description="The scene that the lesson will open on.")

    def point_counts(self) -> dict[str, int]:
        return {"points": len(self.scene.points)}


_DRAFT = r"""+++
title = "My lesson"
task = '{task}'
done_when = ["{condition}"]
done = 'Well done.'
scene = "{scene}"
+++

Write your text here, with formulas such as $w \cdot x + b = 0$.

Put this file in a folder, and run `svm-playground --lessons FOLDER`. Each time you save it, reload the page.
"""
_DRAFT_TASKS = {
    "classify": ("Move the points until none is misclassified.", "misclassified == 0"),
    "regress": ("Widen the tube until no point lies outside it.", "outside_tube == 0"),
    "outliers": ("Loosen the boundary until no point is an outlier.", "outliers == 0"),
}


def lessons(library: Library) -> list[Json]:
    """List the lessons, in order"""
    return [
        {"name": name, "title": each.title, "chapter": each.chapter} for name, each in library.lessons.items()
    ]


def lesson(params: LessonParams, library: Library) -> Json:
    """One lesson, with its scene"""
    if not (found := library.lessons.get(params.name)):
        raise InputError("name", "is not a lesson of this server. /api/v1/lessons lists them.", "not_found")
    return _step_reply(found) | {"later_steps": [_step_reply(step) for step in found.later_steps]}


def _step_reply(step: Lesson | Step) -> Json:
    scenes = {"scene": step.scene, "solution": step.solution}
    return vars(step) | {name: scene and whole_scene(scene).document() for name, scene in scenes.items()}


def draft(request: DraftRequest) -> File:
    """A lesson file to start from, which opens on this scene"""
    scene = request.scene.model_copy(update={"lesson": None, "lesson_step": None})
    task, condition = _DRAFT_TASKS[scene.task]
    return File(_DRAFT.format(task=task, condition=condition, scene=write_link(scene, {})), "text/markdown")


def assignments(library: Library) -> list[Json]:
    """List the assignments"""
    return [{"name": name, "title": each.title} for name, each in library.assignments.items()]


def assignment(params: AssignmentParams, library: Library) -> Assignment:
    """One assignment

    Each of its `problems`, with the `convention` and a `student`, is a request for `/problems`.
    """
    if not (found := library.assignments.get(params.name)):
        reason = "is not an assignment of this server. /api/v1/assignments lists them."
        raise InputError("name", reason, "not_found")
    return found
