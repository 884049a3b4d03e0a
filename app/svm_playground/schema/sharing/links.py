"""A scene as the query of a link, and back.

`s=1.…` is a version, a dot, and the scene's JSON through zlib and URL-safe base 64. A short link
names a lesson, or a data set and a model, in query parameters. These also apply on top of `s`.
"""

import base64
import re
import zlib
from collections.abc import Mapping
from typing import Any
from urllib.parse import parse_qsl, unquote, urlsplit

from svm_playground.backends import json
from svm_playground.data.files.table import quoted
from svm_playground.data.generators import GENERATORS, USUAL_SETS
from svm_playground.data.real_sets import REAL_SETS
from svm_playground.errors import InputError
from svm_playground.parameters import FAMILY_PARAMETERS, PARAMETERS
from svm_playground.picture.boundary import View
from svm_playground.schema.fields import as_array
from svm_playground.schema.recipes import RecipeRequest
from svm_playground.schema.refusals import FieldError
from svm_playground.schema.sharing.scene import (
    VERSIONS,
    Scene,
    opening_model,
    read_scene,
    task_of,
)
from svm_playground.schema.sharing.scene_model import SPACE_IMPLIED_BY

MAX_LINK_CHARACTERS = 1_000_000
"""Within the longest address that Firefox opens. 10,000 pairs, with every digit, take about 700,000."""
_MAX_UNPACKED_BYTES = 2_000_000
_DAMAGED = "is damaged, perhaps cut short when it was copied. Ask for the whole link."

_SAMPLE_FIELDS = (
    *("task", "points", "labels", "targets", "weights", "test"),
    *("on_line", "view", "real", "recipe", "projection"),
)
_REPLACED_BY_NU = {"classify": ("C", "lambda"), "regress": ("epsilon",)}
_RECIPE_PARAMS = tuple(name for name in RecipeRequest.model_fields if name != "name")
_MODEL_PARAMS = (*PARAMETERS, *FAMILY_PARAMETERS, "strategy", "class_weight")
_FORMULA_PARAMS = ("features", "kernel_formula")
SCENE_PARAMS = (
    "s",
    "task",
    "dataset",
    *_RECIPE_PARAMS,
    *_MODEL_PARAMS,
    *_FORMULA_PARAMS,
    "lambda",
    "projection",
    "panel",
    "lesson",
)


def write_link(scene: Scene, lessons: Mapping[str, Scene]) -> str:
    lesson = lessons.get(scene.lesson or "")
    if lesson and {"notation": "C"} | lesson.document() == {"notation": "C"} | scene.document():
        return f"lesson={scene.lesson}"
    # An untouched built-in set is only named, which keeps its link short enough for a QR code.
    document = scene.short_document()
    content = json.dumps(document)
    if len(content) <= _MAX_UNPACKED_BYTES:
        # Older releases ignore `real` in a file, but refuse it in a link.
        version = 2 if scene.real else document["version"]
        link = f"s={version}.{base64.urlsafe_b64encode(zlib.compress(content, 9)).rstrip(b'=').decode()}"
        if len(link) <= MAX_LINK_CHARACTERS:
            return link
    raise InputError("scene", "is too large for a link. Share it as a file.", "over_limit")


def query_in(link: str) -> str:
    """The query of a whole link, or of bare parameters such as "dataset=moons"."""
    if not re.search(rf"(^|[?&#])({'|'.join(SCENE_PARAMS)})=", link := link.strip()):
        raise InputError("link", 'names no scene. Give a link from Share, or words such as "dataset=moons".')
    url = urlsplit(link if re.search("[?#]", link) else f"?{link}")
    return "&".join(filter(None, (url.query, url.fragment)))


def read_link(query: str, lessons: Mapping[str, Scene]) -> Scene:
    return read_linked_scene(linked_document(query, lessons))


def read_linked_scene(document: dict[str, Any]) -> Scene:
    try:
        return read_scene(document)
    except FieldError as error:
        param = error.field.removeprefix("model.").removeprefix("recipe.").removesuffix(".method")
        fault = error.cause if param == "body" else f"has a wrong value. {param}: {error.cause}"
        raise InputError("link", f"{fault}.", error.code) from None


def linked_document(query: str, lessons: Mapping[str, Scene]) -> dict[str, Any]:
    """Not yet validated. Unknown parameters are ignored, since LMSs and mailers add their own."""
    if len(query) > MAX_LINK_CHARACTERS:
        raise InputError("link", "is too long to be a scene. Share the scene as a file.", "over_limit")
    params = dict(parse_qsl(query, keep_blank_values=True)) | _formulas(query)
    document = _unpacked(params["s"]) if "s" in params else {}
    if "lesson" in params:
        lesson = _lesson(params["lesson"], lessons)
        document = document | {"lesson": lesson["lesson"]} if document else lesson
    if "dataset" in params or not ("s" in params or "lesson" in params):
        document = {key: value for key, value in document.items() if key not in _SAMPLE_FIELDS}
        document = _with_dataset(document, params)
    if "task" in params:
        document["task"] = params["task"]
    if "projection" in params:
        document["projection"] = {"method": params["projection"]}
    if isinstance(stored_model := document.get("model", {}), dict):
        # A built-in choice in the query replaces a stored formula.
        replaced = {
            typed
            for typed, param in zip(_FORMULA_PARAMS, ("feature_map", "kernel"), strict=True)
            if param in params
        } | _replaced_nu(params, task_of(document))
        document["model"] = {
            name: value for name, value in stored_model.items() if name not in replaced
        } | _model(params)
    return document | ({"panel": params["panel"]} if "panel" in params else {})


def _replaced_nu(params: dict[str, str], task: Any) -> set[str]:
    """A word for what ν stands in for replaces a stored ν, and cannot go with the word `nu`."""
    rivals = [param for param in _REPLACED_BY_NU.get(str(task), ()) if param in params]
    if "nu" in params and (rivals or params.get("mode") == "hard"):
        raise InputError("link", f"has both nu and {[*rivals, 'mode=hard'][0]}. Keep one.", "conflict")
    return {"nu"} if rivals else set()


def _formulas(query: str) -> dict[str, str]:
    """In a link typed by hand, + is a plus sign. In an encoded one it is a space, and a plus is %2B."""
    found = re.findall(rf"(?:^|&)({'|'.join(_FORMULA_PARAMS)})=([^&]*)", query)
    return {
        param: unquote(text)
        for param, text in found
        # An escaped ^ proves nothing, since browsers and mailers escape it in typed links too.
        if "%20" in text or not re.search(r"%2[8ABCF]|\+[-*]\+", text, re.IGNORECASE)
    }


def _lesson(name: str, lessons: Mapping[str, Scene]) -> dict[str, Any]:
    if name not in lessons:
        raise InputError("link", f"names a lesson that this server does not have: {quoted(name)}. Check it.")
    return lessons[name].document()


def _unpacked(text: str) -> dict[str, Any]:
    version, _, packed = text.partition(".")
    is_known = version in map(str, VERSIONS)
    if not is_known and version.isdecimal() and packed:
        reason = "comes from a newer version of the playground. Open it there."
        raise InputError("link", reason, "newer_version")
    unpacker, content = zlib.decompressobj(), b""
    try:
        content = unpacker.decompress(base64.urlsafe_b64decode(packed + "=="), _MAX_UNPACKED_BYTES)
        document = json.loads(content) if unpacker.eof else None
    except (zlib.error, ValueError):
        document = None
    if content and unpacker.unconsumed_tail:
        raise InputError("link", "holds more than a scene can. Ask for a new link.", "over_limit")
    if not is_known or not isinstance(document, dict):
        raise InputError("link", _DAMAGED, "unreadable")
    return document


def _with_dataset(document: dict[str, Any], params: dict[str, str]) -> dict[str, Any]:
    usual = next((name for task, name in USUAL_SETS.items() if task == params.get("task")), "gap")
    name = params.get("dataset", usual)
    if "dataset" not in params:
        document = {"model": opening_model(params.get("task"))} | document
    if name in GENERATORS:
        given = {param: _value(params[param]) for param in _RECIPE_PARAMS if param in params}
        names = document.get("names")
        if isinstance(names, dict) and "features" in names:  # They would not fit the new points.
            del document["names"]
        return document | {"recipe": {"name": name} | given}
    if name not in REAL_SETS:
        known = ", ".join([*GENERATORS, *REAL_SETS])
        raise InputError("link", f"names no known data set: {quoted(name)}. Use one of {known}.")
    real = REAL_SETS[name]
    document.pop("names", None)
    if real.width == 2:
        view = View.around(as_array(real.sample()["points"]))
        document["view"] = {"x1": view.x1, "x2": view.x2}
    return {"model": dict(real.model)} | document | {"real": name}


def _model(params: dict[str, str]) -> dict[str, Any]:
    model = {param: _value(params[param]) for param in _MODEL_PARAMS if param in params}
    if "lambda" in params:
        strength = _value(params["lambda"])
        if "C" in model or not (isinstance(strength, int | float) and strength > 0):
            raise InputError("link", "needs a positive lambda, and no C beside it. Correct it.")
        model["C"] = 1 / strength
    for param, linear_choice, space in (("feature_map", "identity", "map"), ("kernel", "linear", "kernel")):
        if model.get(param) == linear_choice:
            del model[param]
            model.setdefault("space", "linear")
        elif param in model and model.get("space") == "map":
            raise InputError("link", "has both a feature_map and a kernel. Keep one.", "conflict")
        elif param in model:
            model["space"] = space
    for param in set(_FORMULA_PARAMS) & params.keys():
        if model.setdefault("space", SPACE_IMPLIED_BY[param]) != SPACE_IMPLIED_BY[param]:
            raise InputError("link", f"has both {param} and another space. Keep one.", "conflict")
        model[param] = _split_features(params[param]) if param == "features" else params[param]
    flags = (name for name, parameter in (PARAMETERS | FAMILY_PARAMETERS).items() if parameter.is_flag)
    return model | {flag: bool(model[flag]) for flag in flags if model.get(flag) in (0, 1)}


def _split_features(text: str) -> list[str]:
    """Split at each comma outside brackets, which leaves max(0, x1) whole."""
    formulas, depth = [""], 0
    for letter in text:
        depth += (letter in "([{") - (letter in ")]}")
        if letter == "," and depth <= 0:
            formulas.append("")
        else:
            formulas[-1] += letter
    return formulas


def _value(text: str) -> object:
    """A number or a flag where the text is one."""
    for read in (int, float):
        try:
            return read(text[:40])
        except ValueError:
            continue
    return {"true": True, "false": False}.get(text.lower(), text)
