"""Reading a formula. Python's `ast` settles what binds to what, and only what is listed here is kept."""

import ast
import re
from functools import lru_cache

import numpy as np

from svm_playground.errors import InputError
from svm_playground.kernels.formulas.evaluation import constant
from svm_playground.kernels.formulas.tokens import FormulaError, tokens
from svm_playground.kernels.formulas.tree import (
    EXTREMA,
    FUNCTIONS,
    OF_BUILT_IN_KERNEL,
    OF_FEATURE,
    OF_KERNEL,
    Tree,
    variables_in,
)

MAX_FEATURES = 12
MAX_LENGTH = 200
MAX_DEPTH = 12
"""Of operations within operations. A long sum or product counts once."""
MAX_EXPONENT = 100

_BINARY = {ast.Add: "+", ast.Sub: "-", ast.Mult: "*", ast.Div: "/", ast.Pow: "^"}
_UNARY = {ast.USub: "neg", ast.Invert: "sqrt"}

Spans = list[tuple[int, int]]
"""For each character of the Python, where it came from in the formula"""


def read_features(texts: tuple[str, ...], width: int | None = None) -> tuple[Tree, ...]:
    """With `width`, the points' number of features, a coordinate beyond it is refused."""
    return tuple(_read(text, OF_FEATURE, f"features[{index}]", width) for index, text in enumerate(texts))


def read_boundary(text: str, width: int) -> Tree:
    """Its f. That of an equation is left less right, and an inequality holds where f > 0."""
    if not (sign := re.search("[<>]=?|[≤≥]|==?", text)):
        return _read(text, OF_FEATURE, "formula", width)
    # The spaces keep a fault's place.
    sides = [text[: sign.start()], " " * sign.end() + text[sign.end() :]]
    if not all(side.strip() for side in sides):
        raise _refusal("formula", text, FormulaError("This needs a formula on each side.", sign.span()))
    if sign[0][0] in "<≤":
        sides.reverse()
    greater, lesser = (_read(side, OF_FEATURE, "formula", width) for side in sides)
    return greater if lesser == 0.0 else ("-", greater, lesser)


def read_kernel(text: str, width: int | None = None) -> Tree:
    return _read(text, OF_KERNEL, "kernel_formula", width)


def read_built_in_kernel(text: str) -> Tree:
    return _read(text, OF_BUILT_IN_KERNEL, "kernel")


def read_constant(text: str) -> Tree:
    return _read(text, (), "text")


@lru_cache(maxsize=1024)
def _read(text: str, variables: tuple[str, ...], field: str, width: int | None = None) -> Tree:
    try:
        if len(text) > MAX_LENGTH:
            raise FormulaError(f"A formula has at most {MAX_LENGTH} characters.", (MAX_LENGTH, len(text)))
        words = list(tokens(text, variables, width))
        spans = [word.span for word in words for _ in f"{word.python} "]
        # More brackets than any allowed depth needs would overflow the parser's own stack.
        depths = np.cumsum([word.python.count("(") - word.python.count(")") for word in words])
        if depths.max() > 2 * MAX_DEPTH:
            raise _too_deep(words[depths.argmax()].span)
        return _tree(ast.parse(" ".join(word.python for word in words), mode="eval").body, spans, 0)
    except FormulaError as error:
        raise _refusal(field, text, error) from None


def _refusal(field: str, text: str, error: FormulaError) -> InputError:
    start, end = error.span
    shown = "".join(each if each.isprintable() else "?" for each in text[start:end][:20])
    refusal = InputError(field, f'has a fault at character {start + 1}, "{shown}". {error}')
    refusal.extras = {"place": error.span, "fault": str(error)}
    return refusal


def _tree(node: ast.expr, spans: Spans, depth: int) -> Tree:
    if depth > MAX_DEPTH:
        raise _too_deep(_span_of(node, spans))
    match node:
        case ast.Constant(value=float(number)):
            return number
        case ast.Name(id=name):
            return name
        case ast.UnaryOp(op=ast.UAdd(), operand=operand):
            return _tree(operand, spans, depth + 1)
        case ast.UnaryOp(op=op, operand=operand) if type(op) in _UNARY:
            return _UNARY[type(op)], _tree(operand, spans, depth + 1)
        case ast.Call(func=ast.Name(id=name), args=[first, *others]) if name in EXTREMA:
            if not others:
                reason = f"This needs two values or more, as in {name}(0, x1)."
                raise FormulaError(reason, _span_of(node, spans))
            tree = _tree(first, spans, depth + 1)
            for other in others:
                tree = name, tree, _tree(other, spans, depth + 1)
            return tree
        case ast.Call(func=ast.Name(id=name), args=[operand]) if name in FUNCTIONS:
            return name, _tree(operand, spans, depth + 1)
        case ast.BinOp(op=ast.Pow(), left=left, right=right):
            base, exponent = (_tree(each, spans, depth + 1) for each in (left, right))
            if not variables_in(exponent) and abs(constant(exponent)) > MAX_EXPONENT:
                raise FormulaError(f"An exponent is at most {MAX_EXPONENT}.", _span_of(right, spans))
            return ("exp", exponent) if base == "e" else ("^", base, exponent)
        case ast.BinOp(op=op, left=left, right=right) if type(op) in _BINARY:
            return _BINARY[type(op)], _tree(left, spans, depth), _tree(right, spans, depth + 1)
    raise FormulaError("This is not allowed in a formula.", _span_of(node, spans))


def _span_of(node: ast.expr, spans: Spans) -> tuple[int, int]:
    return spans[node.col_offset][0], spans[(node.end_col_offset or 0) - 1][1]


def _too_deep(span: tuple[int, int]) -> FormulaError:
    return FormulaError(f"This lies more than {MAX_DEPTH} levels deep.", span)
