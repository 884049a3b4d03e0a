"""The pages: the playground, its embedded frame, and the API's documentation."""

import posixpath
import re
from typing import Any
from urllib.parse import urlencode

import numpy as np
from fastapi import APIRouter, Request, Response
from fastapi.responses import HTMLResponse

from app import __version__
from app.settings import Settings
from app.svm.spaces import FEATURE_MAPS, KERNELS
from app.theory.losses import LOSSES, Curve, ramp
from app.web import limits
from app.web.assets import STATIC, templates
from app.web.lessons.library import Library
from app.web.panels import PANELS, PanelSettings
from app.web.routes.datasets import catalogue
from app.web.sharing.address import public_base
from app.web.sharing.links import SCENE_WORDS
from app.web.thumbnails import thumbnails


def page_router(settings: Settings, version: str, library: Library) -> APIRouter:
    router = APIRouter(include_in_schema=False)
    config = _page_config(settings, library)
    shared = {"static": f"{settings.root_path}/assets/{version}", "thumbnails": thumbnails()}

    def add_page(path: str, template: str, script: str | None) -> None:
        panels = {name: vars(panel) for name, panel in PANELS.items() if panel.is_docked or path != "/embed"}
        context = shared | {
            "config": config | {"isEmbedded": path == "/embed", "panels": panels},
            "modules": _modules([script, *(f"js/panels/{name}.js" for name in panels)]) if script else [],
        }

        @router.api_route(path, methods=["GET", "HEAD"])
        async def page(request: Request) -> Response:
            if path == "/":
                request.app.state.runner.expect_light_work()
            base, query = public_base(request), request.url.query
            oembed = f"{base}/oembed?" + urlencode({"url": f"{base}{path}{'?' if query else ''}{query}"})
            # The page names its files by their fingerprint, so it must never be stale itself.
            text = templates.get_template(template).render(context, oembed=oembed)
            return HTMLResponse(text, headers={"Cache-Control": "no-cache"})

    add_page("/", "index.html", "js/main.js")
    add_page("/embed", "embed.html", "js/embed.js")
    add_page("/docs", "docs.html", None)

    @router.api_route("/healthz", methods=["GET", "HEAD"])
    async def health() -> dict[str, str]:
        return {"status": "ok", "version": __version__}

    return router


def _modules(entries: list[str]) -> list[str]:
    """The entries and all that they import. Listing them lets a browser fetch them all at once."""
    found = list(entries)
    for module in found:
        for target in re.findall(r'from "(\.[^"]+)";', (STATIC / module).read_text(encoding="utf-8")):
            if (path := posixpath.normpath(posixpath.join(posixpath.dirname(module), target))) not in found:
                found.append(path)
    return found


def _page_config(settings: Settings, library: Library) -> dict[str, Any]:
    """What the page needs to build its menus and to lift a point while it is being dragged."""
    return {
        "root": settings.root_path,
        "deadline": settings.deadline,
        "maxPoints": settings.max_points,
        "maxBytes": settings.max_body,
        "linkWords": SCENE_WORDS,
        "maxDegree": limits.MAX_DEGREE,
        "datasets": {entry.name: entry.model_dump() for entry in catalogue()},
        "lessons": [{"name": name, "title": lesson.title} for name, lesson in library.lessons.items()],
        "panelSettings": PanelSettings().model_dump(by_alias=True),
        "losses": {
            name: {"title": loss.title, "formula": loss.formula, "curve": _curve(loss.value)}
            for name, loss in LOSSES.items()
        },
        "ramp": _curve(ramp),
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


def _curve(loss: Curve) -> list[list[float]]:
    """The loss against y·f, over the range that the page plots."""
    margins = np.arange(-20, 41) / 10
    curve: list[list[float]] = np.column_stack([margins, loss(margins)]).round(3).tolist()
    return curve
