"""What other sites fetch by themselves: oEmbed, and the SVG snapshot of a link."""

from functools import partial
from typing import Annotated, Any, Literal

from fastapi import APIRouter, Query, Request, Response
from pydantic import Field

from svm_playground.api.operation import Job
from svm_playground.api.operations.links import DEFAULT_HEIGHT
from svm_playground.api.table import OPERATIONS
from svm_playground.errors import InputError
from svm_playground.schema.fields import StrictModel
from svm_playground.schema.replies import ErrorReply
from svm_playground.schema.sharing.snippets import TITLE, iframe
from svm_playground.web.address import host_of, public_base
from svm_playground.web.errors import REFUSALS
from svm_playground.web.helper_work import parse_snapshot
from svm_playground.web.openapi import text_reply
from svm_playground.web.queues import Queues

_WIDTH = 800
Limit = Annotated[int | None, Query(ge=1, description="The most that the frame may measure, in CSS pixels.")]


class OEmbedReply(StrictModel):
    type: Literal["rich"] = Field(default="rich", description="The kind of oEmbed resource.")
    version: Literal["1.0"] = Field(default="1.0", description="The version of oEmbed.")
    title: str = Field(default=TITLE, description="A title for the frame.")
    provider_name: str = Field(default=TITLE, description="The name of this site.")
    provider_url: str = Field(description="The address of this playground.")
    html: str = Field(description="The iframe to embed.")
    width: int = Field(description="The frame's width, in CSS pixels.")
    height: int = Field(description="The frame's height, in CSS pixels.")


def embedding_router(queues: Queues) -> APIRouter:
    routes = APIRouter(responses=REFUSALS, tags=["Share"])
    only_json = {"model": ErrorReply, "description": "Only JSON is offered."}

    @routes.get("/oembed", operation_id="oembed", summary="oEmbed for a link", responses={501: only_json})
    async def oembed(
        request: Request,
        url: Annotated[str, Query(description="A link to this playground, such as `/links` gives.")],
        maxwidth: Limit = None,
        maxheight: Limit = None,
        form: Annotated[str, Query(alias="format", description="Only `json` is offered.")] = "json",
    ) -> OEmbedReply:
        base = public_base(request)
        page = url.partition("#")[0].partition("?")[0]
        # The scheme is not compared: behind a proxy that terminates TLS, we may see the wrong one.
        scheme, _, location = page.removesuffix("/embed").rstrip("/").partition("://")
        if scheme not in ("http", "https") or location != base.partition("://")[2]:
            raise InputError("url", f"is not a page of this playground. Give one under {base}/.", "not_found")
        if form != "json":
            raise InputError("format", "only json is offered. Ask for that.", "not_offered")
        width, height = min(maxwidth or _WIDTH, _WIDTH), min(maxheight or DEFAULT_HEIGHT, DEFAULT_HEIGHT)
        embed_url = f"{scheme}://{location}/embed{url.removeprefix(page)}"
        html = iframe(embed_url, height, width=width)
        return OEmbedReply(provider_url=f"{base}/", html=html, width=width, height=height)

    link_query: dict[str, Any] = {"name": "words", "in": "query", "style": "form", "explode": True}
    link_query |= {
        "schema": {"type": "object", "additionalProperties": {"type": "string"}},
        "example": {"dataset": "circle", "feature_map": "squares"},
    }
    link_query |= {"description": "The words of a link's query, each with its value."}

    @routes.get(
        "/snapshot.svg",
        operation_id="snapshot",
        summary="The picture of a link",
        response_class=Response,
        responses=text_reply("image/svg+xml"),
        openapi_extra={"parameters": [link_query]},
    )
    async def snapshot(request: Request) -> Response:
        """Takes the query of any link, such as `?dataset=circle&feature_map=squares`."""
        query, host = request.url.query, host_of(request)
        queue = OPERATIONS["links/open"].job({"query": query}, {}, host).queue
        job = await queues.perform(Job(queue, partial(parse_snapshot, query, host)))
        figure = await queues.perform(job)
        return Response(figure.text, 200, {"Cache-Control": "public, max-age=3600"}, figure.media_type)

    return routes
