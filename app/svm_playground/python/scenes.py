"""Converts X and y to a scene and back. A scene stores class codes, and any labels as their names."""

import dataclasses
import json
from collections.abc import Mapping
from contextlib import suppress
from typing import Any

import numpy as np
from numpy.typing import NDArray

from svm_playground.data.class_styles import CLASS_STYLES
from svm_playground.data.real_sets import REAL_SETS
from svm_playground.errors import InputError
from svm_playground.kernels.spaces import SpaceChoice
from svm_playground.models.class_codes import CODES, MOST_CLASSES
from svm_playground.parameters import FAMILY_PARAMETERS
from svm_playground.python.arguments import (
    Inputs,
    are_json_labels,
    as_labels,
    as_points,
    errors_with_argument_names,
    json_labels,
)
from svm_playground.schema.fields import width_of
from svm_playground.schema.replies import Json
from svm_playground.schema.requests import require_one_per_point
from svm_playground.schema.sharing.scene import Scene, read_scene
from svm_playground.schema.weights import as_text, by_code

_SPACE_FIELDS = [field.name for field in dataclasses.fields(SpaceChoice)]
_SUBSCRIPTS = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")


def scene_from_inputs(inputs: Inputs) -> Scene:
    body = inputs.body()
    classes = sorted(set(body.get("labels", ())))
    if len(classes) > MOST_CLASSES:
        raise InputError("y", f"has {len(classes)} classes. Give at most {MOST_CLASSES}.", "over_limit")
    are_codes = all(type(label) is int for label in classes) and classes in ([1], list(CODES[: len(classes)]))
    codes = dict(zip(classes, map(int, classes if are_codes else CODES), strict=False))
    names = inputs.named_axes()
    if classes and not are_codes:
        texts = list(map(as_text, classes))
        names |= dict(zip(("negative", "positive"), texts, strict=False)) | {"others": texts[2:] or None}
    with errors_with_argument_names():
        request = inputs.request()
        if (weights := body.get("sample_weight")) is not None:
            require_one_per_point("sample_weight", weights, inputs.X, "Give one weight a point.")
        model = _scene_model(request, inputs)
        if model.get("class_weight") and (by_class := by_code(request.class_weight, classes)) != "balanced":
            model["class_weight"] = {f"{code:g}": weight for code, weight in by_class.items()}
        labels = [codes[label] for label in body.get("labels", ())]
        document = {"task": inputs.task, "points": body["points"], "weights": weights, "names": names}
        document |= {"labels": labels, "targets": body.get("targets", [])}
        return read_scene(_with_real_set(document) | {"model": model})


def _with_real_set(document: Json) -> Json:
    """Names the wide real set whose points these are, which brings its credit, and the digits as pictures."""
    points = document["points"]
    shape = (document["task"], width_of(points), len(set(document["labels"])))
    for name, real in REAL_SETS.items():
        if (
            not real.columns
            and (real.task, real.width, len(real.classes)) == shape
            and real.sample()["points"] == list(map(list, points))
        ):
            return document | {"real": name, "names": document["names"] | {"image": real.file.image}}
    return document


def _scene_model(request: Any, inputs: Inputs) -> Json:
    """The API's defaults are written out, since a scene's own differ."""
    requested = request.model()
    prepared = request.sample().prepared(requested) if inputs.is_solvable else None
    model = {name: getattr(requested.space, name) for name in _SPACE_FIELDS}
    model |= {name: getattr(requested, name) for name in ("bias", "standardize", *FAMILY_PARAMETERS)}
    model |= {name: getattr(request, name, None) for name in ("mode", "class_weight")}
    has_kernel = request.kernel_formula or model["kernel"] != "linear"
    has_map = request.features or model["feature_map"] != "identity"
    model["space"] = "kernel" if has_kernel else "map" if has_map else "linear"
    model["strategy"] = inputs.fields.get("strategy")
    model["C"] = None if model["mode"] == "hard" else requested.cost
    if model["gamma"] == "scale":
        model["gamma"] = prepared and prepared.gamma
    # A scene stores these as the space "linear".
    implied = [("kernel", "linear"), ("feature_map", "identity")]
    return {
        name: value for name, value in model.items() if value is not None and (name, value) not in implied
    }


def inputs_from_scene(scene: Scene, original_labels: NDArray[Any] | None = None) -> Inputs:
    """`original_labels` are those that the scene was made from. They keep their Python types."""
    label_by_text = (
        {}
        if original_labels is None
        else {as_text(value): label for label, value in json_labels(original_labels).items()}
    )
    labels, sample = _labels(scene, label_by_text), scene.sample()
    fields = {name: value for name, value in scene.solve_fields().items() if name not in sample}
    y = {"classify": as_labels([labels[code] for code in scene.labels]), "regress": np.array(scene.targets)}
    if isinstance(by_class := fields.get("class_weight"), dict):
        fields["class_weight"] = {labels[int(code)]: weight for code, weight in by_class.items()}
    names = scene.feature_names
    defaults = (f"x{index}".translate(_SUBSCRIPTS) for index in range(1, len(names) + 1))
    axis_names = tuple(name or default for name, default in zip(names, defaults, strict=True))
    return Inputs(
        as_points(scene.points, scene.width),
        y.get(scene.task),
        fields,
        axis_names if any(names) else None,
        task=scene.task,
        target_name=scene.names.target,
    )


def _labels(scene: Scene, label_by_text: Mapping[str, Any]) -> dict[int, Any]:
    """Maps each class code to its name. An unnamed class gets a new label of the others' type."""
    texts = [scene.names.negative, scene.names.positive, *(scene.names.others or [])]
    named = {int(code): text for code, text in zip(CODES, texts, strict=False) if text}
    if not named or len(set(named.values())) < len(named):
        return {code: code for code in scene.labels}
    values = _parse_names(list(named.values()))
    labels = {
        code: label_by_text.get(text, value)
        for (code, text), value in zip(named.items(), values, strict=True)
    }
    for code in sorted(set(scene.labels) - set(labels)):
        used = list(labels.values())
        if used in ([True], [False]) and as_text(values[0]) in ("true", "false"):
            labels[code] = not used[0]
        elif all(type(each) in (int, float) for each in as_labels(used).tolist()):
            labels[code] = max(used) + 1
        else:
            letters = (style.letter for style in (CLASS_STYLES[code], *CLASS_STYLES.values()))
            labels[code] = next(letter for letter in letters if letter not in used)
    return labels


def _parse_names(texts: list[str]) -> list[Any]:
    """The names as numbers or booleans, if they all parse as such."""
    with suppress(ValueError):
        values = [json.loads(text, parse_constant=str) for text in texts]
        if are_json_labels(values) and list(map(as_text, values)) == texts:
            return values if len(set(values)) == len(values) else texts
    return texts
