"""The widget's fallback image, a separate output. The live page hides it once that is running."""

from collections.abc import Callable
from html import escape
from secrets import token_hex

from IPython.display import publish_display_data

from svm_playground.pages.assets import data_address

_ALT_TEXT = "The playground. Run the cell to use it."


class StaticFigure:
    def __init__(self, draw: Callable[[], str | None], caption: Callable[[], str]) -> None:
        self.css_class = f"svm-still-{token_hex(6)}"
        self._draw, self._caption, self._is_shown = draw, caption, False

    def show(self) -> None:
        self._is_shown = True
        publish_display_data(self._mime_bundle(), transient={"display_id": self.css_class})

    def refresh(self) -> None:
        if self._is_shown:
            publish_display_data(self._mime_bundle(), transient={"display_id": self.css_class}, update=True)

    def _mime_bundle(self) -> dict[str, str]:
        """Unlike SVG, an image in HTML also shows in a notebook that is not trusted."""
        bundle, content = {"text/plain": _ALT_TEXT}, _ALT_TEXT
        if figure := self._draw():
            bundle["image/svg+xml"] = figure
            url = data_address("image/svg+xml", figure.encode())
            content = f'<img alt="{_ALT_TEXT}" src="{url}">'
        if caption := self._caption():
            bundle["text/plain"] += f" {caption}"
            content += f"<p>{escape(caption)}</p>"
        return bundle | {"text/html": f'<div class="{self.css_class}">{content}</div>'}
