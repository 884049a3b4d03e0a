"""One assignment file: which problems each student gets, and in which convention."""

import hashlib
from dataclasses import dataclass, field
from pathlib import Path
from typing import Annotated, Literal

from pydantic import Field

from svm_playground.course.homework.conventions import Convention, Cost, Norm
from svm_playground.course.homework.kinds import KINDS
from svm_playground.course.lessons.sections import Text, sections
from svm_playground.schema.fields import Flag, OneOf, StrictModel

MOST_PROBLEMS = 8
"""Their answers must fit into the 4,096 characters that SCORM keeps."""


class _Settings(StrictModel):
    version: Literal[1] = 1
    title: Text
    problems: list[Annotated[str, OneOf(KINDS)]] = Field(min_length=1, max_length=MOST_PROBLEMS)
    key: Annotated[Text, Field(max_length=100, pattern=r"^\S(.*\S)?$")] | None = None
    norm: Norm = "half"
    cost: Cost = "C"
    solutions: Flag = False


@dataclass(frozen=True)
class SetProblem:
    kind: str = field(metadata={"description": "The kind of problem, as `/problems` takes it."})
    assignment: str = field(metadata={"description": "The key that seeds its generator."})

    def digest(self) -> str:
        """Names it in a static site's files, which must not tell the key of an assignment still to come."""
        return hashlib.sha256(f"{self.kind} {self.assignment}".encode(errors="surrogatepass")).hexdigest()


@dataclass(frozen=True)
class Assignment:
    name: str = field(metadata={"description": "For links: `/homework?assignment=NAME`."})
    title: str = field(metadata={"description": "The name that the page shows."})
    text: str = field(metadata={"description": "The instructions, as HTML."})
    key: str = field(metadata={"description": "What its problems are drawn from, along with the student."})
    problems: list[SetProblem] = field(metadata={"description": "What each student is set, in order."})
    convention: Convention = field(metadata={"description": "How the course writes the objective."})
    solutions: bool = field(metadata={"description": "Whether students may see the worked solutions."})


def is_assignment(content: str) -> bool:
    return "problems" in sections(content)[0].fields


def read_assignment(name: str, content: str, macros: str = "", folder: Path | None = None) -> Assignment:
    from svm_playground.course.lessons.markdown import Passage, as_html  # Needs math-core: not in Pyodide.

    part, *others = sections(content)
    if others:
        raise ValueError("an assignment has one set of settings. Remove the later lines of +++")
    settings = part.settings(_Settings, "See docs/homework.md.")
    key, kinds = settings.key or name, settings.problems
    # A kind that comes again gets another key, and so another problem.
    occurrences = [kinds[:index].count(kind) + 1 for index, kind in enumerate(kinds)]
    problems = [
        SetProblem(kind, key if occurrence == 1 else f"{key}/{occurrence}")
        for kind, occurrence in zip(kinds, occurrences, strict=True)
    ]
    (text,) = as_html([Passage(part.text, part.text_line)], macros, folder)
    convention = Convention(settings.norm, settings.cost)
    return Assignment(name, settings.title, text, key, problems, convention, settings.solutions)
