"""Markdown with TeX between dollar signs, as HTML with MathML. Any HTML in the text stays text."""

import html
import re
from itertools import pairwise
from typing import Any
from xml.etree import ElementTree

from latex2mathml.converter import convert_to_element
from markdown_it import MarkdownIt
from mdit_py_plugins.dollarmath import dollarmath_plugin

_LAYOUT_ATTRIBUTES = {
    *("display", "displaystyle", "scriptlevel", "mathvariant", "linethickness", "accent", "accentunder"),
    *("stretchy", "fence", "form", "lspace", "rspace", "minsize", "maxsize", "movablelimits", "width"),
}
# Browsers space any bare operator as if it stood between two terms.
_TIGHT = {"/", "‖", "|", "∞", "."}
_BEFORE_A_SIGN = {"(", "[", "=", ",", "<", ">", "≤", "≥"}


def paragraphs(text: str) -> str:
    return _with_stops(_MARKDOWN.render(_checked(text)))


def one_line(text: str) -> str:
    return _with_stops(_MARKDOWN.renderInline(_checked(text)))


def _checked(text: str) -> str:
    if found := re.search(r"\\[(\[].*?\\[)\]]", text):
        raise ValueError(f"{found[0]} would not be typeset. Put formulas between $ signs")
    return text


def _with_stops(markup: str) -> str:
    """Punctuation joins the formula before it, so that it never starts a line."""
    return re.sub(r"</math></span>([.,;:?])", r"</math>\1</span>", markup)


def mathml(tex: str, options: dict[str, Any] | None = None) -> str:
    try:
        root = convert_to_element(tex, display="block" if options and options["display_mode"] else "inline")
    except Exception:  # The converter's errors share no base class.
        raise ValueError(f"the formula ${tex}$ cannot be read. Check its braces") from None
    for node in root.iter():
        node.attrib = {name: value for name, value in node.attrib.items() if name in _LAYOUT_ATTRIBUTES}
        # The converter leaves character references in its text, to be written out unescaped.
        node.text = node.text and html.unescape(node.text)
        if node.text and len(node.text) > 1 and node.text.startswith("\\"):
            raise ValueError(f"the formula ${tex}$ has the unknown command {node.text}. Correct it")
        if node.text == "&" and "\\&" not in tex:
            raise ValueError(f"the formula ${tex}$ has aligned lines. Give each line its own $$ signs")
        if node.tag == "mo" and node.text in _TIGHT:
            node.attrib |= {"lspace": "0", "rspace": "0", "stretchy": "false"}
    for before, node in pairwise(root.iter()):
        if node.text in ("−", "+") and before.text in _BEFORE_A_SIGN:
            node.set("form", "prefix")
    return ElementTree.tostring(root, "unicode", short_empty_elements=False)


_MARKDOWN = (
    MarkdownIt("commonmark", {"html": False})
    .disable("image")  # The page loads nothing from other sites.
    .use(dollarmath_plugin, allow_labels=False, allow_space=False, double_inline=True, renderer=mathml)
)
