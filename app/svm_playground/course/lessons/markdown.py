"""Markdown with TeX, as HTML with MathML. HTML comments are dropped, and other HTML stays text.

Formulas are taken out before Markdown sees them, since it would read their _, |, \\ and - as its own.
"""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from html import escape
from pathlib import Path

from markdown_it import MarkdownIt
from markdown_it.token import Token

from svm_playground.course.lessons.comments import CODE, Uncommented, uncommented
from svm_playground.course.lessons.errors import LineError
from svm_playground.course.lessons.links import image_data_url, link_attributes
from svm_playground.course.lessons.notices import collecting_notices, foreign_markup, notice
from svm_playground.course.lessons.tex import Formula, typeset

_IN_A_PARAGRAPH = r"(?:\\.|(?!\n\s*\n)[^\\$`])"
_PIECE = re.compile(
    rf"{CODE}|\$\$(?P<double>.+?)\$\$"
    # Jekyll's Markdown takes one backslash away before MathJax sees the text.
    r"|\\\\\[(?P<escaped_square>(?:(?!\n\s*\n).)+?)\\\\\]"
    r"|\\\\\((?P<escaped_round>(?:(?!\n\s*\n).)+?)\\\\\)"
    r"|\\\[(?P<square>.+?)\\\]"
    r"|\\\((?P<round>.+?)\\\)"
    r"|(?P<environment>\\begin\{(?P<name>[a-zA-Z]+\*?)\}.*?\\end\{(?P=name)\})"
    r"|(?P<definition>^\\(?:(?:re)?newcommand|Declare\w+|def)\b[^\n]*)"
    r"|(?P<reference>\\(?:eq)?ref\{[^}\n]*\})"
    r"|\\[\\$]"
    # A price is no formula: one with a space beside a $ must also look like maths.
    r"|\$\d[\d.,;]* [a-z]{2,}\b(?=[^$\\^_=]*\$[\w\\])"
    rf"|\$(?P<tight>(?!\s)(?:\\text\w*\{{[^{{}}]*\}}|{_IN_A_PARAGRAPH})+?(?<!\s))\$"
    rf"|\$(?P<loose>\s*\w\s*| (?![^$]*\b[^\W\d]{{2,}} )[^$\n`]+ "
    rf"|(?=[^$]*[\\^_=+<>]){_IN_A_PARAGRAPH}+)\$(?!\d)"
    r"|(?P<unclosed>\$\$|\\begin\{|\$(?=[^\s$]*[\\^_])|\\[(\[](?=[^\n]*[\\^_=]))",
    re.DOTALL | re.MULTILINE,
)
_DISPLAYED = ("double", "square", "escaped_square", "environment")
_MARKDOWN_ESCAPE = re.compile(r"\\(\\(?=[a-zA-Z]{2}|[{}|,;!])|[_*])|\\\\(\\\\)")
_PLACEHOLDER = re.compile("\ue000(\\d+)\ue001")
_MARKDOWN = MarkdownIt("commonmark", {"html": False}).enable("table")


@dataclass(frozen=True)
class Passage:
    text: str
    line: int = 1
    """Where it begins in its file"""
    is_inline: bool = False


def as_html(passages: Sequence[Passage], macros: str = "", folder: Path | None = None) -> list[str]:
    """The passages of one file, which share macros and equation numbers. Images are in `folder`."""
    found: list[tuple[str, Formula | None]] = []
    pages = [_rendered(passage, found, folder) for passage in passages]
    used = [int(number) for page in pages for number in _PLACEHOLDER.findall(page)]
    formulas = [formula for number in used if (formula := found[number][1])]
    markups = iter(zip(used, formulas, _typeset(formulas, macros, passages), strict=True))

    def fill(placeholder: re.Match[str]) -> str:
        number, formula, markup = next(markups)
        if not markup:
            return escape(found[number][0]) + placeholder[2]
        if formula.is_display:
            return f'<span class="math block">{markup}{placeholder[2]}</span>'
        # Punctuation joins the formula before it, so that it never starts a line.
        return (
            placeholder[2]
            if markup == "<math></math>"
            else f'<span class="math inline">{markup}{placeholder[2]}</span>'
        )

    filled = (re.sub(_PLACEHOLDER.pattern + "([.,;:?]?)", fill, page) for page in pages)
    return [re.sub(r"<p>\s*</p>\n", "", page) for page in filled]


def _typeset(formulas: list[Formula], macros: str, passages: Sequence[Passage]) -> list[str]:
    """A stored lesson may need a macro or a label that stands in one of its comments."""
    try:
        return typeset(formulas, macros)
    except LineError as error:
        hidden = [
            Formula(piece[kind], kind in _DISPLAYED, is_optional=True)
            for passage in passages
            for _, comment in uncommented(passage.text).cuts
            for piece in _PIECE.finditer(comment.replace("<!--", "\n").replace("-->", "\n"))
            if (kind := piece.lastgroup) and kind not in ("code", "unclosed")
        ]
        with suppress(LineError), collecting_notices():
            return typeset([*hidden, *formulas], macros)[len(hidden) :]
        raise error from None


def _tell_what_is_garbled(source: Uncommented, first_line: int) -> None:
    def blanked(piece: re.Match[str]) -> str:
        """Of the same length, so that offsets hold. A fence's first line may be a directive, and stays."""
        if piece["fence"]:
            return piece[0].partition("\n")[0].ljust(len(piece[0]), "\ue002")
        mark = "\ue002" if piece["code"] else "\ue003" if piece.lastgroup in _DISPLAYED else "\ue000"
        return mark * len(piece[0])

    for offset, sentence in foreign_markup(_PIECE.sub(blanked, source.text)):
        notice(first_line + source.lines_before(offset), sentence)
    for offset, comment in source.cuts:
        if "-->" not in comment:
            line = first_line + source.lines_before(offset) - comment.count("\n")
            notice(line, "This comment is never closed, so it hides the rest of the text. End it with -->.")


def _rendered(passage: Passage, found: list[tuple[str, Formula | None]], folder: Path | None) -> str:
    """HTML with a placeholder for each formula. Each is appended to `found`, with None if unclosed."""
    source = uncommented(re.sub("[\ue000\ue001]", "\ufffd", passage.text))
    text, lines = source.text, {}
    _tell_what_is_garbled(source, passage.line)

    def take_out(piece: re.Match[str]) -> str:
        if piece.lastgroup in (None, "code"):
            return piece[0]
        start = text.rfind("\n", 0, piece.start()) + 1
        lines[len(found)] = line = passage.line + source.lines_before(piece.start())
        tex = piece[piece.lastgroup or 0]
        if text[start:].lstrip(" ").startswith(">"):
            tex = re.sub(r"\n[ >]*>", "\n", tex)
        if is_escaped := piece.lastgroup in ("escaped_square", "escaped_round"):
            tex = _MARKDOWN_ESCAPE.sub(r"\1\2", tex)
        formula = Formula(tex, piece.lastgroup in _DISPLAYED, line, is_optional=is_escaped)
        found.append((piece[0], None if piece.lastgroup == "unclosed" else formula))
        return f"\ue000{len(found) - 1}\ue001"

    def put_back(masked: str) -> str:
        return _PLACEHOLDER.sub(lambda placeholder: found[int(placeholder[1])][0], masked)

    masked = _PIECE.sub(take_out, text)
    tokens = _MARKDOWN.parseInline(masked) if passage.is_inline else _MARKDOWN.parse(masked)
    for token in _flattened(tokens):
        if token.type in ("code_block", "code_inline", "fence"):
            token.content = put_back(token.content)
        elif token.type in ("image", "link_open"):
            _resolve_target(token, passage, folder)
            token.attrs |= {"title": put_back(str(token.attrs["title"]))} if "title" in token.attrs else {}
            for child in token.children or []:
                child.content = put_back(child.content)
        elif style := token.attrs.pop("style", None):
            token.attrs["data-look"] = style
    page: str = _MARKDOWN.renderer.render(tokens, _MARKDOWN.options, {})
    for number in map(int, _PLACEHOLDER.findall(page)):
        if not found[number][1]:
            reason = f"{found[number][0]} opens a formula that is never closed. For a dollar sign, write \\$"
            raise LineError(lines[number], reason)
    return page


def _flattened(tokens: Sequence[Token]) -> Iterator[Token]:
    for token in tokens:
        yield token
        yield from token.children or []


def _resolve_target(token: Token, passage: Passage, folder: Path | None) -> None:
    """Sets where a link or a picture leads."""
    address = str(token.attrs.get("href") or token.attrs.get("src") or "")
    if token.type == "link_open":
        token.attrs |= link_attributes(address, folder)
    elif re.match(r"https?:|//", address):
        # The page loads nothing from other sites, so it offers the picture as a link.
        link = Token("link_open", "a", 1, attrs=dict(link_attributes(address)))
        words = [link, Token("text", "", 0, content=token.content or address), Token("link_close", "a", -1)]
        token.type, token.content = "html_inline", _MARKDOWN.renderer.render(words, _MARKDOWN.options, {})
    elif not address.startswith("data:"):
        try:
            token.attrs["src"] = image_data_url(address, folder)
        except ValueError as error:
            before = passage.text[: max(passage.text.find(address.partition("%")[0]), 0)]
            raise LineError(passage.line + before.count("\n"), str(error)) from None
