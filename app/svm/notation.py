"""A space's formula is written once, as people read it. Its other spellings come from here."""

import re
from collections.abc import Iterable

from app.svm.parameters import PARAMETERS

_NUMPY = {
    "‖x − z‖²": "((X[:, None] - X) ** 2).sum(axis=2)",
    "‖x − z‖": "np.linalg.norm(X[:, None] - X, axis=2)",
    "φ(x)·φ(z)": "(X @ X.T)",
    "x·z": "(X @ X.T)",
    "x₁": "x1",
    "x₂": "x2",
    "²": " ** 2",
    "^": " ** ",
    "+": " + ",
    "−": "-",
}
_TEX = {"x": "@x ", "₁": "_1", "₂": "_2", "²": "^2", "‖": r"\|", "·": r"\cdot ", "−": "-", "√": r"\text{√}"}
_TOKEN = "|".join([*map(re.escape, _NUMPY), r"√?(?:\{\w+\}|[\d.]+)", "[a-z]+", r"\S"])


def with_holes(formula: str, parameters: Iterable[str]) -> str:
    """Each parameter's symbol becomes its name in braces."""
    holes = {PARAMETERS[name].symbol: f"{{{name}}}" for name in parameters}
    return re.sub(r"[a-z]+|.", lambda word: holes.get(word[0], word[0]), formula.replace("ᵈ", "^d"))


def as_numpy(formula: str) -> str:
    """A kernel on the rows of X, or a feature of the columns x1 and x2. Holes stay as they are."""
    code = ""
    for token in re.findall(_TOKEN, formula):
        spelt = _NUMPY.get(token) or re.sub(r"^[a-z]+", r"np.\g<0>", token)
        spelt = re.sub("√(.*)", lambda root: f"np.sqrt({root[1]})" if root[1] else "np.sqrt", spelt)
        is_product = re.search(r"[\d)}]$", code) and re.match(r"[\w({]", spelt)
        code += f" * {spelt}" if is_product else spelt
    return code


def as_tex(formula: str) -> str:
    """The holes, and the point x, become @name."""

    def spelt(word: re.Match[str]) -> str:
        if hole := word[1]:
            return f"@{hole} "
        return (
            rf"\text{{{word[0]}}}" if word[2] else f"{{{word[0]}}}" if word[3] else _TEX.get(word[0], word[0])
        )

    return re.sub(r"\{(\w+)\}|([a-z]{2,})|([\d.]+)|.", spelt, formula.replace('"', ""))
