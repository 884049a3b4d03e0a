"""A formula written out again: to read, to typeset, or to run. Nothing of the typed text gets into these."""

from typing import Any

from svm_playground.kernels.formulas.tree import EXTREMA, NORMS, Tree, coordinate_number

MathML = list[Any]
"""A tag, and then its text or its children"""

_BINDING = {"+": 1, "-": 1, "*": 2, "/": 2, "neg": 2, "^": 3}
_TIGHTEST = 4
_MOST_COORDINATES = 4
_SYMBOLS = {"gamma": "γ", "degree": "d", "coef0": "r", "pi": "π", "dot": "x·z", "dist": "‖x − z‖", "-": "−"}
_SYMBOLS |= {name: f"‖{point}‖" for name, point in NORMS.items()}
_NUMPY_NAMES = {"min": "minimum", "max": "maximum"}
_LOWERED, _RAISED = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉"), str.maketrans("0123456789d", "⁰¹²³⁴⁵⁶⁷⁸⁹ᵈ")


def _is_loose(tree: tuple[Any, ...], position: int) -> bool:
    """Whether this operand needs brackets."""
    operation, operand = tree[0], tree[position]
    if not isinstance(operand, tuple):
        return operand == "dot" and operation in ("^", "/", "sqrt")
    inner, outer = _BINDING.get(operand[0], _TIGHTEST), _BINDING.get(operation, _TIGHTEST)
    if position == 1 and operation not in ("^", "neg"):
        return inner < outer
    return inner <= outer or operand[0] == "neg"


def _number(value: float) -> str:
    return repr(value).removesuffix(".0")


def _needs_a_dot(left: Tree, right: Tree) -> bool:
    """Between factors that could not simply stand side by side."""
    return as_text(right)[0].isdecimal() or (isinstance(left, tuple) and left[0] == "/")


def _listed(tree: Tree, extremum: str) -> list[Tree]:
    """The operands of a `min` or a `max`, as many as were typed."""
    if isinstance(tree, tuple) and tree[0] == extremum:
        return [*_listed(tree[1], extremum), tree[2]]
    return [tree]


def as_code(tree: Tree) -> str:
    """For numpy."""
    if not isinstance(tree, tuple):
        return {"pi": "np.pi", "e": "np.e"}.get(tree, tree) if isinstance(tree, str) else repr(tree)
    if tree[0] not in _BINDING:
        return f"np.{_NUMPY_NAMES.get(tree[0], tree[0])}({', '.join(map(as_code, tree[1:]))})"
    operands = [
        f"({as_code(each)})" if _is_loose(tree, at) else as_code(each) for at, each in enumerate(tree[1:], 1)
    ]
    return f"-{operands[0]}" if tree[0] == "neg" else f" {tree[0].replace('^', '**')} ".join(operands)


def as_text(tree: Tree) -> str:
    if not isinstance(tree, tuple):
        return _SYMBOLS.get(tree, tree.translate(_LOWERED)) if isinstance(tree, str) else _number(tree)
    if tree[0] in EXTREMA:
        return f"{tree[0]}({', '.join(map(as_text, _listed(tree, tree[0])))})"
    operation, bare = str(tree[0]), [as_text(each) for each in tree[1:]]
    first, *rest = (f"({each})" if _is_loose(tree, at) else each for at, each in enumerate(bare, 1))
    if operation == "*":
        is_close = (
            rest[0][0] in "xz(" and first[-1] in "₀₁₂₃₄₅₆₇₈₉²³0123456789" and "√" not in first.split()[-1]
        )
        is_close = is_close or (first[-1] == "γ" and rest[0][0] == "‖")
        return ("·" if _needs_a_dot(tree[1], tree[2]) else "" if is_close else " ").join([first, *rest])
    if operation == "^" and (rest[0].isdecimal() or tree[2] == "degree"):
        return first + rest[0].translate(_RAISED)
    if rest:
        return {"+": " + ", "-": " − "}.get(operation, operation).join([first, *rest])
    if operation == "sqrt":
        return f"√({bare[0]})" if isinstance(tree[1], tuple) else f"√{first}"
    return {"neg": f"−{first}", "abs": f"|{bare[0]}|"}.get(operation, f"{operation}({bare[0]})")


def as_mathml(tree: Tree) -> MathML:
    if not isinstance(tree, tuple):
        return _leaf(tree)
    if tree[0] in EXTREMA:
        listed = [part for each in _listed(tree, tree[0]) for part in (["mo", ","], as_mathml(each))]
        return ["mrow", ["mi", tree[0]], _fenced(["mrow", *listed[1:]])]
    operation, bare = tree[0], [as_mathml(each) for each in tree[1:]]
    first, *rest = (_fenced(each) if _is_loose(tree, at) else each for at, each in enumerate(bare, 1))
    if operation in ("/", "^"):
        return ["mfrac", *bare] if operation == "/" else ["msup", first, bare[1]]
    if operation == "*":
        return ["mrow", first, ["mo", "·"] if _needs_a_dot(tree[1], tree[2]) else ["mtext", "\u2009"], *rest]
    if rest:
        return ["mrow", first, ["mo", _SYMBOLS.get(operation, operation)], *rest]
    if operation == "sqrt":
        return ["mrow", ["mtext", "√"], _fenced(bare[0]) if isinstance(tree[1], tuple) else first]
    if operation == "abs":
        return _fenced(bare[0], "||")
    return (
        ["mrow", ["mo", "−"], first] if operation == "neg" else ["mrow", ["mi", operation], _fenced(bare[0])]
    )


def _leaf(leaf: float | str) -> MathML:
    if isinstance(leaf, float):
        return ["mn", _number(leaf)]
    if leaf in ("dot", "dist"):
        pair = ["mrow", ["mi", "x"], ["mo", "·" if leaf == "dot" else "−"], ["mi", "z"]]
        return pair if leaf == "dot" else _fenced(pair, "‖‖")
    if leaf in NORMS:
        return _fenced(["mi", NORMS[leaf]], "‖‖")
    if coordinate_number(leaf):
        return ["msub", ["mi", leaf[0]], ["mn", leaf[1:]]]
    return ["mi", _SYMBOLS.get(leaf, leaf)]


def _fenced(inner: MathML, fences: str = "()") -> MathML:
    return ["mrow", ["mtext", fences[0]], inner, ["mtext", fences[1]]]


def as_position(point: Any, named: tuple[int, ...] = ()) -> str:
    """Of a wide point, only the coordinates with these numbers, or else its first few."""
    if len(point) <= _MOST_COORDINATES:
        return f"({', '.join(f'{each:.6g}' for each in point)})"
    if not (numbers := named[:_MOST_COORDINATES]):
        return f"({', '.join(f'{each:.6g}' for each in point[:_MOST_COORDINATES])}, …)"
    return f"({', '.join(f'{point[number - 1]:.6g} in feature {number}' for number in numbers)}, …)"
