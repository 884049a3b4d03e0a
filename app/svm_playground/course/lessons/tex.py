"""TeX formulas as MathML. math-core does the work, after we rewrite common TeX that it rejects."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from xml.etree import ElementTree

from math_core import LatexError, LatexToMathML

from svm_playground.course.lessons.errors import LineError
from svm_playground.course.lessons.notices import notice
from svm_playground.course.lessons.tex_fallback import fallback_mathml

_GROUP = r"\{((?:[^{}]|\{(?:[^{}]|\{[^{}]*\})*\})*)\}"
_NAME = r"\s*(?:\{\s*(\\[A-Za-z]+)\s*\}|(\\[A-Za-z]+))"
_NUMBERED = re.compile(r"\\begin\{(equation|align|gather|multline)\*?\}")
_ROWS = ("math", "mrow", "mtd", "mpadded", "msqrt", "mstyle")
_EXTRA_MACROS = r"""
\def\mbox{\text} \def\hbox{\text} \def\textnormal{\text} \def\textup{\text} \def\mathnormal{\mathit}
\def\mathds{\mathbb} \def\mathbbm{\mathbb} \def\pmb{\boldsymbol} \def\ensuremath#1{{#1}} \def\xspace{}
\def\substack#1{\begin{subarray}{c}#1\end{subarray}} \def\smash#1{{#1}} \def\mathclap#1{{#1}}
\def\ref#1{\text{REFERENCE}\eqref{#1}} \def\mathop#1{{\color[RGB]{1,2,0}#1}\operatorname*{MATHOP}}
"""
_SIZES = {"tiny": 50, "scriptsize": 70, "footnotesize": 80, "small": 90, "normalsize": 100}
_SIZES |= {"large": 120, "Large": 144, "LARGE": 173, "huge": 207, "Huge": 249}
"""In per cent"""


def _size_as_colour(found: re.Match[str]) -> str:
    """math-core has sizes only in text. A colour has the same scope, and `_for_the_page` turns it back."""
    return rf"\color[RGB]{{1,3,{_SIZES[found['size']]}}}" if found["size"] else found[0]


def _maths_out_of_text(text: re.Match[str]) -> str:
    pieces = re.split(r"(?<!\\)\$|\\[()]", text[2])
    return "".join(f"{{{piece}}}" if at % 2 else f"{text[1]}{{{piece}}}" for at, piece in enumerate(pieces))


def _eqnarray_as_align(found: re.Match[str]) -> str:
    rows = (re.sub("(&[^&]*)&", r"\1 ", row, count=1) for row in found[2].split(r"\\"))
    return f"\\begin{{align{found[1]}}}" + r"\\".join(rows) + f"\\end{{align{found[1]}}}"


Rewrite = str | Callable[[re.Match[str]], str]
_REWRITES: dict[str, Rewrite] = {
    r"\\(usepackage|newtheorem)\b[^\n]*|\\(begin|end)\{subequations\}": "",
    rf"\\DeclarePairedDelimiter{_NAME}\s*{_GROUP}\s*{_GROUP}": r"\\def\1\2#1{\\left\3 #1\\right\4}",
    # An operator's name must be plain text for math-core.
    rf"\\DeclareMathOperator(\*?){_NAME}\s*\{{\s*\\(?:mathrm|text)\{{([^{{}}]*)\}}\s*\}}": (
        r"\\DeclareMathOperator\1{\2\3}{\4}"
    ),
    rf"\\DeclareMathOperator\*{_NAME}\s*(?=\{{\s*\\[a-z]{{2}}){_GROUP}": r"\\def\1\2{\\mathop{\3}}",
    rf"\\DeclareMathOperator{_NAME}\s*(?=\{{\s*\\[a-z]{{2}}){_GROUP}": r"\\def\1\2{\\mathop{\3}\\nolimits}",
    rf"\\DeclareMathOperator(\*?){_NAME}\s*{_GROUP}": r"\\def\2\3{\\operatorname\1{\4}}",
    # math-core has more commands than LaTeX, such as \R, so \newcommand must be allowed to redefine.
    rf"\\(?:re)?newcommand\*?{_NAME}": r"\\providecommand{\1\2}{}\\renewcommand{\1\2}",
    r"\\\\\*?\[-?[\d.]+ ?[a-z]{2}\]": r"\\\\",
    r"(\\begin\{.?matrix)\*\}(\[[lcr]\])?|(\\end\{.?matrix)\*\}": r"\1\3}",
    r"(?s)\\begin\{eqnarray(\*?)\}(.*?)\\end\{eqnarray\*?\}": _eqnarray_as_align,
    r"(\\begin\{align)at(\*?\})\{\d\}|(\\end\{align)at(\*?\})": r"\1\2\3\4",
    r"\\(begin|end)\{split\}": r"\\\1{aligned}",
    r"\\(begin|end)\{smallmatrix\}": r"\\\1{matrix}",
    r"\\(begin|end)\{displaymath\}": r"\\\1{equation*}",
    rf"(\\text(?:rm|it|bf)?|\\mbox){_GROUP}": _maths_out_of_text,
    rf"(?:\\text[a-z]{{0,6}}(?<!color)(?<!style)|\\[mh]box|\\tag|command\*?){_GROUP}|\\(?:def|\w*command)\\[A-Za-z]+|\\\\"
    rf"|\\(?P<size>{'|'.join(_SIZES)})(?![A-Za-z])": _size_as_colour,
}


@dataclass(frozen=True)
class Formula:
    tex: str
    is_display: bool = False
    line: int = 1
    """Where it begins in its file"""
    is_optional: bool = False
    """If it cannot be typeset, its markup is empty and the lecturer is told, but the lesson loads"""


def mathml(tex: str) -> str:
    return typeset([Formula(tex)])[0]


def typeset(formulas: Sequence[Formula], macros: str = "") -> list[str]:
    """The formulas share their macros and their equation numbers."""
    converter = LatexToMathML(fancy_error=False, global_group=True, allow_unreliable_rendering=True)
    preamble = _EXTRA_MACROS + _rewritten(macros) + "\n"
    snippets = [(preamble, False), *((_with_environment(each), each.is_display) for each in formulas)]
    sources = "\n".join([macros, *(each.tex for each in formulas)])
    own_names = set(re.findall(r"\\(?:(?:re)?newcommand|Declare\w+|def)\*?\s*\{?(\\[A-Za-z]+)", sources))
    fallbacks: dict[int, str] = {}
    while True:
        try:
            results = converter.convert_all(snippets)
            break
        except LatexError as error:
            number, offset, cause = re.findall(r"input(\d+):(\d+): (.*)", str(error))[0]
            at, before = int(number), snippets[int(number)][0][: int(offset)]
            if not at:
                line = _line_in_macros(macros, before.count("\n") - _EXTRA_MACROS.count("\n") + 1)
                raise LineError(line, _explained(cause)) from None
            formula = formulas[at - 1]
            is_unknown = cause.startswith(("Unknown", "Not valid in text"))
            has_macro = own_names.intersection(re.findall(r"\\[A-Za-z]+", formula.tex))
            if has_macro or not (is_unknown and (markup := fallback_mathml(formula.tex, formula.is_display))):
                markup = _refused(formula, cause, before.count("\n"))
            fallbacks[at], snippets[at] = markup, ("", False)
    for at, (formula, markup) in enumerate(zip(formulas, results[1:], strict=True), 1):
        if ">(??)</a>" in markup:
            fallbacks[at] = _refused(formula, r"No equation of this lesson has that \label.")
        if re.search(r"\d%", formula.tex):
            fallbacks[at] = _refused(
                formula, r"In TeX, % hides the rest of the line. For per cent, write \%."
            )
    return [
        fallbacks[at] if at in fallbacks else _for_the_page(markup) for at, markup in enumerate(results) if at
    ]


def _rewritten(tex: str) -> str:
    for pattern, replacement in _REWRITES.items():
        tex = re.sub(pattern, partial(_keeping_line_count, replacement), tex)
    return tex


def _keeping_line_count(replacement: Rewrite, found: re.Match[str]) -> str:
    """Pads the replacement with line breaks, so that errors keep their line numbers."""
    text = found.expand(replacement) if isinstance(replacement, str) else replacement(found)
    return text + "\n" * (found[0].count("\n") - text.count("\n"))


def _line_in_macros(macros: str, line: int) -> int:
    """A missing brace is noticed only at the end, so that is traced back to its definition."""
    for found in re.finditer(r"(?ms)^\\.*?(?=^\\|\Z)", macros) if line > macros.count("\n") else []:
        bare = re.sub(r"\\[{}]", "", found[0])
        if bare.count("{") > bare.count("}"):
            return macros.count("\n", 0, found.start()) + 1
    return min(line, macros.count("\n") + 1)


def _with_environment(formula: Formula) -> str:
    """Wraps bare line breaks, & and tags in an environment, since MathJax accepts them without one."""
    tex = _rewritten(formula.tex)
    if not formula.is_display or _NUMBERED.search(tex):
        return tex
    outermost = re.sub(rf"\\begin\{{(\w+\*?)\}}.*?\\end\{{\1\}}|{_GROUP}", "", tex, flags=re.DOTALL)
    around = ["aligned" if re.search(r"(?<!\\)&", outermost) else "gathered"] * (r"\\" in outermost)
    if re.search(r"\\(tag|label)\b", tex):
        around.append("equation")
    for name in around:
        tex = f"\\begin{{{name}}}{tex}\n\\end{{{name}}}"
    return tex


def _for_the_page(markup: str) -> str:
    """Drops links, which would navigate away, and renames `style`, which the page's CSP forbids."""
    markup = re.sub(r"<mtext>REFERENCE</mtext>(<mtext><a[^>]*>)\((.*?)\)(?=</a>)", r"\1\2", markup)
    markup = re.sub(r"color:#0103(\w\w)", lambda size: f"font-size:{int(size[1], 16)}%", markup)
    markup = re.sub(r"<[^>]*>", lambda tag: _plain_tag(tag[0]), markup).replace("&ApplyFunction;", "\u2061")
    return _with_operators(markup) if "<mi>MATHOP</mi>" in markup else markup


def _with_operators(markup: str) -> str:
    r"""math-core sets limits only on a name, so our \mathop puts one after its argument. This swaps it in."""
    root = ElementTree.fromstring(markup.replace("&InvisibleTimes;", "\u2062"))
    parents = {child: node for node in root.iter() for child in node}
    arguments = []
    for node in list(root.iter()):
        if node.get("data-look") == "color:#010200;":
            del node.attrib["data-look"]
            arguments.append(node)
        elif node.text == "MATHOP":
            node.tag, node.text = "mrow", ""
            if arguments and (row := parents[argument := arguments.pop()]).tag in _ROWS:
                at = list(row).index(argument)
                del row[at : at + (2 if row[at + 1 :] and row[at + 1].tag == "mspace" else 1)]
                node.append(argument)
    return ElementTree.tostring(root, "unicode", short_empty_elements=False)


def _plain_tag(tag: str) -> str:
    return re.sub(r'</?a\b[^>]*>| id="[^"]*"', "", tag).replace(' style="', ' data-look="')


def _refused(formula: Formula, cause: str, lines_in: int = 0) -> str:
    """Raises, unless the formula is optional."""
    lines = formula.tex.split("\n")
    lines_in = min(lines_in, len(lines) - 1)
    shown = (lines[lines_in].strip() or formula.tex.strip().partition("\n")[0])[:80]
    line, reason = formula.line + lines_in, f"formula ${shown}$ cannot be read: {_explained(cause)}"
    if not formula.is_optional:
        raise LineError(line, f"the {reason}") from None
    notice(line, f"The {reason} It is shown as it was typed, until you correct it.")
    return ""


def _explained(cause: str) -> str:
    if cause.startswith("Macro parameter found outside"):
        cause += " A macro cannot have an optional argument here."
    if cause.startswith("Unknown environment"):
        cause += " Write lists, tables and theorems in Markdown."
    return re.sub(r'command "(.*)"', r"command \1", cause[0].lower() + cause[1:])
