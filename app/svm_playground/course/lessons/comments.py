"""HTML comments in a lesson, which are for the lecturer alone."""

import re
from dataclasses import dataclass

CODE = (
    r"(?P<code>^[ >]*(?P<fence>```+|~~~+).*?(?:^[ >]*(?P=fence)|\Z)"
    r"|(?<!`)(?P<ticks>`+)(?!`)(?:(?!\n\s*\n|\n *<!--).)+?(?<!`)(?P=ticks)(?!`))"
)
_COMMENT = r"<!(?=--).*?(?:-->|\Z)"
# One on lines of its own goes with its line break, which would otherwise end a table or a paragraph.
_PIECE = re.compile(
    rf"{CODE}|\\[\\<`]|(?P<comment>^[ \t]*(?>{_COMMENT})[ \t]*\n|{_COMMENT})", re.DOTALL | re.MULTILINE
)


def comments_in(text: str, start: int = 0) -> list[re.Match[str]]:
    """Those outside code. One that is never closed runs to the end, as in a browser."""
    return [piece for piece in _PIECE.finditer(text, start) if piece["comment"]]


@dataclass(frozen=True)
class Uncommented:
    text: str
    cuts: list[tuple[int, str]]
    """Each comment, with the offset in `text` at which it stood"""

    def lines_before(self, offset: int) -> int:
        """Counted in the text as it was written."""
        return self.text.count("\n", 0, offset) + sum(
            cut.count("\n") for at, cut in self.cuts if at <= offset
        )


def uncommented(text: str) -> Uncommented:
    kept, cuts, end = "", [], 0
    for comment in comments_in(text):
        kept, end = kept + text[end : comment.start()], comment.end()
        cuts.append((len(kept), comment[0]))
    return Uncommented(kept + text[end:], cuts)
