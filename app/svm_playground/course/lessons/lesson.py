"""One lesson file. Each of its sections is a step: some text, and a task or a question."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, Literal
from urllib.parse import parse_qsl

from pydantic import Field

from svm_playground.course.lessons.conditions import Condition
from svm_playground.course.lessons.controls import controls_for, validate_controls
from svm_playground.course.lessons.errors import LineError
from svm_playground.course.lessons.questions import Question, question_of
from svm_playground.course.lessons.sections import ADVICE, Section, Text, sections
from svm_playground.errors import InputError
from svm_playground.schema.fields import StrictModel
from svm_playground.schema.panels import PanelSettings
from svm_playground.schema.refusals import FieldError
from svm_playground.schema.sharing.links import SCENE_PARAMS, query_in, read_link
from svm_playground.schema.sharing.scene import MAX_LESSON_STEPS, Scene, read_scene

_EMBED_WORDS = ("controls", "edit", "theme", "resize")


class _StepSettings(StrictModel):
    scene: Any = None
    task: Text
    done_when: list[str] | None = Field(None, min_length=1)
    choices: list[Text] | None = Field(None, min_length=2, max_length=8)
    answer: Any = None
    tolerance: float | None = Field(None, ge=0, allow_inf_nan=False)
    hint: Text | None = None
    done: Text = "Well done."
    controls: list[str] | None = None
    hide: list[Literal["boundary", "margins", "support"]] = Field(default=[])


class _Settings(_StepSettings):
    version: Literal[1] = 1
    title: Text
    chapter: Text | None = None
    scene: Any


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
        passages.append(Passage(part.text, part.text_line))
        passages += [
            Passage(text, part.line_of(setting), is_inline=True)
            for setting, texts in (lines | {"choices": settings.choices or []}).items()
            for text in texts
        ]
    html = iter(as_html(passages, macros, folder))
    for number, step in enumerate(steps):
        text, task, done, hint = (next(html) for _ in range(4))
        untypeset = step.question
        question = untypeset and replace(
            untypeset, hint=hint, choices=[next(html) for _ in untypeset.choices]
        )
        steps[number] = replace(step, text=text, task=task, done=done, question=question)
    return Lesson(name, head.title, chapter=head.chapter, later_steps=steps[1:], **vars(steps[0]))


def _step(name: str, part: Section, settings: _StepSettings, before: list[Step]) -> Step:
    """The text fields stay empty: the caller typesets all the steps together."""
    current_setting = "scene"
    try:
        own = None if before and settings.scene is None else _scene(name, settings.scene, len(before))
        scene = own or next(step.scene for step in reversed(before) if step.scene)
        current_setting = "answer"
        question = question_of(settings.choices, settings.answer, settings.tolerance)
        current_setting = "done_when"
        conditions = _conditions(settings.done_when, scene, has_question=question is not None)
        current_setting = "controls"
        chosen = settings.controls
        controls = controls_for(conditions, scene) if chosen is None else validate_controls(chosen, scene)
    except ValueError as error:
        raise LineError(part.line_of(current_setting), str(error)) from None
    return Step("", "", conditions, "", own, controls, question, settings.hide)


def _conditions(texts: list[str] | None, scene: Scene, *, has_question: bool) -> list[Condition]:
    if bool(texts) == has_question:
        raise ValueError("done_when: give either this, for a task, or an answer, for a question")
    try:
        return [Condition.parse(text, scene.panel) for text in texts or []]
    except ValueError as error:
        raise ValueError(f"done_when: {error}") from None


def _scene(name: str, given: object, step: int) -> Scene:
    if isinstance(given, dict):
        try:
            scene = read_scene(given, ADVICE)
        except FieldError as error:
            raise ValueError(f"scene: {error}") from None
    else:
        try:
            query = query_in(str(given))
        except InputError:
            raise ValueError(
                'scene: must be a link from Share, words such as "dataset=moons", or a table'
            ) from None
        # Links ignore unknown parameters, but in a lesson file one can only be a typo.
        if unknown := [word for word, _ in parse_qsl(query) if word not in SCENE_PARAMS + _EMBED_WORDS]:
            raise ValueError(
                f"scene: {unknown[0]} is not a known word. The words are {', '.join(SCENE_PARAMS)}"
            )
        scene = read_link(query, {})
    settings = scene.panel_settings or (PanelSettings() if scene.panel else None)
    return scene.model_copy(update={"lesson": name, "lesson_step": step or None, "panel_settings": settings})
