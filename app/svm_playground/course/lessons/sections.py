"""The format that lessons and assignments share: TOML settings between lines of +++, then Markdown."""

import re
import tomllib
from dataclasses import dataclass
from typing import Annotated, Any

from pydantic import AfterValidator, Field

from svm_playground.course.lessons.comments import comments_in, uncommented
from svm_playground.course.lessons.errors import LineError
from svm_playground.schema.refusals import FieldError, Model, validated

ADVICE = "See docs/lessons.md."
_SETTINGS = re.compile(r"^\+\+\+ *\n(.*?)\n\+\+\+ *$\n?", re.DOTALL | re.MULTILINE)
_OPENING = re.compile(r"^\+\+\+ *\n\s*(task|scene|answer|choices|done_when) *=", re.MULTILINE)


def _has_no_escapes(text: str) -> str:
    """In double quotes, TOML reads the start of \\theta or \\beta as a control character."""
    if re.search(r"[\b\t\f\r]|\$[^$ ]*\n|\$[^$]*\n(e|eq|abla|u|ot|otin|orm)\b", text):
        raise ValueError("has lost a backslash. Put text with one in 'single quotes'")
    return text


Text = Annotated[str, Field(min_length=1, max_length=500), AfterValidator(_has_no_escapes)]


@dataclass(frozen=True)
class Section:
    toml: str
    toml_line: int
    text: str
    text_line: int

    @property
    def fields(self) -> dict[str, Any]:
        try:
            # Blank lines in front make an error's line number match the file.
            fields = tomllib.loads("\n" * (self.toml_line - 1) + self.toml + "\n")
        except tomllib.TOMLDecodeError as error:
            advice = ". Put text with a backslash in 'single quotes'" if "\\" in self.toml else ""
            raise ValueError(f"its settings are not valid TOML: {error}{advice}") from None
        if isinstance(version := fields.get("version"), int) and version > 1:
            raise ValueError("it was written for a newer version of the playground")
        for name in ("title", "chapter"):  # Plain text. Markdown loses its comments when it is rendered.
            if isinstance(text := fields.get(name), str) and "<!--" in text:
                fields[name] = uncommented(text).text.strip() or "Untitled"
        return fields

    def settings(self, model: type[Model], advice: str = ADVICE) -> Model:
        try:
            return validated(model, self.fields, advice)
        except FieldError as error:
            raise LineError(self.line_of(re.split(r"[.\[]", error.field)[0]), str(error)) from None

    def line_of(self, setting: str) -> int:
        """The line of this setting, or of the first setting if it is absent."""
        found = re.search(rf"^[ \[]*{re.escape(setting)}\b", self.toml, re.MULTILINE)
        return self.toml_line + self.toml.count("\n", 0, found.start() if found else 0)


def _comments_blanked(content: str, start: int) -> str:
    """Offsets stay. A comment that is never closed is left, so that it hides no later step."""
    for comment in comments_in(content, start):
        if "-->" in comment[0]:
            blank = re.sub(r"[^\n]", " ", comment[0])
            content = content[: comment.start()] + blank + content[comment.end() :]
    return content


def _next_settings(content: str, start: int) -> re.Match[str] | None:
    """Lines of +++ are text if they stand in a comment, or have no setting between them."""
    for found in _SETTINGS.finditer(_comments_blanked(content, start), start):
        if re.search(r"^\s*\w+\s*=", found[1], re.MULTILINE):
            return _SETTINGS.match(content, found.start())
    return None


def sections(content: str) -> list[Section]:
    first = _SETTINGS.search(content)
    if not first or content[: first.start()].strip():
        raise ValueError("it must begin with its settings, between two lines of +++")
    heads = [first]
    while later := _next_settings(content, heads[-1].end()):
        heads.append(later)
    ends = [*(head.start() for head in heads[1:]), len(content)]

    def line_at(offset: int) -> int:
        return content.count("\n", 0, offset) + 1

    for head, end in zip(heads, ends, strict=True):
        if unclosed := _OPENING.search(_comments_blanked(content, head.end()), head.end(), end):
            raise LineError(line_at(unclosed.start()), "these settings are never closed. Add a line of +++")
    return [
        Section(head[1], line_at(head.start(1)), content[head.end() : end], line_at(head.end()))
        for head, end in zip(heads, ends, strict=True)
    ]
