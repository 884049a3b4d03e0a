"""Answers worked out at build time, which the page shows while its Python is still loading."""

import gzip

from svm_playground.api import call
from svm_playground.api.operation import Host, Queue
from svm_playground.api.table import OPERATIONS
from svm_playground.backends import json
from svm_playground.course.lessons.library import Library
from svm_playground.course.lessons.scenes import lacks_points
from svm_playground.data.real_sets import LAZY_FILES, REAL_SETS
from svm_playground.errors import InputError
from svm_playground.parameters import TASKS
from svm_playground.schema.replies import Json
from svm_playground.schema.sharing.scene import Scene, opening_scene

_WIDENINGS = [(1.2, 1.2), (1.7, 1.2), (1.2, 1.7), (2.4, 1.2), (4, 4)]
"""Factors on the view's width and height. The page uses the first window that covers its plot."""


def precomputed_files(host: Host) -> dict[str, bytes]:
    """Under `answers/`, by route. Under `solved/`, by scene."""
    small_sets = [name for name, real in REAL_SETS.items() if real.file.name not in LAZY_FILES]
    files = {f"answers/datasets/{name}.csv": call(f"datasets/{name}.csv").encode() for name in small_sets}
    for name in host.library.assignments:
        files[f"answers/assignments/{name}.json"] = json.dumps(call(f"assignments/{name}", host=host))
    scenes = {"opening" if task == "classify" else task: opening_scene(task) for task in TASKS}
    for name, scene in host.library.scenes.items():
        files[f"answers/lessons/{name}.json"] = json.dumps(call(f"lessons/{name}", host=host))
        scenes[f"lessons/{name}"] = scene
    for name, scene in scenes.items():
        if scene.model.pair:  # The page derives that problem itself.
            continue
        try:
            files[f"solved/{name}.svg"] = call("export/svg", scene.figure_fields(), host).encode()
            solved = {"scene": scene.document(), "answers": _answers(scene, host)}
        except InputError:  # A lesson may begin with nothing to solve.
            continue
        files[f"solved/{name}.json"] = json.dumps(solved)
    # Many static hosts compress nothing. An SVG stays as it is, to be shown without scripts.
    return {
        name if name.endswith(".svg") else f"{name}.bin": (
            content if name.endswith(".svg") else gzip.compress(content, mtime=0)
        )
        for name, content in files.items()
    }


def files_with_real_sets(library: Library) -> set[str]:
    """Those of the lessons that name a wide real set. Like the set, they are fetched only when needed."""
    return {
        path
        for name, lesson in library.lessons.items()
        for scenes in [
            (lesson.scene, lesson.solution),
            *((step.scene, step.solution) for step in lesson.later_steps),
        ]
        if any(scene and lacks_points(scene) for scene in scenes)
        for path in (f"answers/lessons/{name}.json.bin", f"solved/lessons/{name}.svg")
    }


def pointer_routes() -> list[str]:
    """The routes that a drag waits for. All others go to the page's second worker."""
    routes = []
    for name, operation in OPERATIONS.items():
        example = next(iter(operation.examples.values()), None)
        if (
            example
            and not operation.params
            and operation.job(example["value"], {}, Host()).queue is Queue.INLINE
        ):
            routes.append(name)
    return routes


def _answers(scene: Scene, host: Host) -> list[Json]:
    view, answers = scene.shown_view(), []
    for across, up in [(1.0, 1.0)] if view.stretch else _WIDENINGS:
        window = {"x1": _widened(*view.x1, across), "x2": _widened(*view.x2, up)}
        picture = window | ({"surface": scene.model.space == "kernel"} if scene.route == "solve" else {})
        if scene.task == "regress":
            picture = {"x1": window["x1"]}
        answers.append(
            {"window": window, "reply": call(scene.route, scene.solve_fields() | {"view": picture}, host)}
        )
        for machine in (reply := answers[-1]["reply"]).get("machines", [reply]):
            machine["solver"]["seconds"] = 0  # So that the same input builds the same site.
    return answers


def _widened(low: float, high: float, factor: float) -> list[float]:
    room = (high - low) * (factor - 1) / 2
    return [low - room, high + room]
