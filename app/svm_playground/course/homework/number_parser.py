"""Numbers as students type them, and how near to the truth they must be."""

import re
import unicodedata
from decimal import Decimal
from math import floor, log10

from svm_playground.errors import InputError
from svm_playground.kernels.formulas.evaluation import constant
from svm_playground.kernels.formulas.parser import MAX_LENGTH, read_constant

FIGURES = 3
_LARGEST = 1e100
_CALCULATOR_ERROR = 5e-4
"""Relative. Working with four figures loses this much, and no three figures promise more."""
_CUT_OFF = 0.99
"""In units of the last figure, which may be cut off rather than rounded: 1.166 for 7/6"""
_GLYPHS = str.maketrans({"⁄": "/", "$": ""})
_VULGAR_FRACTION = re.compile("[¼-¾⅐-⅞]")
_TEX_SPACE = re.compile(r"\\[,;:! ]|~")
_TEX_ROOT = re.compile(r"(?i)\\?sqrt\s*(?:\{([^{}]*)\}|([\d.]+))")
_TEX_FRACTION = re.compile(r"\\[dt]?frac\s*(?:\{([^{}]*)\}|(\d))\s*(?:\{([^{}]*)\}|(\d))")
_MIXED_NUMBER = re.compile(
    r"(?<![\w.^/√])(\d+)(?: +(\d+)/(\d+)(?![\d.])| +\((\d+)/(\d+)\))"
    r"|(?<![\d.^/√])(?<!sqrt)(\d+)\s*\\[dt]?frac\s*(?:\{\s*(\d+)\s*\}|(\d))\s*(?:\{\s*(\d+)\s*\}|(\d))"
)


class UnreadableError(ValueError):
    pass


def read_number(given: float | str) -> float:
    """Such as 0.707, 0,707, -2/3, 1 1/2, sqrt(2)/2, √2/2 and \\frac{1}{\\sqrt{2}}."""
    if not isinstance(given, str):
        return given
    if len(given) > MAX_LENGTH:
        raise UnreadableError(f"This has more than {MAX_LENGTH} characters. Simplify it.")
    text = _VULGAR_FRACTION.sub(_as_tex, _TEX_SPACE.sub(" ", given)).translate(_GLYPHS).strip()
    if re.search(r"(?<![\d.])[1-9]\d{0,2},\d{3}(?!\d)", text):
        raise UnreadableError("This comma could mark decimals or thousands. Write decimals with a point.")
    if not text or re.search(r"[.,]\d*\(", text):
        raise UnreadableError(
            "Write a recurring decimal as a fraction." if text else "An entry is still empty."
        )
    text = re.sub(r"(?<=\d),(?=\d)", ".", text)
    text, before = _MIXED_NUMBER.sub(_as_sum, text), ""
    while text != before:  # From the innermost braces outwards.
        text, before = _TEX_FRACTION.sub(r"((\1\2)/(\3\4))", _TEX_ROOT.sub(r"sqrt(\1\2)", text)), text
    try:
        number = float(constant(read_constant(text)))
    except InputError as error:
        cause = error.extras["fault"].partition(" Use ")[0] if "brackets" in error.extras["fault"] else ""
        advice = "Write a number such as 0.707, -2/3 or sqrt(2)/2."
        raise UnreadableError(f"This cannot be read. {cause or advice}") from None
    if not abs(number) <= _LARGEST:
        raise UnreadableError(
            "This has no value, or is too large. Look for a division by 0, or the root of a negative number."
        )
    return number


def _as_tex(glyph: re.Match[str]) -> str:
    numerator, denominator = unicodedata.normalize("NFKC", glyph[0]).split("⁄")
    return rf"\frac{{{numerator}}}{{{denominator}}}"


def _as_sum(mixed: re.Match[str]) -> str:
    whole, numerator, denominator = filter(None, mixed.groups())
    if int(numerator) >= int(denominator):
        raise UnreadableError("This could be a sum or a product. Write it as one fraction.")
    return f"({whole} + {numerator}/{denominator})"


def half_unit(number: float, figures: int = FIGURES) -> float:
    """The most that rounding to so many significant figures changes a number."""
    return 0.5001 * 10.0 ** (floor(log10(abs(number))) + 1 - figures) if number else 0.0


def rounding_of(given: float, figures: int = FIGURES) -> float:
    """How far the truth may lie from a student's number. Figures beyond the third are held to as well."""
    _, digits, exponent = Decimal(f"{given:.12g}").normalize().as_tuple()
    if figures < FIGURES or len(digits) <= figures:
        return half_unit(given, figures)
    if (last_place := 10.0 ** int(exponent)) >= 1:
        return half_unit(given, len(digits))
    return min(half_unit(given), max(_CUT_OFF * last_place, _CALCULATOR_ERROR * abs(given)), 0.5)
