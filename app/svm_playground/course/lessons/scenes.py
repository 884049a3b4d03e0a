"""A step's scene: stated whole, or as changes to another."""

from urllib.parse import parse_qsl

from svm_playground.course.lessons.sections import ADVICE
from svm_playground.errors import InputError
from svm_playground.schema.panels import PanelSettings
from svm_playground.schema.refusals import FieldError
from svm_playground.schema.replies import Json
from svm_playground.schema.sharing.links import SCENE_PARAMS, query_in, read_link
from svm_playground.schema.sharing.scene import SPACE_IMPLIED_BY, Scene, read_scene

_EMBED_WORDS = ("controls", "edit", "theme", "resize")
_MERGED = ("model", "panel_settings", "recipe")
"""Tables of which a change names only the entries that differ"""
_OUTDATED_BY = {"recipe": ("points", "labels", "weights", "view"), "points": ("recipe",)}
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
    return read_link(query, {})


def changed_scene(scene: Scene, change: Json, setting: str) -> Scene:
    """`setting` is where the change is written, for the error message."""
    document = scene.document()
    for name in _OUTDATED_BY.keys() & change.keys():
        document = {key: value for key, value in document.items() if key not in _OUTDATED_BY[name]}
    if isinstance(model := change.get("model"), dict):
        implied = next(({"space": space} for name, space in SPACE_IMPLIED_BY.items() if name in model), {})
        cleared = {formula: None for name, formula in _FORMULA_REPLACED_BY.items() if name in model}
        change = change | {"model": implied | cleared | model}
    for name, value in change.items():
        is_merged = name in _MERGED and isinstance(value, dict)
        document[name] = document.get(name, {}) | value if is_merged else value
    # TOML has no null.
    return _read(document | {"panel": document.get("panel") or None}, setting)


def in_lesson(scene: Scene, name: str, step: int) -> Scene:
    settings = scene.panel_settings or (PanelSettings() if scene.panel else None)
    return scene.model_copy(update={"lesson": name, "lesson_step": step or None, "panel_settings": settings})


def _read(document: Json, setting: str) -> Scene:
    try:
        return read_scene(document, ADVICE)
    except FieldError as error:
        raise ValueError(f"{setting}: {error}") from None
