"""Reading a scene document that a person may have written or edited."""

import re
from difflib import get_close_matches
from typing import Any

from pydantic import ValidationError

from svm_playground.errors import InputError
from svm_playground.schema.refusals import FieldError
from svm_playground.schema.replies import Json
from svm_playground.schema.sharing.scene import VERSIONS, Scene, read_scene, without_points
from svm_playground.schema.sharing.scene_model import SceneModel

_MODEL_NAMES = [field.alias or name for name, field in SceneModel.model_fields.items()]
_PLACES = {name.lower(): f"model.{name}" for name in _MODEL_NAMES} | {
    "lambda": "model.C, which is 1/lambda",
    "sample_weight": "weights",
}
"""Where a scene keeps what a request or a slip of the pen puts elsewhere"""
_TYPO, _LONGEST_NAME = 0.8, 40


def read_written_scene(document: Json) -> Scene:
    """Lenient, for files and messages that people write: bad fields that no plot needs are dropped."""
    if document.get("version", 1) not in VERSIONS:
        reason = "it comes from a newer version of the playground. Open it there."
        raise InputError("scene", reason, "newer_version")
    document = _normalized(document)
    try:
        Scene.model_validate(without_points(document))
    except ValidationError as error:
        for each in error.errors(include_input=False, include_url=False):
            if each["type"] == "extra_forbidden":
                _refuse_misplaced(each["loc"])
            _drop_ignorable(document, each["loc"], is_unknown=each["type"] == "extra_forbidden")
    try:
        return read_scene(document)
    except FieldError as error:
        name = re.split(r"[.\[]", error.field.removeprefix("model."))[0]
        state = (
            "are damaged" if name in ("points", "labels", "targets", "names", "weights") else "is not valid"
        )
        field_fault = f"its {name} {state} ({error.field} {error.cause})"
        fault = f"it {error.cause}" if name == "body" else field_fault
        raise InputError("scene", f"{fault}. Correct it, or save it again.", error.code) from None


def _normalized(fields: Json, depth: int = 1) -> Json:
    """Drops null fields, and turns floats such as 3.0 into integers."""
    normalized = {name: value for name, value in fields.items() if value is not None}
    for name, value in normalized.items():
        if isinstance(value, dict) and depth:
            normalized[name] = _normalized(value, depth - 1)
        elif isinstance(value, float) and value.is_integer():
            normalized[name] = int(value)
    return normalized


def _refuse_misplaced(path: tuple[Any, ...]) -> None:
    """An unknown field may be a later release's. But without one of these, another SVM would open."""
    *outer, name = path
    if outer not in ([], ["model"]):
        return
    close = get_close_matches(name[:_LONGEST_NAME].lower(), _PLACES, 1, _TYPO)
    if close and (outer or close[0] == name.lower()):
        reason = f"it has no field {'.'.join(path)}. Give it as {_PLACES[close[0]]}, or leave it out."
        raise InputError("scene", reason, "unknown_field")


def _drop_ignorable(document: Json, path: tuple[Any, ...], *, is_unknown: bool) -> None:
    if is_unknown or {"panel", "panel_settings", "lesson", "lesson_step", "notation", "stretch"} & set(path):
        *outer, name = path[:2]
        (document[outer[0]] if outer else document).pop(name, None)
