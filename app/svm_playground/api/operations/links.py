"""Making links, and opening links and scenes."""

import re
from typing import Literal
from urllib.parse import parse_qs, urlencode

from pydantic import Field

from svm_playground.course.lessons.library import Library
from svm_playground.errors import InputError
from svm_playground.schema.fields import Flag, StrictModel
from svm_playground.schema.limits import MAX_NUMBERS
from svm_playground.schema.replies import Json
from svm_playground.schema.sharing.links import linked_document, read_link, write_link
from svm_playground.schema.sharing.scene import Scene as Scene
from svm_playground.schema.sharing.scene import numbers_named
from svm_playground.schema.sharing.snippets import SceneUrls, snippets
from svm_playground.schema.sharing.written_scene import read_written_scene

Control = Literal["tools", "task", "data", "space", "margin", "numbers"]
DEFAULT_HEIGHT = 560
_SHORT_LINK_LENGTH = 20_000
_MAX_QR_LENGTH = 1200
"""A denser code cannot be scanned from the back of a hall."""


class FrameOptions(StrictModel):
    controls: list[Control] | None = Field(
        default=None,
        max_length=5,
        description="The groups of controls that the frame shows. By default, all but `data`.",
    )
    edit: Flag = Field(default=True, description="Whether points can be edited.")
    theme: Literal["auto", "light", "dark"] = Field(
        default="auto", description="The colours. `auto` follows the reader's system."
    )
    height: int = Field(
        default=DEFAULT_HEIGHT, strict=True, ge=240, le=2000, description="The frame's height, in CSS pixels."
    )

    def query(self) -> str:
        params = {
            "controls": None if self.controls is None else ",".join(self.controls) or "none",
            "edit": None if self.edit else "0",
            "theme": None if self.theme == "auto" else self.theme,
        }
        return urlencode({name: value for name, value in params.items() if value}, safe=",")


class LinkRequest(StrictModel):
    scene: Scene = Field(description="The scene to link to.")
    frame: FrameOptions = Field(default=FrameOptions(), description="How the embedded page looks.")
    qr: Flag = Field(default=False, description="Also draw the link's QR code.")

    def point_counts(self) -> dict[str, int]:
        return {"points": len(self.scene.points)}


class Snippet(StrictModel):
    title: str = Field(description="Where to paste it.")
    code: str = Field(description="The text to paste.")


class LinkReply(StrictModel):
    link: str = Field(description="The URL of the whole page, with this scene.")
    embed: str = Field(description="The URL for an iframe.")
    snapshot: str | None = Field(
        description="The URL of its picture. Null if the scene is too large for a query."
    )
    qr: str | None = Field(description="An SVG as a data URL. Null if the link is too long to scan.")
    snippets: dict[str, Snippet] = Field(
        description="Code that embeds the scene, by platform, such as `html` or `quarto`."
    )


class OpenRequest(StrictModel):
    query: str = Field(description="What follows `?` or `#` in a link.")

    def number_count(self) -> int:
        """About how many the scene has, which a few words may make a million. It builds none of them."""
        if len(self.query) > _SHORT_LINK_LENGTH:
            return MAX_NUMBERS
        try:
            # A lesson's scene is ready, and its other words count all the same.
            document = linked_document(re.sub(r"(^|&)lesson=[^&]*", "", self.query), {})
        except InputError:
            return 0
        return _number_count(document)


class SceneRequest(StrictModel):
    scene: Json = Field(
        description="A scene document. Unknown fields are ignored, unless they are the model's."
    )

    def point_counts(self) -> dict[str, int]:
        points = self.scene.get("points")
        return {"points": len(points) if isinstance(points, list) else 0}

    def number_count(self) -> int:
        return _number_count(self.scene)


def _number_count(document: Json) -> int:
    rows = [
        row
        for part in (document, document.get("test"))
        if isinstance(part, dict) and isinstance(points := part.get("points"), list)
        for row in points
    ]
    return numbers_named(document) + sum(len(row) for row in rows if isinstance(row, list))


def make_link(request: LinkRequest, base: str, library: Library, is_static: bool = False) -> Json:
    """A scene's link, iframe URL and snippets

    The link holds the whole scene. Nothing is stored.
    """
    urls = SceneUrls(base, write_link(request.scene, library.scenes), request.frame.query(), is_static)
    has_qr = request.qr and len(urls.link) <= _MAX_QR_LENGTH
    return {
        "link": urls.link,
        "embed": urls.embed_url(),
        "snapshot": urls.snapshot,
        "qr": _qr_code(urls.link) if has_qr else None,
        "snippets": snippets(urls, request.frame.height),
    }


def _qr_code(link: str) -> str:
    import segno  # A browser loads it only when it is needed.

    # Trying all eight masks would take eight times as long, for no gain on data this random.
    return segno.make_qr(link, error="l", mask=2).svg_data_uri(scale=4, light="#fff")


def open_link(request: OpenRequest, library: Library) -> Json:
    """The scene in a link"""
    document = read_link(request.query, library.scenes).document()
    if document["version"] == 1 and "dataset" in parse_qs(request.query):
        document.pop("real", None)  # The query names it, and this way older releases take the reply as it is.
    return document


def open_scene(request: SceneRequest) -> Json:
    """A scene, checked and with its defaults written out"""
    return read_written_scene(request.scene).document()
