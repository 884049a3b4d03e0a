"""What to paste into each kind of course site."""

from dataclasses import dataclass
from html import escape

TITLE = "SVM Playground"
LONGEST_QUERY = 6000
"""Proxies refuse request lines over about 8 KB, so a longer scene goes in the fragment."""
_DOWNLOADED_FIGURE = "svm.svg"


@dataclass(frozen=True)
class Addresses:
    base: str
    """The playground's public address, without a last slash"""
    scene: str
    """The scene as a query"""
    options: str = ""
    """The frame's options as a query"""
    is_static: bool = False
    """Some web spaces serve a page only under its file's name"""

    @property
    def reaches_server(self) -> bool:
        return len(self.scene) <= LONGEST_QUERY

    @property
    def link(self) -> str:
        page = "index.html" if self.is_static else ""
        return f"{self.base}/{page}{'?' if self.reaches_server else '#'}{self.scene}"

    @property
    def snapshot(self) -> str | None:
        return (
            f"{self.base}/snapshot.svg?{self.scene}" if self.reaches_server and not self.is_static else None
        )

    def frame(self, *more: str) -> str:
        query = "&".join(filter(None, [self.options, *more, self.scene if self.reaches_server else ""]))
        fragment = "" if self.reaches_server else f"#{self.scene}"
        page = "embed.html" if self.is_static else "embed"
        return f"{self.base}/{page}{'?' if query else ''}{query}{fragment}"


def iframe(
    address: str, height: int, *, width: int | str = "100%", source: str = "src", extra: str = ""
) -> str:
    return (
        f'<iframe {source}="{escape(address)}" title="{TITLE}" width="{width}" height="{height}" '
        f'style="border: 0; max-width: 100%"{extra}></iframe>'
    )


def snippets(addresses: Addresses, height: int) -> dict[str, dict[str, str]]:
    frame, link = addresses.frame(), escape(addresses.link)
    plain_link = f'<p><a href="{link}">Open in the {TITLE}</a></p>'
    standalone = iframe(frame, height, extra=' data-external="1"')
    slide = iframe(frame, height, source="data-src")
    markdown_link = f"[Open in the {TITLE}]({addresses.link})"
    # Jupyter Book drops a frame's height, but keeps its class and a div's style. Grids stretch it again.
    book_frame = iframe(frame, height, extra=' class="grid"')
    held_open = f'<div style="display: grid; min-height: {height}px">{book_frame}</div>'
    found = {
        "html": ("HTML", iframe(frame, height)),
        # Canvas resizes a frame that asks; Moodle may strip frames, and leave only the link.
        "lms": ("Canvas or Moodle", f"{iframe(addresses.frame('resize=1'), height)}\n{plain_link}"),
        "quarto": ("Quarto", f"```{{=html}}\n{standalone}\n```\n\n{markdown_link}"),
        "mkdocs": ("MkDocs or Jupyter Book", f"{held_open}\n\n{markdown_link}"),
        "reveal": ("reveal.js", f"<section>\n  {slide}\n</section>"),
        "jupyter": (
            "Jupyter notebook",
            f'from IPython.display import IFrame\n\nIFrame({frame!r}, width="100%", height={height})',
        ),
        "element": (
            "Custom element",
            f'<script src="{escape(addresses.base)}/static/element.js" defer></script>\n'
            f'<svm-playground scene="{escape(addresses.scene)}" options="{escape(addresses.options)}">'
            "</svm-playground>",
        ),
    }
    if figure := _DOWNLOADED_FIGURE if addresses.is_static else addresses.snapshot:
        image = f'<img src="{escape(figure)}" alt="A support vector machine" width="640">'
        found["image"] = ("Still image", f'<a href="{link}">{image}</a>')
    return {name: {"title": title, "code": code} for name, (title, code) in found.items()}
