"""A scene as the query of a link, and back.

`s=1.…` is a version, a dot, and the scene's JSON through zlib and URL-safe base 64. A short link
names a lesson, or a data set and a model, in words. The words also apply on top of `s`.
"""

import base64
import zlib
from collections.abc import Mapping
from typing import Any
from urllib.parse import parse_qsl

import orjson
from pydantic import ValidationError

from app.data.files.table import quoted
from app.data.generators import GENERATORS
from app.data.real_sets import REAL_SETS
from app.svm.errors import InputError
from app.svm.picture import View
from app.web.errors import describe
from app.web.fields import as_array
from app.web.recipes import RecipeRequest
from app.web.sharing.scene import Scene

VERSION = "1"
MAX_LINK_CHARACTERS = 400_000
_MAX_UNPACKED_BYTES = 1_000_000
_DAMAGED = "is damaged, perhaps cut short when it was copied. Ask for the whole link."

_RECIPE_WORDS = ("size", "noise", "balance", "seed")
_MODEL_WORDS = ("feature_map", "kernel", "gamma", "degree", "coef0", "mode", "C", "bias", "standardize")
SCENE_WORDS = ("s", "dataset", *_RECIPE_WORDS, *_MODEL_WORDS, "lambda", "panel", "lesson")


def write_link(scene: Scene, lessons: Mapping[str, Scene]) -> str:
    document = scene.document()
    if (lesson := lessons.get(scene.lesson or "")) and lesson.document() == document:
        return f"lesson={scene.lesson}"
    # An untouched generated set is only named, which keeps its link short enough for a QR code.
    if scene.recipe and _drawn(scene.recipe) == {
        "points": list(map(list, scene.points)),
        "labels": scene.labels,
    }:
        del document["points"], document["labels"]
    packed = base64.urlsafe_b64encode(zlib.compress(orjson.dumps(document), 9)).rstrip(b"=")
    return f"s={VERSION}.{packed.decode()}"


def read_link(query: str, lessons: Mapping[str, Scene]) -> Scene:
    """Words that are not ours are ignored, since course sites and mailers add their own."""
    if len(query) > MAX_LINK_CHARACTERS:
        raise InputError("link", "is too long to be a scene. Share the scene as a file.")
    words = dict(parse_qsl(query, keep_blank_values=True))
    document = _unpacked(words["s"]) if "s" in words else {}
    if "lesson" in words:
        lesson = _lesson(words["lesson"], lessons)
        document = document | {"lesson": lesson["lesson"]} if document else lesson
    try:
        if "dataset" in words or not ("s" in words or "lesson" in words):
            document |= _dataset(words)
        document = with_points(document)
        stored_model = document.get("model", {})
        document["model"] = stored_model | _model(words) if isinstance(stored_model, dict) else stored_model
        return Scene.model_validate(document | ({"panel": words["panel"]} if "panel" in words else {}))
    except ValidationError as error:
        first = error.errors()[0]
        reason = describe(
            [first | {"loc": ("link", *(part for part in first["loc"] if part != "model"))}], None
        )
        raise InputError("link", f"has a wrong value. {reason.partition('. ')[0]}.") from None


def with_points(document: dict[str, Any]) -> dict[str, Any]:
    """A document may leave out the points if they are its recipe's."""
    if "points" in document or "recipe" not in document:
        return document
    return document | _drawn(RecipeRequest.model_validate(document["recipe"]))


def _lesson(name: str, lessons: Mapping[str, Scene]) -> dict[str, Any]:
    if name not in lessons:
        raise InputError("link", f"names a lesson that this server does not have: {quoted(name)}. Check it.")
    return lessons[name].document()


def _unpacked(text: str) -> dict[str, Any]:
    version, _, packed = text.partition(".")
    if version != VERSION:
        is_newer = version.isdecimal() and bool(packed)
        raise InputError(
            "link", "comes from a newer version of the playground. Open it there." if is_newer else _DAMAGED
        )
    unpacker = zlib.decompressobj()
    try:
        content = unpacker.decompress(base64.urlsafe_b64decode(packed + "=="), _MAX_UNPACKED_BYTES)
        if unpacker.unconsumed_tail:
            raise InputError("link", "holds more than a scene can. Ask for a new link.")
        document = orjson.loads(content) if unpacker.eof else None
    except (zlib.error, ValueError) as error:
        raise (error if isinstance(error, InputError) else InputError("link", _DAMAGED)) from None
    if not isinstance(document, dict):
        raise InputError("link", _DAMAGED)
    return document


def _drawn(request: RecipeRequest) -> dict[str, Any]:
    points, signs = request.recipe().draw()
    return {"points": points.tolist(), "labels": signs.astype(int).tolist()}


def _dataset(words: dict[str, str]) -> dict[str, Any]:
    name = words.get("dataset", "gap")
    if name in GENERATORS:
        recipe = {"name": name} | {word: _value(words[word]) for word in _RECIPE_WORDS if word in words}
        return {"recipe": recipe} | _drawn(RecipeRequest.model_validate(recipe))
    if name not in REAL_SETS:
        raise InputError(
            "link",
            f"names no known data set: {quoted(name)}. Use one of {', '.join([*GENERATORS, *REAL_SETS])}.",
        )
    real = REAL_SETS[name]
    found = real.points()
    view = View.around(as_array(found.points))
    return {
        "points": found.points,
        "labels": found.signs,
        "names": {field: getattr(real.choice, field) for field in ("x1", "x2", "negative", "positive")},
        "view": {"x1": view.x1, "x2": view.x2},
        "recipe": None,
    }


def _model(words: dict[str, str]) -> dict[str, Any]:
    model = {word: _value(words[word]) for word in _MODEL_WORDS if word in words}
    if "lambda" in words:
        weight = _value(words["lambda"])
        if "C" in model or not (isinstance(weight, int | float) and weight > 0):
            raise InputError("link", "needs a positive lambda, and no C beside it. Correct it.")
        model["C"] = 1 / weight
    for word, plain, space in (("feature_map", "identity", "map"), ("kernel", "linear", "kernel")):
        if model.get(word) == plain:
            del model[word]
            model.setdefault("space", "linear")
        elif word in model and model.get("space") == "map":
            raise InputError("link", "has both a feature_map and a kernel. Keep one.")
        elif word in model:
            model["space"] = space
    return model | {flag: bool(model[flag]) for flag in ("bias", "standardize") if model.get(flag) in (0, 1)}


def _value(text: str) -> object:
    """A number or a flag where the text is one."""
    for read in (int, float):
        try:
            return read(text[:40])
        except ValueError:
            continue
    return {"true": True, "false": False}.get(text.lower(), text)
