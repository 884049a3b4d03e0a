"""One lesson file. Each of its sections is a step: some text, and a task or a question."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, Literal

from pydantic import Field

from svm_playground.course.lessons.conditions import FACTS, Condition
from svm_playground.course.lessons.controls import controls_for, validate_controls
from svm_playground.course.lessons.errors import LineError
from svm_playground.course.lessons.questions import Question, question_of
from svm_playground.course.lessons.scenes import changed_scene, in_lesson, stated_scene
from svm_playground.course.lessons.sections import Section, Text, sections
from svm_playground.schema.fields import StrictModel
from svm_playground.schema.sharing.scene import MAX_LESSON_STEPS, Scene

Hidden = Literal["boundary", "margins", "support", "advice"]
Companion = Literal["whole", "chart", "chart_when_done", "none"]


class _HintSettings(StrictModel):
    when: list[str] = Field(min_length=1)
    text: Text


class _StepSettings(StrictModel):
    scene: Any = None
    change: dict[str, Any] | None = None
    solution: dict[str, Any] | None = None
    task: Text
    done_when: list[str] | None = Field(None, min_length=1)
    choices: list[Text] | None = Field(None, min_length=2, max_length=8)
    answer: Any = None
    tolerance: float | None = Field(None, ge=0, allow_inf_nan=False)
    hint: Text | None = None
    done: Text = "Well done."
    controls: list[str] | None = None
    hide: list[Hidden] = Field(default=[])
    companion: Companion = "whole"
    hints: list[_HintSettings] = Field(default=[], max_length=8)


class _Settings(_StepSettings):
    version: Literal[1] = 1
    title: Text
    chapter: Text | None = None
    scene: Any


@dataclass(frozen=True)
class Hint:
    when: list[Condition]
    text: str
    """HTML"""


@dataclass(frozen=True)
class Step:
    text: str
    """HTML, as are `task` and `done`"""
    task: str
    done_when: list[Condition]
    done: str
    scene: Scene | None
    """None keeps the scene that is on the screen"""
    controls: list[str]
    question: Question | None
    hide: Sequence[str]
    """The layers to hide, with their numbers, until the step is done"""
    companion: Companion
    """How much of the panel or the second plot is on screen"""
    hints: Sequence[Hint]
    solution: Scene | None
    """The scene with the task done"""


@dataclass(frozen=True)
class Lesson:
    """A lesson, with the fields of its first step."""

    name: str
    title: str
    text: str
    task: str
    done_when: list[Condition]
    done: str
    scene: Scene
    controls: list[str] = field(default_factory=list)
    chapter: str | None = None
    question: Question | None = None
    hide: Sequence[str] = ()
    companion: Companion = "whole"
    hints: Sequence[Hint] = ()
    solution: Scene | None = None
    later_steps: list[Step] = field(default_factory=list)


def read_lesson(name: str, content: str, macros: str = "", folder: Path | None = None) -> Lesson:
    """Raises a ValueError that names the line and the wrong setting. Images are in `folder`."""
    from svm_playground.course.lessons.markdown import Passage, as_html  # Needs math-core: not in Pyodide.

    parts = sections(content)
    head = parts[0].settings(_Settings)
    if not parts[0].text.strip():
        raise ValueError("it has no text. Write some below the second +++")
    if len(parts) > MAX_LESSON_STEPS:
        raise ValueError(f"it has more than {MAX_LESSON_STEPS} steps. Split it into two lessons")
    steps: list[Step] = []
    passages = []
    for number, part in enumerate(parts):
        settings = part.settings(_StepSettings) if number else head
        steps.append(_step(name, part, settings, steps))
        lines = {"task": [settings.task], "done": [settings.done], "hint": [settings.hint or ""]}
        lines |= {"hints": [hint.text for hint in settings.hints], "choices": settings.choices or []}
        passages.append(Passage(part.text, part.text_line))
        passages += [
            Passage(text, part.line_of(setting), is_inline=True)
            for setting, texts in lines.items()
            for text in texts
        ]
    html = iter(as_html(passages, macros, folder))
    for number, step in enumerate(steps):
        text, task, done, hint = (next(html) for _ in range(4))
        hints = [replace(each, text=next(html)) for each in step.hints]
        untypeset = step.question
        question = untypeset and replace(
            untypeset, hint=hint, choices=[next(html) for _ in untypeset.choices]
        )
        steps[number] = replace(step, text=text, task=task, done=done, question=question, hints=hints)
    return Lesson(name, head.title, chapter=head.chapter, later_steps=steps[1:], **vars(steps[0]))


def _step(name: str, part: Section, settings: _StepSettings, before: list[Step]) -> Step:
    """The text fields stay empty: the caller typesets all the steps together."""
    current_setting = "scene" if settings.change is None else "change"
    try:
        own = _own_scene(settings, before)
        scene = own or _last_scene(before)
        current_setting = "solution"
        solution = settings.solution and changed_scene(scene, settings.solution, "solution")
        current_setting = "answer"
        question = question_of(settings.choices, settings.answer, settings.tolerance)
        current_setting = "done_when"
        if bool(settings.done_when) == bool(question):
            raise ValueError("done_when: give either this, for a task, or an answer, for a question")
        conditions = _conditions(settings.done_when or [], scene, "done_when")
        current_setting = "hints"
        hints = [Hint(_conditions(hint.when, scene, "hints"), "") for hint in settings.hints]
        current_setting = "controls"
        chosen = settings.controls
        controls = controls_for(conditions, scene) if chosen is None else validate_controls(chosen, scene)
        # Once the student may change the task, any task's facts can come to have a value.
        if not any("task" in each for each in (controls, *(step.controls for step in before))):
            for current_setting, tested in [("done_when", conditions), *(("hints", h.when) for h in hints)]:
                _require_task(tested, scene, current_setting)
    except ValueError as error:
        raise LineError(part.line_of(current_setting), str(error)) from None
    own, solved = (in_lesson(each, name, len(before)) if each else None for each in (own, solution))
    return Step(
        "", "", conditions, "", own, controls, question, settings.hide, settings.companion, hints, solved
    )


def _own_scene(settings: _StepSettings, before: list[Step]) -> Scene | None:
    if settings.change is None:
        return None if before and settings.scene is None else stated_scene(settings.scene)
    if settings.scene is not None:
        raise ValueError("change: a step that has a scene cannot have this too. Put it into the scene")
    return changed_scene(_last_scene(before), settings.change, "change")


def _last_scene(steps: list[Step]) -> Scene:
    """As those steps leave it, if each is solved as it states."""
    return next(scene for step in reversed(steps) if (scene := step.solution or step.scene))


def _require_task(conditions: list[Condition], scene: Scene, setting: str) -> None:
    for condition in conditions:
        if (own := FACTS[condition.fact].task) not in (None, scene.task):
            reason = f'has a value only in the task "{own}", and the scene has the task "{scene.task}"'
            raise ValueError(f"{setting}: {condition.fact} {reason}")


def _conditions(texts: list[str], scene: Scene, setting: str) -> list[Condition]:
    try:
        return [Condition.parse(text, scene.panel) for text in texts]
    except ValueError as error:
        raise ValueError(f"{setting}: {error}") from None
