"""The format that lessons and assignments share: TOML settings between lines of +++, then Markdown."""

import re
import tomllib
from dataclasses import dataclass
from typing import Annotated, Any

from pydantic import AfterValidator, Field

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


def sections(content: str) -> list[Section]:
    found = list(_SETTINGS.finditer(content))
    if not found or content[: found[0].start()].strip():
        raise ValueError("it must begin with its settings, between two lines of +++")
    # Lines of +++ with no setting between them are text.
    heads = [found[0], *(head for head in found[1:] if re.search(r"^\s*\w+\s*=", head[1], re.MULTILINE))]
    ends = [*(head.start() for head in heads[1:]), len(content)]

    def line_at(offset: int) -> int:
        return content.count("\n", 0, offset) + 1

    for head, end in zip(heads, ends, strict=True):
        if unclosed := _OPENING.search(content, head.end(), end):
            raise LineError(line_at(unclosed.start()), "these settings are never closed. Add a line of +++")
    return [
        Section(head[1], line_at(head.start(1)), content[head.end() : end], line_at(head.end()))
        for head, end in zip(heads, ends, strict=True)
    ]
