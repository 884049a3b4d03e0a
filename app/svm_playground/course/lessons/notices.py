"""What a lesson shows otherwise than its author meant. It still loads, and the lecturer is told."""

import re
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

Tell = Callable[[str], None]
_collected: ContextVar[list[tuple[int, str]]] = ContextVar("notices")

_REFERENCE_REMEDY = r"Put \label{name} inside the formula, and refer to it with \eqref{name}."
_FOREIGN_MARKUP = {
    r"(?i)<img\b[^<>]*>": "Write a picture as ![description](file.png).",
    r"(?i)<br\s*/?>": "To break a line, end it with a backslash.",
    r"</?[a-zA-Z][a-zA-Z\d-]*(?:\s[^<>]*)?/?>": "Write Markdown in place of HTML, or put it in `backticks`.",
    r"\{(?:eq|ref|numref)\}(?=\ue002)|@eq[-:]\w+": _REFERENCE_REMEDY,
    r"(?<=\ue003) *(?:\([\w:.-]+\)|\{#[\w:.-]+\}) *$|^\([\w:.-]+\)= *$": _REFERENCE_REMEDY,
    r"\{[a-z:]+\}(?=\ue002)|^:::+ *\S.*|^(?:```+|~~~+)\{[a-z-]{3,}\}": (
        "Write plain Markdown in place of roles and directives, such as > for a note."
    ),
    r"\{%.*?%\}|\{\{.*?\}\}|\{(?::|[#.][a-z])[^{}\n]*\}": "Remove it, as only Markdown is read.",
    r"\[\^\w+\]": "Put the footnote's words into the text.",
    r"~~[^~\n]+~~": "Remove it, as text cannot be struck out.",
    r"\\[a-zA-Z]{2,}": "Put maths between dollar signs, and write the rest in Markdown.",
}
"""Matched where code stands as U+E002, and a displayed formula ends in U+E003."""


def tell_lecturer(text: str) -> None:
    """In the terminal, since students see the page."""
    print(text, file=sys.stderr, flush=True)


@contextmanager
def collecting_notices() -> Iterator[list[tuple[int, str]]]:
    notices: list[tuple[int, str]] = []
    token = _collected.set(notices)
    try:
        yield notices
    finally:
        _collected.reset(token)


def notice(line: int, sentence: str) -> None:
    _collected.get([]).append((line, sentence))


def foreign_markup(prose: str) -> Iterator[tuple[int, str]]:
    """The offset of each piece of another dialect, with what to tell the lecturer."""
    seen = set()
    for pattern, remedy in _FOREIGN_MARKUP.items():
        for found in re.finditer(pattern, prose, re.MULTILINE):
            if found.start() not in seen:
                seen.add(found.start())
                yield found.start(), f"{' '.join(found[0].split())[:60]} is shown as it was typed. {remedy}"
