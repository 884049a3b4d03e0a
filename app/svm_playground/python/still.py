"""A widget's still figure: an output of its own, which shows wherever the live page does not hide it."""

from collections.abc import Callable
from secrets import token_hex

from IPython.display import publish_display_data

from svm_playground.pages.notebook import data_address

_WORDS = "The playground. Run the cell to use it."


class Still:
    def __init__(self, draw: Callable[[], str | None]) -> None:
        self.css_class = f"svm-still-{token_hex(6)}"
        self._draw, self._is_shown = draw, False

    def show(self) -> None:
        self._is_shown = True
        publish_display_data(self._forms(), transient={"display_id": self.css_class})

    def refresh(self) -> None:
        if self._is_shown:
            publish_display_data(self._forms(), transient={"display_id": self.css_class}, update=True)

    def _forms(self) -> dict[str, str]:
        """Unlike SVG, an image in HTML also shows in a notebook that is not trusted."""
        forms, content = {"text/plain": _WORDS}, _WORDS
        if figure := self._draw():
            forms["image/svg+xml"] = figure
            address = data_address("image/svg+xml", figure.encode())
            content = f'<img alt="{_WORDS}" src="{address}">'
        return forms | {"text/html": f'<div class="{self.css_class}">{content}</div>'}
