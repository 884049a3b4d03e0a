"""A step's scene: stated whole, or as changes to another.

A scene that names a wide real set is kept without its points, so that reading the lessons reads no data.
`whole_scene` adds them.
"""

from collections.abc import Iterator, Mapping
from urllib.parse import parse_qsl

from svm_playground.course.lessons.sections import ADVICE
from svm_playground.data.real_sets import REAL_SETS
from svm_playground.errors import InputError
from svm_playground.schema.panels import PanelSettings
from svm_playground.schema.refusals import FieldError
from svm_playground.schema.replies import Json
from svm_playground.schema.sharing.links import SCENE_PARAMS, linked_document, query_in, read_linked_scene
from svm_playground.schema.sharing.scene import Scene, read_scene, without_points
from svm_playground.schema.sharing.scene_model import SPACE_IMPLIED_BY

_EMBED_WORDS = ("controls", "edit", "theme", "resize")
_MERGED = ("model", "panel_settings", "recipe")
"""Tables of which a change names only the entries that differ"""
_SAMPLE = ("points", "labels", "targets", "weights")
_OUTDATED_BY = {
    "recipe": (*_SAMPLE, "task", "view", "real"),
    "real": (*_SAMPLE, "task", "view", "recipe", "names", "projection"),
    "points": ("recipe",),
    "targets": ("recipe",),
}
_OF_ONE_TASK = ("labels", "targets", "test", "recipe", "real", "projection")
_FORMULA_REPLACED_BY = {"feature_map": "features", "kernel": "kernel_formula"}


def stated_scene(given: object) -> Scene:
    if isinstance(given, dict):
        return _read(given, "scene")
    try:
        query = query_in(str(given))
    except InputError:
        raise ValueError(
            'scene: must be a link from Share, words such as "dataset=moons", or a table'
        ) from None
    # Links ignore unknown parameters, but in a lesson file one can only be a typo.
    if unknown := [word for word, _ in parse_qsl(query) if word not in SCENE_PARAMS + _EMBED_WORDS]:
        raise ValueError(f"scene: {unknown[0]} is not a known word. The words are {', '.join(SCENE_PARAMS)}")
    return read_linked_scene(_without_reading(linked_document(query, {})))


def changed_scene(scene: Scene, change: Json, setting: str) -> Scene:
    """`setting` is where the change is written, for the error message."""
    document = _stated_document(whole_scene(scene) if change.keys() & _SAMPLE else scene)
    if change.get("task", scene.task) != scene.task:
        document = {key: value for key, value in document.items() if key not in _OF_ONE_TASK}
    for name in _OUTDATED_BY.keys() & change.keys():
        document = {key: value for key, value in document.items() if key not in _OUTDATED_BY[name]}
    if isinstance(model := change.get("model"), dict):
        implied = next(({"space": space} for name, space in SPACE_IMPLIED_BY.items() if name in model), {})
        cleared = {formula: None for name, formula in _FORMULA_REPLACED_BY.items() if name in model}
        # TOML has no null, so `nu = false` goes back to C or ε.
        change = change | {
            "model": implied | cleared | model | ({"nu": None} if model.get("nu") is False else {})
        }
    for name, value in change.items():
        is_merged = name in _MERGED and isinstance(value, dict)
        document[name] = document.get(name, {}) | value if is_merged else value
    # TOML has no null.
    return _read(document | {"panel": document.get("panel") or None}, setting)


def in_lesson(scene: Scene, name: str, step: int) -> Scene:
    settings = scene.panel_settings or (PanelSettings() if scene.panel else None)
    return scene.model_copy(update={"lesson": name, "lesson_step": step or None, "panel_settings": settings})


def lacks_points(scene: Scene) -> bool:
    return bool(scene.real) and not scene.points


def whole_scene(scene: Scene) -> Scene:
    return read_scene(_stated_document(scene)) if lacks_points(scene) else scene


class WholeScenes(Mapping[str, Scene]):
    """It adds a scene's points only when that scene is looked up."""

    def __init__(self, scenes: Mapping[str, Scene]) -> None:
        self._scenes = scenes

    def __getitem__(self, name: str) -> Scene:
        return whole_scene(self._scenes[name])

    def __iter__(self) -> Iterator[str]:
        return iter(self._scenes)

    def __len__(self) -> int:
        return len(self._scenes)


def _without_reading(document: Json) -> Json:
    real = REAL_SETS.get(str(document.get("real")))
    is_only_named = not any(document.get(name) for name in (*_SAMPLE, "recipe"))
    if not (real and real.width > 2 and is_only_named):
        return document
    return without_points({name: value for name, value in document.items() if name not in _SAMPLE})


def _stated_document(scene: Scene) -> Json:
    """Without what merely stands in for the real set's points, names and view."""
    if not lacks_points(scene):
        return scene.document()
    blank = read_scene(without_points({"task": scene.task})).document()
    return {
        name: value
        for name, value in scene.document().items()
        if not (name in ("points", "labels", "targets", "names", "view") and value == blank[name])
    }


def _read(document: Json, setting: str) -> Scene:
    try:
        return read_scene(_without_reading(document), ADVICE)
    except FieldError as error:
        raise ValueError(f"{setting}: {error}") from None
