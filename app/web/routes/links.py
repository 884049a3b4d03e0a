"""Making and opening links."""

from functools import partial
from typing import Annotated, Any, Literal
from urllib.parse import urlencode

import segno
from fastapi import APIRouter, Body, Request, Response
from pydantic import Field

from app.svm.deadline import Deadline
from app.web.examples import LINK_EXAMPLES, OPEN_EXAMPLES
from app.web.fields import Flag, StrictModel
from app.web.json_route import JsonResponse
from app.web.routes.common import new_router
from app.web.runner import Runner, always
from app.web.sharing.address import public_base
from app.web.sharing.links import read_link, write_link
from app.web.sharing.scene import Scene
from app.web.sharing.snippets import Addresses, snippets

Control = Literal["tools", "data", "space", "margin", "numbers"]
DEFAULT_HEIGHT = 560
_LONGEST_QR = 1200
"""A denser code cannot be scanned from the back of a hall."""
_LIGHT_LINK = 20_000


class FrameOptions(StrictModel):
    controls: list[Control] | None = Field(
        default=None, max_length=5, description="By default, all but `data`."
    )
    edit: Flag = Field(default=True, description="Whether points can be edited.")
    theme: Literal["auto", "light", "dark"] = "auto"
    height: int = Field(default=DEFAULT_HEIGHT, strict=True, ge=240, le=2000)

    def query(self) -> str:
        words = {
            "controls": None if self.controls is None else ",".join(self.controls) or "none",
            "edit": None if self.edit else "0",
            "theme": None if self.theme == "auto" else self.theme,
        }
        return urlencode({word: value for word, value in words.items() if value}, safe=",")


class LinkRequest(StrictModel):
    scene: Scene
    frame: FrameOptions = FrameOptions()
    qr: Flag = Field(default=False, description="Also draw the link's QR code.")


class Snippet(StrictModel):
    title: str
    code: str


class LinkReply(StrictModel):
    link: str
    embed: str
    snapshot: str | None = Field(description="Null if the scene is too large for a query.")
    qr: str | None = Field(description="An SVG as a data URL. Null if the link is too long to scan.")
    snippets: dict[str, Snippet]


class OpenRequest(StrictModel):
    query: str = Field(description="What follows `?` or `#` in a link.")


def router(runner: Runner) -> APIRouter:
    routes = new_router("Share")

    @routes.post("/links", response_model=LinkReply, summary="A scene's link, frame and snippets")
    async def make_link(
        request: Annotated[LinkRequest, Body(openapi_examples=LINK_EXAMPLES)], http: Request
    ) -> Response:
        """The link holds the whole scene. Nothing is stored."""
        work = partial(_shared, request, public_base(http), http.app.state.lessons.scenes)
        return JsonResponse(await runner.run(work, points=len(request.scene.points), is_final=always))

    @routes.post("/links/open", response_model=Scene, summary="The scene in a link")
    async def open_link(
        request: Annotated[OpenRequest, Body(openapi_examples=OPEN_EXAMPLES)], http: Request
    ) -> Response:
        is_heavy = len(request.query) > _LIGHT_LINK
        return JsonResponse(
            await runner.run(
                partial(_opened, request.query, http.app.state.lessons.scenes),
                is_heavy=is_heavy,
                is_final=always,
            )
        )

    return routes


def _shared(request: LinkRequest, base: str, lessons: dict[str, Scene], _: Deadline) -> dict[str, Any]:
    addresses = Addresses(base, write_link(request.scene, lessons), request.frame.query())
    has_qr = request.qr and len(addresses.link) <= _LONGEST_QR
    return {
        "link": addresses.link,
        "embed": addresses.frame(),
        "snapshot": addresses.snapshot,
        # Trying all eight masks would take eight times as long, for no gain on data this random.
        "qr": segno.make_qr(addresses.link, error="l", mask=2).svg_data_uri(scale=4, light="#fff")
        if has_qr
        else None,
        "snippets": snippets(addresses, request.frame.height),
    }


def _opened(query: str, lessons: dict[str, Scene], _: Deadline) -> dict[str, Any]:
    return read_link(query, lessons).document()
