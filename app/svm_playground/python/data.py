"""Points from a data set, a file or a link, and a link from points."""

import warnings
from collections.abc import Mapping, Sequence
from os import PathLike
from pathlib import Path
from types import MappingProxyType
from typing import Any, NamedTuple
from urllib.parse import urlencode

from numpy.typing import ArrayLike

from svm_playground import api
from svm_playground.api.operation import Host
from svm_playground.api.operations.datasets import catalogue
from svm_playground.arrays import Floats
from svm_playground.data.files.feature_columns import ALL, LEFT_OUT, as_listed
from svm_playground.data.files.import_options import NeedsChoiceError
from svm_playground.data.files.table import quoted
from svm_playground.data.generators import GENERATORS
from svm_playground.errors import InputError
from svm_playground.python.arguments import Inputs, to_builtin, with_api_names
from svm_playground.python.operations import SECONDS
from svm_playground.python.scenes import inputs_from_scene, scene_from_inputs
from svm_playground.schema.recipes import RecipeRequest
from svm_playground.schema.refusals import suggestion, validated
from svm_playground.schema.sharing.links import query_in, read_link
from svm_playground.schema.sharing.scene import Scene, read_scene
from svm_playground.schema.sharing.written_scene import read_written_scene


class _Pair(NamedTuple):
    X: Floats
    y: Any
    """An array of labels or targets, or None for outliers"""


class Data(_Pair):
    """The pair `X, y`. `solve(*data, **data.fields)` also uses what came with them."""

    fields: Mapping[str, Any] = MappingProxyType({})
    """The model, any weights, the columns' names, and the task unless it is to classify"""


def datasets() -> dict[str, str]:
    """The title of each built-in data set, by name."""
    return {entry.name: entry.title for entry in catalogue()}


def dataset(name: str, **recipe: Any) -> Data:
    """A built-in data set. A generated one takes `size`, `noise`, `noisy_features` and `seed`."""
    if name not in (known := datasets()):
        raise InputError(
            "name", f"is not a data set. {suggestion(str(name), known, 'data sets')}", "not_found"
        )
    if name in GENERATORS:
        return _data(
            read_scene(
                {"recipe": validated(RecipeRequest, {"name": name} | to_builtin(with_api_names(recipe)))}
            ),
            has_model=False,
        )
    if recipe:
        raise InputError(next(iter(recipe)), f"is only for generated sets, and {name} is a real one.")
    return _data(read_link(f"dataset={name}", {}), has_model=False)


def read(path: str | PathLike[str], *, columns: str | Sequence[str] | None = None, **choice: Any) -> Data:
    """The points in any file that the page can open, with all their classes or their targets.

    `columns` is "all" or a list of names, or else `x1` and `x2` name two. `label` names the classes' column,
    and `positive` and `negative` choose two classes. `target` names a measured column to predict, and
    `unlabelled=True` reads features alone. It warns of whatever it leaves out or assumes.
    """
    query = {name: value for name, value in choice.items() if value is not None}
    if columns is not None:
        query["columns"] = columns if isinstance(columns, str) else as_listed(map(str, columns))
    imported, notes = _imported(Path(path).read_bytes(), query)
    if skipped := imported["skipped"]:
        first = f"line {skipped[0]['line']}: {skipped[0]['reason']}"
        notes.append(f"{len(skipped)} of the rows were left out. The first is {first}")
    is_chosen = query.get("columns", ALL) != ALL or "x1" in query
    for note in (*notes, *imported["notes"]):
        if not (is_chosen and note.startswith(LEFT_OUT)):
            warnings.warn(f"{path}: {note}", stacklevel=2)
    if imported["scene"]:
        return _data(read_written_scene(imported["scene"]))
    classes, features = imported["classes"], imported["features"]
    names = dict(zip(("negative", "positive"), classes, strict=False)) | {"others": classes[2:]}
    if imported["has_header"]:
        names["target"] = imported["columns"].get("target")
        names |= (
            dict(zip(("x1", "x2"), features, strict=True)) if len(features) == 2 else {"features": features}
        )
    sample = {name: imported.get(name) for name in ("task", "points", "labels", "targets", "weights")}
    return _data(read_scene(sample | {"names": names}), has_model=False)


def _imported(content: bytes, query: dict[str, Any]) -> tuple[Any, list[str]]:
    """It answers two of import's questions itself: all the classes, and the one likely target."""
    try:
        return api.call(f"import?{urlencode(query)}", content, Host(seconds=SECONDS)), []
    except NeedsChoiceError as error:
        suggested = error.extras["choices"]["suggested"] or {}
        if error.field == "positive" and not {"positive", "negative", "classes"} & query.keys():
            return _imported(content, query | {"classes": "all"})
        if error.field != "target" or "target" in query or not (target := suggested.get("target")):
            raise
    imported, _ = _imported(content, query | {"target": target})
    return imported, [
        f"{quoted(target)} holds measurements, so it is the target. Give target or label to choose."
    ]


def from_link(link: str) -> Data:
    """The points in a link from Share. Nothing is fetched, since the link holds them."""
    return _data(read_link(query_in(link), Host().library.scenes))


def to_link(X: ArrayLike, y: ArrayLike | None = None, *, base: str = Host.base, **fields: Any) -> str:
    """A link to these points and this model in the playground at `base`, a server or a static site.

    With `task="regress"`, y holds targets. Without y, the task is to find outliers.
    """
    scene = scene_from_inputs(Inputs.of(X, y, fields))
    link: str = api.call(
        "links", {"scene": scene.document()}, Host(base.removesuffix("index.html").rstrip("/"))
    )["link"]
    return link


def _data(scene: Scene, *, has_model: bool = True) -> Data:
    inputs = inputs_from_scene(scene)
    data = Data(inputs.X, inputs.y)
    sample_fields = ("task", "sample_weight", "axis_names", "target_name")
    data.fields = {
        name: each for name, each in inputs.keywords().items() if has_model or name in sample_fields
    }
    return data
