"""All the lessons and assignments that a host offers: ours, and a lecturer's own."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import replace
from functools import cache
from pathlib import Path

from svm_playground.course.lessons.assignment import Assignment, SetProblem
from svm_playground.course.lessons.errors import LessonError
from svm_playground.course.lessons.folder import PLAN, files_in, plan_in
from svm_playground.course.lessons.lesson import Lesson
from svm_playground.course.lessons.notices import Tell
from svm_playground.course.lessons.scenes import WholeScenes
from svm_playground.schema.refusals import suggestion
from svm_playground.schema.sharing.scene import Scene

BUILT_IN = Path(__file__).resolve().parents[1] / "built_in"
_OWN_CHAPTER = "More lessons"

_built_in = cache(lambda: files_in(BUILT_IN))


class Library:
    def __init__(self, own_folder: str = "", tell: Tell | None = None) -> None:
        """A lecturer's file with the name of one of ours replaces it. `tell` gets each notice."""
        self.lessons: dict[str, Lesson] = {}
        self.assignments: dict[str, Assignment] = {}
        self._add(_built_in())
        every = list(self.assignments.values())
        if own_folder:
            self._add(own := files_in(Path(own_folder), tell))
            every = list(self.assignments.values())
            self._follow_plan(Path(own_folder), {each.name for each in own})
            self._refuse_shared_problems(Path(own_folder))
        shown = _digests(each for each in self.assignments.values() if each.solutions)
        self.withheld = _digests(each for each in every if not each.solutions) - shown
        """The digests of the problems whose solutions are secret, also in assignments that are left out"""

    @property
    def scenes(self) -> Mapping[str, Scene]:
        return WholeScenes({name: lesson.scene for name, lesson in self.lessons.items()})

    def keep_only(self, names: Collection[str], source: str) -> None:
        """In that order. `source` is where the names come from, for the error message."""
        self._refuse_unknown(names, source)
        self.lessons = {name: self.lessons[name] for name in names if name in self.lessons}
        self.assignments = {name: self.assignments[name] for name in names if name in self.assignments}

    def _add(self, files: list[Lesson | Assignment]) -> None:
        """A lesson that names no chapter joins that of the lesson before it."""
        chapter = _OWN_CHAPTER
        for each in files:
            if isinstance(each, Assignment):
                self.assignments[each.name] = each
            elif replaced := self.lessons.get(each.name):
                self.lessons[each.name] = replace(each, chapter=replaced.chapter)
            else:
                chapter = each.chapter or chapter
                self.lessons[each.name] = replace(each, chapter=chapter)

    def _follow_plan(self, folder: Path, own: set[str]) -> None:
        plan, source = plan_in(folder), str(folder / PLAN)
        listed = [name for names in plan.chapters.values() for name in names]
        self._refuse_unknown([*listed, *plan.leave_out], source)
        if twice := [name for name in listed if listed.count(name) > 1]:
            raise LessonError(f"{source}: lists {twice[0]} twice. Keep one.")
        for chapter, names in plan.chapters.items():
            for name in self.lessons.keys() & names:
                self.lessons[name] = replace(self.lessons[name], chapter=chapter)
        # A lecturer's new file is offered even before course.toml lists it.
        others = [name for name in self.lessons if name in own or not plan.chapters]
        kept = dict.fromkeys([*listed, *others, *self.assignments])
        self.keep_only([name for name in kept if name not in plan.leave_out], source)

    def _refuse_shared_problems(self, folder: Path) -> None:
        owners: dict[SetProblem, str] = {}
        for name, assignment in self.assignments.items():
            for problem in assignment.problems:
                if (other := owners.setdefault(problem, name)) != name:
                    raise LessonError(
                        f'{folder}: gives {other} and {name} the same key, "{problem.assignment}", so they '
                        "would set the same problems. Give another key to the one that students have not "
                        f"begun, or list the finished one under leave_out in {PLAN}."
                    )

    def _refuse_unknown(self, names: Collection[str], source: str) -> None:
        known = [*self.lessons, *self.assignments]
        if unknown := [name for name in names if name not in known]:
            raise LessonError(
                f"{source}: {unknown[0]} is no lesson. {suggestion(unknown[0], known, 'names')}"
            )


def _digests(assignments: Iterable[Assignment]) -> frozenset[str]:
    return frozenset(problem.digest() for each in assignments for problem in each.problems)


class SceneLibrary(Library):
    """Only what links and `/problems` need, for a host that gets the lessons' text elsewhere."""

    def __init__(self, scenes: Mapping[str, Scene], withheld: Iterable[str]) -> None:
        self.withheld = frozenset(withheld)
        self.lessons, self.assignments, self._scenes = {}, {}, dict(scenes)

    @property
    def scenes(self) -> Mapping[str, Scene]:
        return WholeScenes(self._scenes)
