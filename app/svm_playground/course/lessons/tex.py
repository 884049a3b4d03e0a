"""TeX formulas as MathML. math-core does the work, after we rewrite common TeX that it rejects."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial

from math_core import LatexError, LatexToMathML

from svm_playground.course.lessons.errors import LineError
from svm_playground.course.lessons.tex_fallback import fallback_mathml

_GROUP = r"\{((?:[^{}]|\{(?:[^{}]|\{[^{}]*\})*\})*)\}"
_NAME = r"\s*(?:\{\s*(\\[A-Za-z]+)\s*\}|(\\[A-Za-z]+))"
_NUMBERED = re.compile(r"\\begin\{(equation|align|gather|multline)\*?\}")
_EXTRA_MACROS = r"""
\def\mbox{\text} \def\hbox{\text} \def\textnormal{\text} \def\textup{\text} \def\mathnormal{\mathit}
\def\mathds{\mathbb} \def\mathbbm{\mathbb} \def\pmb{\boldsymbol} \def\ensuremath#1{{#1}} \def\xspace{}
\def\substack#1{\begin{subarray}{c}#1\end{subarray}} \def\smash#1{{#1}} \def\mathclap#1{{#1}}
\def\ref#1{\text{REFERENCE}\eqref{#1}}
"""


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
    rf"\\DeclareMathOperator\*?{_NAME}\s*(?=\{{\s*\\[a-z]{{2}}){_GROUP}": r"\\def\1\2{\\mathop{\3}}",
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
}


@dataclass(frozen=True)
class Formula:
    tex: str
    is_display: bool = False
    line: int = 1
    """Where it begins in its file"""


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
                raise _formula_error(formula, cause, before.count("\n")) from None
            fallbacks[at], snippets[at] = markup, ("", False)
    for formula, markup in zip(formulas, results[1:], strict=True):
        if ">(??)</a>" in markup:
            raise _formula_error(formula, r"No equation of this lesson has that \label.")
        if re.search(r"\d%", formula.tex):
            raise _formula_error(formula, r"In TeX, % hides the rest of the line. For per cent, write \%.")
    return [fallbacks.get(at) or _for_the_page(markup) for at, markup in enumerate(results) if at]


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
    return re.sub(r"<[^>]*>", lambda tag: _plain_tag(tag[0]), markup).replace("&ApplyFunction;", "\u2061")


def _plain_tag(tag: str) -> str:
    return re.sub(r'</?a\b[^>]*>| id="[^"]*"', "", tag).replace(' style="', ' data-look="')


def _formula_error(formula: Formula, cause: str, lines_in: int = 0) -> LineError:
    lines = formula.tex.split("\n")
    lines_in = min(lines_in, len(lines) - 1)
    shown = (lines[lines_in].strip() or formula.tex.strip().partition("\n")[0])[:80]
    return LineError(formula.line + lines_in, f"the formula ${shown}$ cannot be read: {_explained(cause)}")


def _explained(cause: str) -> str:
    if cause.startswith("Macro parameter found outside"):
        cause += " A macro cannot have an optional argument here."
    if cause.startswith("Unknown environment"):
        cause += " Write lists, tables and theorems in Markdown."
    return re.sub(r'command "(.*)"', r"command \1", cause[0].lower() + cause[1:])
