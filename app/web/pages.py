"""The page and its files."""

import mimetypes
from pathlib import Path
from typing import Any

from fastapi import APIRouter, Response
from fastapi.responses import HTMLResponse
from fastapi.staticfiles import StaticFiles
from jinja2 import Environment, FileSystemLoader, StrictUndefined

from app import __version__
from app.settings import Settings
from app.svm.spaces import FEATURE_MAPS, KERNELS
from app.web import limits
from app.web.routes.datasets import catalogue
from app.web.thumbnails import thumbnails

_PACKAGE = Path(__file__).resolve().parents[1]
# A wheel carries static/ and templates/ inside the package; a checkout has them beside it.
_ASSETS = _PACKAGE if (_PACKAGE / "templates").is_dir() else _PACKAGE.parent

# The Windows registry can map .js to text/plain, which browsers refuse for modules.
mimetypes.add_type("text/javascript", ".js")


class RevalidatedFiles(StaticFiles):
    """static/, which browsers must check before reuse so that an upgrade never mixes versions."""

    def __init__(self) -> None:
        super().__init__(directory=_ASSETS / "static")

    def file_response(self, *args: Any, **kwargs: Any) -> Response:
        response = super().file_response(*args, **kwargs)
        response.headers["Cache-Control"] = "no-cache"
        return response


def page_router(settings: Settings) -> APIRouter:
    router = APIRouter(include_in_schema=False)
    templates = Environment(
        loader=FileSystemLoader(_ASSETS / "templates"), autoescape=True, undefined=StrictUndefined
    )

    # Listing the modules lets a browser fetch them all at once, and not import by import.
    modules = sorted(
        path.relative_to(_ASSETS / "static").as_posix() for path in _ASSETS.glob("static/js/**/*.js")
    )
    context = {
        "config": _page_config(settings),
        "static": f"{settings.root_path}/static",
        "modules": modules,
        "thumbnails": thumbnails(),
    }

    @router.api_route("/", methods=["GET", "HEAD"])
    async def playground() -> Response:
        return HTMLResponse(templates.get_template("index.html").render(context))

    @router.api_route("/healthz", methods=["GET", "HEAD"])
    async def health() -> dict[str, str]:
        return {"status": "ok", "version": __version__}

    return router


def _page_config(settings: Settings) -> dict[str, Any]:
    """What the page needs to build its menus and to lift a point while it is being dragged."""
    return {
        "root": settings.root_path,
        "deadline": settings.deadline,
        "maxPoints": limits.MAX_POINTS,
        "maxBytes": limits.MAX_BODY_BYTES,
        "maxDegree": limits.MAX_DEGREE,
        "datasets": {entry.name: entry.model_dump() for entry in catalogue()},
        "featureMaps": {
            name: [
                {"label": feature.label, "scale": float(feature.scale), "powers": feature.powers}
                for feature in space.features
            ]
            for name, space in FEATURE_MAPS.items()
        },
        "kernels": {
            name: {"title": kernel.title, "formula": kernel.formula, "parameters": kernel.parameters}
            for name, kernel in KERNELS.items()
        },
    }
