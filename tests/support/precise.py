"""Typed formulas to 500 digits, and the verdicts that follow from them. It shares no code with the app."""

import re
from itertools import combinations

import mpmath
import numpy as np

mp = mpmath.mp.clone()
mp.dps = 500
_ZERO = mp.mpf("1e-220")
"""Far below any value that the tests' formulas take, and above even the root of a rounding error."""
_NAMES = {name: getattr(mp, name) for name in ("exp", "log", "sqrt", "sin", "cos", "tanh", "pi", "e", "mpf")}


def number(value):
    numerator, denominator = value.as_integer_ratio()
    return mp.mpf(numerator) / denominator


def value(text, x, z=(0, 0)):
    """Only for the tests' own formulas, which are Python but for ^. A typed 0.1 is a tenth."""
    code = re.sub(r"(?<![a-z])\d[\d.]*(e[-+]?\d+)?", r"mpf('\g<0>')", text).replace("^", "**")
    x1, x2, z1, z2 = map(mp.mpf, (*x, *z))
    names = {"x1": x1, "x2": x2, "z1": z1, "z2": z2, "dot": x1 * z1 + x2 * z2}
    names |= {"x": (x1, x2), "z": (z1, z2), "norm": mp.norm}
    return eval(code, _NAMES | names | {"dist": mp.hypot(x1 - z1, x2 - z2)}) + mp.zero


def gram(scene):
    points = scene["points"]
    return np.array([[value(scene["kernel_formula"], x, z) for z in points] for x in points])


def features(scene):
    """A row for each point, whose linear functions are the possible f. A bias adds a column of ones."""
    if "features" in scene:
        rows = np.array([[value(text, x) for text in scene["features"]] for x in scene["points"]])
    else:
        rows = gram(scene)
        rows = rows - rows[:, :1] * scene["bias"]
    return np.column_stack([rows, *[[mp.one] * len(rows)] * scene["bias"]])


def without_span(vector, columns):
    """What is left of the vector after least squares."""
    basis = []
    for column in [*columns, vector]:
        for unit in basis:
            column = column - unit * (unit @ column)
        if (length := mp.sqrt(column @ column)) > _ZERO:
            basis.append(column / length)
    return column


def circuits(rows):
    """Each minimal set of dependent rows, with the signs of the coefficients that make them cancel."""
    found = {}
    for size in range(1, len(rows) + 1):
        for members in combinations(range(len(rows)), size):
            if not any(set(each) <= set(members) for each in found):
                first = np.array([mp.one] + [mp.zero] * (size - 1))
                left = without_span(first, rows[list(members)].T)
                if left @ left > _ZERO:
                    found[members] = [1 if each > 0 else -1 for each in left]
    return found


def in_witnesses(found, labels):
    """The points that take part in some witness. With none, the classes are separable (Farkas).

    With all, the logistic loss has a minimum (Stiemke).
    """
    return {
        index
        for members, signs in found.items()
        if len({sign * labels[each] for each, sign in zip(members, signs, strict=True)}) == 1
        for index in members
    }
