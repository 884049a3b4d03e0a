"""The tables and defaults that the page gets, so that it holds no copy (see static/js/config.js)."""

from dataclasses import asdict, replace
from typing import Any

import numpy as np

from svm_playground.api.operations.datasets import catalogue
from svm_playground.api.operations.lessons import assignments, lessons
from svm_playground.course.lessons.conditions import FACTS
from svm_playground.course.lessons.library import Library
from svm_playground.data.class_styles import CLASS_STYLES, MARK_SIZES
from svm_playground.data.files.table import MAX_NUMBERS, MAX_WIDTH
from svm_playground.kernels.formulas.parser import MAX_FEATURES
from svm_playground.kernels.spaces import FEATURE_MAPS, KERNEL_PRESETS, KERNELS, SpaceChoice
from svm_playground.pages import figure_options
from svm_playground.parameters import FAMILY_PARAMETERS, PARAMETERS, TASKS
from svm_playground.picture.class_regions import PROBABILITY_LEVELS
from svm_playground.schema.limits import MAX_FOLDS, MAX_GRID_SIDE
from svm_playground.schema.panels import SINCE_VERSION_2, PanelSettings
from svm_playground.schema.sharing.links import SCENE_PARAMS
from svm_playground.schema.sharing.scene import opening_scene
from svm_playground.settings import Settings
from svm_playground.theory.dual import worked_example
from svm_playground.theory.losses import LOSSES, REGRESSION_LOSSES, Curve, ramp


def page_config(settings: Settings, library: Library) -> dict[str, Any]:
    return {
        "root": settings.root_path,
        "pages": {
            page: f"{settings.root_path}/{path}"
            for page, path in {"full": "", "frame": "embed", "homework": "homework"}.items()
        },
        "site": None,
        "deadline": settings.deadline,
        "maxPoints": settings.max_points,
        "maxWidth": MAX_WIDTH,
        "maxNumbers": MAX_NUMBERS,
        "maxBytes": settings.max_body,
        "linkWords": SCENE_PARAMS,
        "parameters": {
            name: asdict(replace(each, choices=dict.fromkeys(each.choices)))
            for name, each in (PARAMETERS | FAMILY_PARAMETERS).items()
        },
        "datasets": {entry.name: entry.model_dump() for entry in catalogue()},
        "classes": [{"sign": code} | asdict(style) for code, style in CLASS_STYLES.items()],
        "markSizes": MARK_SIZES,
        "lessons": lessons(library),
        "assignments": assignments(library),
        "scene": opening_scene().document(),
        "tasks": {
            task: {"title": title, "scene": opening_scene(task).document()} for task, title in TASKS.items()
        },
        "facts": {name: {"title": fact.title, "isShare": fact.is_share} for name, fact in FACTS.items()},
        "mostWritten": worked_example.MAX_POINTS,
        "panelSettings": PanelSettings().model_dump(by_alias=True),
        "sinceVersion2": SINCE_VERSION_2,
        "probabilityLevels": PROBABILITY_LEVELS,
        "maxFolds": MAX_FOLDS,
        "maxGridSide": MAX_GRID_SIDE,
        "losses": {
            name: {"title": loss.title, "formula": loss.formula, "curve": _curve(loss.value)}
            for name, loss in LOSSES.items()
        },
        "regressionLosses": {
            name: {"title": loss(1).title, "formula": loss(1).formula}
            for name, loss in REGRESSION_LOSSES.items()
        },
        "figure": {
            "layers": figure_options.LAYERS,
            "answerLayers": figure_options.ANSWER_LAYERS,
            "shapes": figure_options.SHAPES,
        }
        | {"size": figure_options.USUAL_SIZE, "lengths": figure_options.LENGTHS},
        "ramp": _curve(ramp),
        "featureMaps": {
            name: [
                {"label": feature.label, "scale": float(feature.scale), "powers": feature.powers}
                for feature in space.features
            ]
            for name, space in FEATURE_MAPS.items()
        },
        "readyKernels": KERNEL_PRESETS,
        "maxFeatures": MAX_FEATURES,
        "kernels": {
            name: {"title": kernel.title, "formula": kernel.text, "parameters": kernel.parameters}
            | {"hasBumps": SpaceChoice(kernel=name).build(np.eye(2)).sharpness > 0}
            for name, kernel in KERNELS.items()
        },
    }


def _curve(loss: Curve) -> list[list[float]]:
    """The loss against y·f, over the range that the page plots."""
    margins = np.arange(-20, 41) / 10
    curve: list[list[float]] = np.column_stack([margins, loss(margins)]).round(3).tolist()
    return curve
