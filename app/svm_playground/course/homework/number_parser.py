"""Numbers as students type them, and how near to the truth they must be."""

import re
from math import floor, log10

from svm_playground.errors import InputError
from svm_playground.kernels.formulas.evaluation import constant
from svm_playground.kernels.formulas.parser import read_constant

FIGURES = 3
_LARGEST = 1e100
_GLYPHS = {"½": "(1/2)", "⅓": "(1/3)", "⅔": "(2/3)", "¼": "(1/4)", "¾": "(3/4)", "⁄": "/", "$": ""}


class UnreadableError(ValueError):
    pass


def read_number(given: float | str) -> float:
    """Such as 0.707, 0,707, -2/3, 1 1/2, sqrt(2)/2, √2/2 and \\frac{1}{\\sqrt{2}}."""
    if not isinstance(given, str):
        return given
    text = re.sub(r"(\d)([½⅓⅔¼¾])", r"\1 \2", given.strip()).translate(str.maketrans(_GLYPHS))
    if re.search(r"(?<![\d.])[1-9]\d{0,2},\d{3}(?!\d)", text):
        raise UnreadableError("This comma could mark decimals or thousands. Write decimals with a point.")
    if not text or re.search(r"[.,]\d*\(", text):
        raise UnreadableError(
            "Write a recurring decimal as a fraction." if text else "An entry is still empty."
        )
    text = re.sub(r"(?<=\d),(?=\d)", ".", text)
    text = re.sub(r"^([-−]?)(\d+) +\(?(\d+/\d+)\)?$", r"\1(\2 + \3)", text)
    text = re.sub(r"(?i)\\?sqrt\s*(?:\{([^{}]*)\}|([\d.]+))", r"sqrt(\1\2)", text)
    text = re.sub(r"\\[dt]?frac\s*\{([^{}]*)\}\s*\{([^{}]*)\}", r"((\1)/(\2))", text)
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


def rounding_of(number: float, figures: int = FIGURES) -> float:
    """How far the truth may lie from a number that was rounded to so many significant figures."""
    return 0.5001 * 10.0 ** (floor(log10(abs(number))) + 1 - figures) if number else 0.0
