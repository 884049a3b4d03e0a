"""From what students type, such as 2x₁² − √x_2, to words in Python's spelling. Each keeps its span."""

import re
import string
from collections.abc import Iterator
from dataclasses import dataclass
from math import isfinite

from svm_playground.kernels.formulas.tree import CONSTANTS, EXTREMA, FUNCTIONS, NORMS, coordinate_number

# One character for one, so that indices stay as they are.
_PLAIN = str.maketrans(
    string.ascii_uppercase + "−–‐·⋅∙•×∗÷₀₁₂₃₄₅₆₇₈₉[]{}∥\\",
    string.ascii_lowercase + "---******/0123456789()()‖ ",
)
_RAISED = str.maketrans("⁻⁰¹²³⁴⁵⁶⁷⁸⁹", "-0123456789")
_SYNONYMS = {"γ": "gamma", "π": "pi", "ln": "log", "cdot": "*", "^": "**", "√": "~", "x": "x1"}
_WORDS = "|".join(["gamma", "degree", "coef0", "dist", "cdot", "dot", "ln", *FUNCTIONS, *CONSTANTS, "[γπxz]"])
_TOKEN = (
    r"(?P<dot>x\s*(?:[*.ᵀ']|\^\s*t|cdot)\s*z(?![0-9_])|[<⟨]\s*x\s*,\s*z\s*[>⟩])"
    r"|(?P<coordinate>[xz](?:_?[0-9]+|_\([0-9]+\)))"
    r"|(?P<number>(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:e[-+]?[0-9]+)?)"
    r"|(?P<raised>⁻?[⁰¹²³⁴⁵⁶⁷⁸⁹]+)"
    rf"|{_WORDS}|\*\*|\S"
)
_LENGTH = (
    r"(?:(?P<bar>{bars})|norm\s*\()\s*(?P<vector>x\s*-\s*z|z\s*-\s*x|x|z)\s*(?(bar)(?P=bar)|\))"
    r"(?:_2|_\(2\))?|"
)
_IN_KERNEL = re.compile(_LENGTH.format(bars=r"‖|\|\|?") + _TOKEN)
_IN_FEATURE = re.compile(_LENGTH.format(bars=r"‖|\|\|") + _TOKEN)
"""Here x alone is x1, so |x| is |x1|."""
_Y = re.compile(r"(?<![a-z])(?:x|t|cdot)?(y)(?![a-z])")
"""Books use y for a second point or coordinate. It is reported first, or the x of x·y would be blamed."""
_WHOLE_POINT = re.compile(r"\bx ?[·⋅∙] ?x\b|\bx[(\[]\d[)\]]|(?<=[\w)] )x(?= [\w(])", re.IGNORECASE)
"""Where x is a vector or a times sign, and so not short for x1"""
_OPERATORS = ("+", "-", "*", "/", "**")
_HINTS = {
    ",": "Write decimals with a point, and give each formula on its own.",
    "=": "Give only the right-hand side.",
    "norm": "It takes a whole point, as in norm(x). For a number, use abs.",
    "‖": "It goes round a whole point, as in ‖x‖. For a number, use abs.",
}


class FormulaError(ValueError):
    def __init__(self, reason: str, span: tuple[int, int]) -> None:
        super().__init__(reason)
        self.span = span


@dataclass(frozen=True)
class Token:
    python: str
    span: tuple[int, int]


def tokens(text: str, variables: tuple[str, ...], width: int | None) -> Iterator[Token]:
    """With every product written out. They form a whole expression, or else this raises.

    `width` is the points' number of features, if that is known.
    """
    if found := _WHOLE_POINT.search(text) if "z1" not in variables else None:
        raise FormulaError("Name the coordinates x1 and x2, or ‖x‖, and write * for times.", found.span())
    if variables and (found := _Y.search(text.translate(_PLAIN))):
        advice = "z for the second point, as in x·z" if "z1" in variables else "x2 for the second coordinate"
        raise FormulaError(f"Write {advice}. Here y is a point’s class.", found.span(1))
    opened: list[Token] = []
    takes_list: list[bool] = []  # For each open bracket, whether commas may stand in it.
    before: list[str] = []
    last, has_operand = Token("", (0, len(text))), False
    for token in _words(text, variables, width):
        word = token.python
        is_closing = word == ")" or (
            word == "|" and has_operand and bool(opened) and opened[-1].python == "|"
        )
        if last.python in FUNCTIONS and word != "(" and (word != "|" or last.python in EXTREMA):
            raise _no_brackets(last)
        if word == "," and not any(takes_list[-1:]):
            raise FormulaError(f"This is not known here. {_HINTS[word]}", token.span)
        if is_closing or word in (*_OPERATORS, ","):
            if not has_operand and word not in ("+", "-"):
                raise FormulaError("A number or a name is missing before this.", token.span)
            if is_closing and (not opened or (opened.pop().python == "|") != (word == "|")):
                raise FormulaError("This bracket was never opened.", token.span)
        elif has_operand:
            if word[0].isdecimal():
                raise FormulaError("An operator, such as * or ^, is missing before this number.", token.span)
            if before[-2:-1] == ["/"] or before[-3:-1] == ["e", "**"]:
                raise FormulaError("Add brackets, to show what this multiplies.", token.span)
            yield Token("*", token.span)
        before.append(word)
        if word in ("(", "|") and not is_closing:
            opened.append(token)
            takes_list.append(last.python in EXTREMA)
        del takes_list[len(opened) :]
        yield Token("))" if is_closing else "(abs(", token.span) if word == "|" else token
        last, has_operand = token, is_closing or word not in (*_OPERATORS, *FUNCTIONS, "(", "|", "~", ",")
    if last.python in FUNCTIONS:
        raise _no_brackets(last)
    if not has_operand:
        raise FormulaError(
            "A number or a name is missing after this." if last.python else "It is empty.", last.span
        )
    if opened:
        raise FormulaError("This bracket is never closed.", opened[-1].span)


def _no_brackets(function: Token) -> FormulaError:
    operands = "0, x1" if function.python in EXTREMA else "x1"
    return FormulaError(f"This needs brackets, as in {function.python}({operands}).", function.span)


def _words(text: str, variables: tuple[str, ...], width: int | None) -> Iterator[Token]:
    plain, known = text.translate(_PLAIN), {*variables, *FUNCTIONS, *CONSTANTS, *_OPERATORS, *"()|,"}
    for match in (_IN_KERNEL if "z1" in variables else _IN_FEATURE).finditer(plain):
        span, word = match.span(), _SYNONYMS.get(match[0], match[0])
        if match["raised"]:
            if plain[match.end() :].lstrip().startswith(("^", "**")):
                raise FormulaError("Add brackets, to show what is raised to the next power.", span)
            exponent = word.translate(_RAISED)
            yield from (
                Token(each, span) for each in ("**", *re.findall("-", exponent), repr(abs(float(exponent))))
            )
        elif match["number"]:
            if not isfinite(float(word)):
                raise FormulaError("This number is too large.", span)
            yield Token(repr(float(word)), span)
        else:
            if vector := match["vector"]:
                word = "dist" if "-" in vector else f"norm_{vector}"
            word = "dot" if match["dot"] else word
            word = re.sub(r"[_()]", "", word) if match["coordinate"] else word
            number = coordinate_number(word)
            is_known = (f"{word[0]}1" if number else word) in known or match[0] == "√"
            # In a kernel, x alone is a whole point.
            if not is_known or (match[0] == "x" and "z1" in variables):
                raise _unknown(plain, span, variables, width)
            if number and width and number > width:
                count = "one feature" if width == 1 else f"{width:,} features"
                names = _coordinates(word[0], width).replace(",", " or")
                raise FormulaError(f"The points have only {count}. Use {names}.", span)
            yield Token(word, span)


def _coordinates(point: str, width: int | None) -> str:
    few = {None: f"{point}1, {point}2, …", 1: f"{point}1", 2: f"{point}1, {point}2"}
    return few.get(width, f"{point}1 to {point}{width}")


def _unknown(
    plain: str, span: tuple[int, int], variables: tuple[str, ...], width: int | None
) -> FormulaError:
    """Marks the whole word, of which only a part may be unknown."""
    for word in re.finditer(r"[^\W\d]+", plain):
        if word.start() <= span[0] < word.end() and word[0].isalpha():
            span = (word.start(), max(word.end(), span[1]))
    if "z1" in variables and plain[slice(*span)] in ("x", "z"):
        return FormulaError("This is a whole point. Use x·z, ‖x − z‖, ‖x‖ or a coordinate such as x1.", span)
    spelt = {name: f"‖{point}‖" for name, point in NORMS.items()}
    spelt |= {f"{point}1": _coordinates(point, width) for point in "xz"}
    names = [spelt.get(name, name) for name in variables]
    usual = f"Use {', '.join(names)}, pi, + - * / ^ and {', '.join(FUNCTIONS)}."
    return FormulaError(f"This is not known here. {_HINTS.get(plain[slice(*span)], usual)}", span)
