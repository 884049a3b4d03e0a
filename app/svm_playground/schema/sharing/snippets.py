"""Embed code to paste into an LMS, a static site, slides or a notebook."""

from dataclasses import dataclass
from html import escape

TITLE = "SVM Playground"
MAX_QUERY_LENGTH = 6000
"""Proxies refuse request lines over about 8 KB, so a longer scene goes in the fragment."""
_DOWNLOADED_FIGURE = "svm.svg"


@dataclass(frozen=True)
class SceneUrls:
    base: str
    """The playground's public URL, without a trailing slash"""
    scene: str
    """The scene as a query"""
    options: str = ""
    """The iframe's options as a query"""
    is_static: bool = False
    """Some static hosts serve a page only under its file's name"""

    @property
    def fits_in_query(self) -> bool:
        return len(self.scene) <= MAX_QUERY_LENGTH

    @property
    def link(self) -> str:
        page = "index.html" if self.is_static else ""
        return f"{self.base}/{page}{'?' if self.fits_in_query else '#'}{self.scene}"

    @property
    def snapshot(self) -> str | None:
        return f"{self.base}/snapshot.svg?{self.scene}" if self.fits_in_query and not self.is_static else None

    def embed_url(self, *more: str) -> str:
        query = "&".join(filter(None, [self.options, *more, self.scene if self.fits_in_query else ""]))
        fragment = "" if self.fits_in_query else f"#{self.scene}"
        page = "embed.html" if self.is_static else "embed"
        return f"{self.base}/{page}{'?' if query else ''}{query}{fragment}"


def iframe(url: str, height: int, *, width: int | str = "100%", source: str = "src", extra: str = "") -> str:
    return (
        f'<iframe {source}="{escape(url)}" title="{TITLE}" width="{width}" height="{height}" '
        f'style="border: 0; max-width: 100%"{extra}></iframe>'
    )


def snippets(urls: SceneUrls, height: int) -> dict[str, dict[str, str]]:
    embed_url, link = urls.embed_url(), escape(urls.link)
    plain_link = f'<p><a href="{link}">Open in the {TITLE}</a></p>'
    standalone = iframe(embed_url, height, extra=' data-external="1"')
    slide = iframe(embed_url, height, source="data-src")
    markdown_link = f"[Open in the {TITLE}]({urls.link})"
    # Jupyter Book drops an iframe's height, but keeps its class and a div's style. Grids stretch it again.
    book_iframe = iframe(embed_url, height, extra=' class="grid"')
    book_wrapper = f'<div style="display: grid; min-height: {height}px">{book_iframe}</div>'
    by_name = {
        "html": ("HTML", iframe(embed_url, height)),
        # Canvas resizes an iframe on request; Moodle may strip iframes, and leave only the link.
        "lms": ("Canvas or Moodle", f"{iframe(urls.embed_url('resize=1'), height)}\n{plain_link}"),
        "quarto": ("Quarto", f"```{{=html}}\n{standalone}\n```\n\n{markdown_link}"),
        "mkdocs": ("MkDocs or Jupyter Book", f"{book_wrapper}\n\n{markdown_link}"),
        "reveal": ("reveal.js", f"<section>\n  {slide}\n</section>"),
        "jupyter": (
            "Jupyter notebook",
            f'from IPython.display import IFrame\n\nIFrame({embed_url!r}, width="100%", height={height})',
        ),
        "element": (
            "Custom element",
            f'<script src="{escape(urls.base)}/static/element.js" defer></script>\n'
            f'<svm-playground scene="{escape(urls.scene)}" options="{escape(urls.options)}">'
            "</svm-playground>",
        ),
    }
    if figure := _DOWNLOADED_FIGURE if urls.is_static else urls.snapshot:
        image = f'<img src="{escape(figure)}" alt="A support vector machine" width="640">'
        by_name["image"] = ("Still image", f'<a href="{link}">{image}</a>')
    return {name: {"title": title, "code": code} for name, (title, code) in by_name.items()}
