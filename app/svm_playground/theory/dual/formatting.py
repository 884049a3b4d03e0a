"""Numbers and sums as plain text, and that text as TeX."""

import re
from collections.abc import Iterable
from fractions import Fraction

Number = Fraction | float
"""A float is only close to the true value."""

_DIGITS = "0123456789-"
_LOWERED, _RAISED = "₀₁₂₃₄₅₆₇₈₉₋", "⁰¹²³⁴⁵⁶⁷⁸⁹⁻"
_LARGEST_PART = 10_000
"""A fraction with a larger numerator or denominator is written as a decimal"""
_COMMANDS = {
    **{"α": r"\alpha", "ξ": r"\xi", "μ": r"\mu", "φ": r"\varphi", "½": r"\frac{1}{2}", "‖": r"\|"},
    **{"≥": r"\ge", "≤": r"\le", "·": r"\cdot ", "×": r"\times ", "−": "-", "Σ": r"\sum ", "ᵢ": "_i"},
}


def simple_fraction(value: Number, tolerance: float = 1e-14) -> Number:
    """A simple fraction within this relative distance, or else the value as it is."""
    near = Fraction(value).limit_denominator(_LARGEST_PART)
    return near if abs(near - Fraction(value)) <= tolerance * abs(float(value)) else value


def indexed(letter: str, index: int) -> str:
    """Counting from 1."""
    return letter + str(index + 1).translate(str.maketrans(_DIGITS, _LOWERED))


class NumberFormatter:
    """Formats numbers, and records whether any had to be rounded."""

    def __init__(self) -> None:
        self.has_rounded = False

    def number(self, value: Number, *, is_given: bool = False) -> str:
        """What was given as 0.5 stays 0.5, while a result is 1/2."""
        text = f"{float(value) + 0.0:.{6 if is_given else 4}g}"
        is_exact = isinstance(value, Fraction) and Fraction(text) == value
        is_short = (
            isinstance(value, Fraction) and max(abs(value.numerator), value.denominator) < _LARGEST_PART
        )
        if is_short and not (is_given and is_exact):
            text = str(value)
        elif not is_exact:
            self.has_rounded, text = True, f"{float(value) + 0.0:.4g}"
        if "e" in text:
            mantissa, power = text.split("e")
            text = f"{mantissa}×10{str(int(power)).translate(str.maketrans(_DIGITS, _RAISED))}"
        return text.replace("-", "−")

    def vector(self, values: Iterable[Number], *, is_given: bool = False) -> str:
        return f"({', '.join(self.number(value, is_given=is_given) for value in values)})"

    def sum(self, terms: Iterable[tuple[Number, str]], *, is_given: bool = True) -> str:
        """Each term is a coefficient and what it multiplies, which may be nothing."""
        text = ""
        for coefficient, name in terms:
            if not coefficient:
                continue
            is_exact = name and abs(coefficient) == 1
            size = "1" if is_exact else self.number(max(coefficient, -coefficient), is_given=is_given)
            if name:
                size = "" if size == "1" else f"({size})" if "/" in size else size
            text += f" {'+' if coefficient > 0 else '−'} {size}{name}"
        return re.sub(r"^ (?:\+ |(−) )", r"\1", text) or "0"


def as_tex(maths: str) -> str:
    maths = re.sub(r"\((\d+)/(\d+)\)(?=[^\s,)])", r"\1/\2", maths)
    maths = re.sub(r"(\d+)/(\d+)", r"\\frac{\1}{\2}", maths)
    for mark, digits in (("_", _LOWERED), ("^", _RAISED)):
        maths = re.sub(f"[{digits}]+", mark + r"{\g<0>}", maths).translate(str.maketrans(digits, _DIGITS))
    return maths.translate(str.maketrans(_COMMANDS))
