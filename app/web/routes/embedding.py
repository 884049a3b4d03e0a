"""What other sites fetch by themselves: oEmbed, and the still picture of a link."""

from functools import partial
from typing import Annotated, Literal

from fastapi import APIRouter, HTTPException, Query, Request, Response
from fastapi.routing import APIRoute

from app.svm.errors import InputError
from app.web.fields import StrictModel
from app.web.replies import ErrorReply
from app.web.routes.common import new_router
from app.web.routes.export import ExportRequest, figure
from app.web.routes.links import DEFAULT_HEIGHT
from app.web.runner import Runner
from app.web.sharing.address import public_base
from app.web.sharing.links import read_link
from app.web.sharing.snippets import TITLE, iframe

_WIDTH = 800
Limit = Annotated[int | None, Query(ge=1)]


class OEmbedReply(StrictModel):
    type: Literal["rich"] = "rich"
    version: Literal["1.0"] = "1.0"
    title: str = TITLE
    provider_name: str = TITLE
    provider_url: str
    html: str
    width: int
    height: int


def router(runner: Runner) -> APIRouter:
    routes = new_router("Share", APIRoute)

    @routes.get(
        "/oembed",
        summary="oEmbed for a link",
        responses={
            404: {"model": ErrorReply, "description": "The URL is not this playground's."},
            501: {"model": ErrorReply, "description": "Only JSON is offered."},
        },
    )
    async def oembed(
        request: Request,
        url: str,
        maxwidth: Limit = None,
        maxheight: Limit = None,
        form: Annotated[str, Query(alias="format")] = "json",
    ) -> OEmbedReply:
        base = public_base(request)
        page = url.partition("#")[0].partition("?")[0]
        # Behind a proxy that ends TLS, our own idea of the scheme may be wrong.
        scheme, _, place = page.removesuffix("/embed").rstrip("/").partition("://")
        if scheme not in ("http", "https") or place != base.partition("://")[2]:
            raise HTTPException(404, f"url: is not a page of this playground. Give one under {base}/.")
        if form != "json":
            raise HTTPException(501, "format: only json is offered. Ask for that.")
        width, height = min(maxwidth or _WIDTH, _WIDTH), min(maxheight or DEFAULT_HEIGHT, DEFAULT_HEIGHT)
        frame = f"{scheme}://{place}/embed{url.removeprefix(page)}"
        return OEmbedReply(
            provider_url=f"{base}/", html=iframe(frame, height, width=width), width=width, height=height
        )

    @routes.get(
        "/snapshot.svg",
        summary="The picture of a link",
        response_class=Response,
        responses={200: {"content": {"image/svg+xml": {}}}},
    )
    async def snapshot(request: Request) -> Response:
        """Takes the query of any link, such as `?dataset=circle&feature_map=squares`."""
        scene = read_link(request.url.query, request.app.state.lessons.scenes)
        if len(set(scene.labels)) < 2:
            raise InputError("link", "has no points of one class, so there is no SVM to draw. Add some.")
        view = scene.view.model_dump()
        looks = {"names": scene.names, "stretch": view.pop("stretch"), "view": view}
        export = ExportRequest.model_validate(scene.solve_fields() | looks)
        text = await runner.run(partial(figure, export), points=len(scene.points))
        return Response(text, media_type="image/svg+xml", headers={"Cache-Control": "public, max-age=3600"})

    return routes
