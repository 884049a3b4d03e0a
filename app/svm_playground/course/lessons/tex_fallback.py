"""latex2mathml, for the commands that math-core lacks and that stored lessons may use."""

import html
import re
from xml.etree import ElementTree

from latex2mathml.converter import convert_to_element

_LAYOUT_ATTRIBUTES = {
    *("display", "displaystyle", "scriptlevel", "mathvariant", "linethickness", "accent", "accentunder"),
    *("stretchy", "fence", "form", "lspace", "rspace", "minsize", "maxsize", "movablelimits", "width"),
}
_GARBLED = re.compile(
    r"\\operatorname\*|\\(boldsymbol|bm|tag|label)\b|\\math[a-z]+ +[^{ ]|\\math(cal|scr|frak)\{\w\w|\$"
    r"|\\begin\{(?!([pbBvV]?matrix\*?|array|cases)\})"
)


def fallback_mathml(tex: str, is_display: bool) -> str | None:
    """None if latex2mathml would get any of the formula wrong."""
    if _GARBLED.search(tex):
        return None
    try:
        root = convert_to_element(tex, display="block" if is_display else "inline")
    except Exception:  # The converter's errors share no base class.
        return None
    for node in root.iter():
        node.attrib = {name: value for name, value in node.attrib.items() if name in _LAYOUT_ATTRIBUTES}
        # The converter leaves character references in its text, to be written out unescaped.
        text = node.text = html.unescape(node.text or "")
        if (len(text) > 1 and text.startswith("\\")) or (text == "&" and "\\&" not in tex):
            return None
    return ElementTree.tostring(root, "unicode", short_empty_elements=False)
