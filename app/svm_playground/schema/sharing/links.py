"""A scene as the query of a link, and back.

`s=1.…` is a version, a dot, and the scene's JSON through zlib and URL-safe base 64. A short link
names a lesson, or a data set and a model, in words. The words also apply on top of `s`.
"""

import base64
import re
import zlib
from collections.abc import Mapping
from typing import Any
from urllib.parse import parse_qsl, unquote, urlsplit

from svm_playground.backends import json
from svm_playground.data.files.table import quoted
from svm_playground.data.generators import GENERATORS
from svm_playground.data.real_sets import REAL_SETS
from svm_playground.errors import InputError
from svm_playground.parameters import PARAMETERS
from svm_playground.picture.boundary import View
from svm_playground.schema.fields import as_array
from svm_playground.schema.recipes import RecipeRequest
from svm_playground.schema.refusals import FieldError
from svm_playground.schema.sharing.scene import SPACE_NAMED_BY, Scene, drawn, read_scene

VERSION = "1"
MAX_LINK_CHARACTERS = 400_000
_MAX_UNPACKED_BYTES = 1_000_000
_DAMAGED = "is damaged, perhaps cut short when it was copied. Ask for the whole link."

_OF_POINTS = ("points", "labels", "weights", "test", "on_line", "view")
_RECIPE_WORDS = tuple(name for name in RecipeRequest.model_fields if name != "name")
_MODEL_WORDS = (*PARAMETERS, "strategy", "class_weight")
_FORMULA_WORDS = ("features", "kernel_formula")
SCENE_WORDS = ("s", "dataset", *_RECIPE_WORDS, *_MODEL_WORDS, *_FORMULA_WORDS, "lambda", "panel", "lesson")


def write_link(scene: Scene, lessons: Mapping[str, Scene]) -> str:
    document = scene.document()
    lesson = lessons.get(scene.lesson or "")
    if lesson and {"notation": "C"} | lesson.document() == {"notation": "C"} | document:
        return f"lesson={scene.lesson}"
    # An untouched generated set is only named, which keeps its link short enough for a QR code.
    own = {"points": list(map(list, scene.points)), "labels": scene.labels}
    if scene.recipe and drawn(scene.recipe) == own:
        del document["points"], document["labels"]
    packed = base64.urlsafe_b64encode(zlib.compress(json.dumps(document), 9)).rstrip(b"=")
    return f"s={VERSION}.{packed.decode()}"


def query_in(link: str) -> str:
    """The words of a whole link, or of words given alone."""
    if not re.search(rf"(^|[?&#])({'|'.join(SCENE_WORDS)})=", link := link.strip()):
        raise InputError("link", 'names no scene. Give a link from Share, or words such as "dataset=moons".')
    address = urlsplit(link if re.search("[?#]", link) else f"?{link}")
    return "&".join(filter(None, (address.query, address.fragment)))


def read_link(query: str, lessons: Mapping[str, Scene]) -> Scene:
    """Words that are not ours are ignored, since course sites and mailers add their own."""
    if len(query) > MAX_LINK_CHARACTERS:
        raise InputError("link", "is too long to be a scene. Share the scene as a file.", "over_limit")
    words = dict(parse_qsl(query, keep_blank_values=True)) | _formulas(query)
    document = _unpacked(words["s"]) if "s" in words else {}
    if "lesson" in words:
        lesson = _lesson(words["lesson"], lessons)
        document = document | {"lesson": lesson["lesson"]} if document else lesson
    if "dataset" in words or not ("s" in words or "lesson" in words):
        document = {key: value for key, value in document.items() if key not in _OF_POINTS}
        document |= _dataset(words)
    if isinstance(stored_model := document.get("model", {}), dict):
        # A built-in choice in the words takes the place of a stored formula.
        replaced = {
            typed
            for typed, word in zip(_FORMULA_WORDS, ("feature_map", "kernel"), strict=True)
            if word in words
        }
        document["model"] = {
            name: value for name, value in stored_model.items() if name not in replaced
        } | _model(words)
    try:
        return read_scene(document | ({"panel": words["panel"]} if "panel" in words else {}))
    except FieldError as error:
        word = error.field.removeprefix("model.").removeprefix("recipe.")
        raise InputError("link", f"has a wrong value. {word}: {error.cause}.", error.code) from None


def _formulas(query: str) -> dict[str, str]:
    """Whoever types a link means + as a plus sign. A program means a space, and escapes the real signs."""
    found = re.findall(rf"(?:^|&)({'|'.join(_FORMULA_WORDS)})=([^&]*)", query)
    return {
        word: unquote(text)
        for word, text in found
        # A ^ is no sign of a program, since browsers and mailers escape it too.
        if "%20" in text or not re.search(r"%2[8ABCF]|\+[-*]\+", text, re.IGNORECASE)
    }


def _lesson(name: str, lessons: Mapping[str, Scene]) -> dict[str, Any]:
    if name not in lessons:
        raise InputError("link", f"names a lesson that this server does not have: {quoted(name)}. Check it.")
    return lessons[name].document()


def _unpacked(text: str) -> dict[str, Any]:
    version, _, packed = text.partition(".")
    if version != VERSION and version.isdecimal() and packed:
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
    if version != VERSION or not isinstance(document, dict):
        raise InputError("link", _DAMAGED, "unreadable")
    return document


def _dataset(words: dict[str, str]) -> dict[str, Any]:
    name = words.get("dataset", "gap")
    if name in GENERATORS:
        given = {word: _value(words[word]) for word in _RECIPE_WORDS if word in words}
        return {"recipe": {"name": name} | given}
    if name not in REAL_SETS:
        known = ", ".join([*GENERATORS, *REAL_SETS])
        raise InputError("link", f"names no known data set: {quoted(name)}. Use one of {known}.")
    real = REAL_SETS[name]
    found = real.points()
    negative, positive, *others = found.selection.names
    view = View.around(as_array(found.points))
    return {
        "points": found.points,
        "labels": found.signs,
        "names": {"x1": real.choice.x1, "x2": real.choice.x2, "negative": negative, "positive": positive}
        | ({"others": others} if others else {}),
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
            raise InputError("link", "has both a feature_map and a kernel. Keep one.", "conflict")
        elif word in model:
            model["space"] = space
    for word in set(_FORMULA_WORDS) & words.keys():
        if model.setdefault("space", SPACE_NAMED_BY[word]) != SPACE_NAMED_BY[word]:
            raise InputError("link", f"has both {word} and another space. Keep one.", "conflict")
        model[word] = words[word].split(",") if word == "features" else words[word]
    flags = (name for name, parameter in PARAMETERS.items() if parameter.is_flag)
    return model | {flag: bool(model[flag]) for flag in flags if model.get(flag) in (0, 1)}


def _value(text: str) -> object:
    """A number or a flag where the text is one."""
    for read in (int, float):
        try:
            return read(text[:40])
        except ValueError:
            continue
    return {"true": True, "false": False}.get(text.lower(), text)
