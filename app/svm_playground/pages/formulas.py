"""Every formula that the page typesets, in TeX, as lessons write theirs.

@name is a placeholder, which static/js/text/mathml.js fills.
~ is a wide space, and a line may wrap at \\allowbreak.
"""

import re
from collections.abc import Iterable
from functools import cache

from svm_playground.course.lessons.tex import mathml
from svm_playground.kernels.formulas.spelling import MathML, as_mathml
from svm_playground.kernels.formulas.tree import Tree
from svm_playground.kernels.spaces import FEATURE_MAPS, KERNELS, SpaceChoice
from svm_playground.parameters import PARAMETERS

_PLACEHOLDER = '<mrow data-hole="{}"></mrow>'
_PLACEHOLDER_NAMES = {"x": "x"} | {each.symbol: name for name, each in PARAMETERS.items() if each.symbol}
"""By symbol. The page fills in each parameter's value, and u for x once it is standardized."""

FORMULAS = {
    "point": r"@x _@index",
    "image": r"\varphi(@x _@index)",
    "bias": r"{} + b",
    "primal-hard": r"\text{min} ~ \tfrac12 \|w\|^2",
    "primal-C": r"\text{min} ~ \tfrac12 \|w\|^2 + C \sum_i @weight \xi_i, \allowbreak ~ C = @C",
    "primal-lambda": r"\text{min}~\tfrac{\lambda}{2} \|w\|^2 + \sum_i @weight \xi_i, "
    r"\allowbreak ~ \lambda = @lambda",
    "weight": r"c_i",
    "constraint-hard": r"y_i (w \cdot @left @bias) \ge 1",
    "constraint-soft": r"y_i (w \cdot @left @bias) \ge 1 - \xi_i, \allowbreak ~ \xi_i \ge 0",
    "gram": r"K(@x _i, @x _j)",
    "dual": r"\text{max} ~ \sum_i \alpha_i \allowbreak {} - \tfrac12 \sum_{i,j} @pair",
    "dual-lambda": r"\text{max} ~ \lambda (\sum_i \alpha_i \allowbreak {} - \tfrac12 \sum_{i,j} @pair)",
    "pair": r"\alpha_i \alpha_j y_i y_j @product",
    "limits-hard": r"\alpha_i \ge 0",
    "limits-C": r"0 \le \alpha_i \le C = @C",
    "limits-lambda": r"0 \le \alpha_i \le \tfrac{1}{\lambda} = @C",
    "weighted-limits-C": r"0 \le \alpha_i \le c_i C = c_i \cdot @C",
    "weighted-limits-lambda": r"0 \le \alpha_i \le \tfrac{c_i}{\lambda} = c_i \cdot @C",
    "balanced": r"@limits, \allowbreak ~ \sum_i \alpha_i y_i = 0",
    "scaling": r"u_@axis = (x_@axis @shift) / @scale",
    "scalings": r"u_j = (x_j - \text{mean}_j) / \text{deviation}_j",
    "inner": r"w \cdot @x",
    "power": r"@x _@index ^@power",
    "term": r"@term",
    "plus": r"{} + @term",
    "minus": r"{} - @term",
    "expansion": r"\sum_i \alpha_i y_i K(@x _i, @x)",
    "is-zero": r"@term = 0",
    "weights": r"w = (@w), ~ \allowbreak b = @b",
    "entry": r"w_@index = @value, ~",
    "and-so-on": r"\text{…}, ~",
    "bias-value": r"b = @b",
    "implicit-weights": r"w = \sum_i \alpha_i y_i \varphi(x_i), ~ \allowbreak b = @b",
    "margin": r"\text{margin} = 1 / \|w\| = @margin",
    "witness": r"\| \sum_i \mu_i y_i \varphi(x_i) \| = @distance",
    "objectives": r"\text{primal} = @primal, ~ \allowbreak \text{dual} = @dual",
    "checks": r"\text{relative gap} = @gap, ~ \allowbreak \text{KKT violation} = @kkt",
    "typed-kernel": r"K(x, z) = @formula",
    "typed-feature": r"\varphi_@index(x) = @formula",
    "feature": r"\varphi_@index",
    "not-convex": r"\sum_{i,j} v_i v_j K(x_i, x_j) < 0",
    "power-of-ten": r"10^@exponent",
    "times": r"@left \cdot @right",
}


@cache
def typeset_formulas() -> dict[str, str]:
    """As MathML, with the definition of each space among them."""
    formulas = {name: _typeset(tex) for name, tex in FORMULAS.items()}
    for name, kernel in KERNELS.items():
        formulas[f"kernel-{name}"] = _definition("K(@x, z) = @formula", [kernel.tree])
    for name in FEATURE_MAPS:
        trees = SpaceChoice(feature_map=name).feature_trees
        formulas[f"map-{name}"] = _definition(
            rf"\varphi(@x) = ({', '.join(['@formula'] * len(trees))})", trees
        )
    return formulas


def _definition(tex: str, trees: Iterable[Tree]) -> str:
    """With these trees in the placeholders named `formula`, in order."""
    markups = (_with_narrow_dots(_markup(as_mathml(tree))) for tree in trees)
    return re.sub(_PLACEHOLDER.format("formula"), lambda _: next(markups), _typeset(tex))


def _markup(element: MathML | str) -> str:
    if isinstance(element, str):
        return element.strip()
    tag, *children = element
    if tag == "mi" and children[0] in _PLACEHOLDER_NAMES:
        return _PLACEHOLDER.format(_PLACEHOLDER_NAMES[children[0]])
    return f"<{tag}>{''.join(map(_markup, children))}</{tag}>"


def _typeset(tex: str) -> str:
    return "".join(map(_piece, tex.split(r"\allowbreak")))


def _piece(tex: str) -> str:
    markup = mathml(re.sub(r"@\w+", r"{\\text{\g<0>}}", tex).replace("~", r"\hspace{0.6em}"))
    return _with_narrow_dots(re.sub(r"<mtext>@(\w+)</mtext>", _PLACEHOLDER.format(r"\1"), markup))


def _with_narrow_dots(markup: str) -> str:
    """The controls' column is narrow."""
    return re.sub("<mo[^>]*>[·⋅]", '<mo lspace="0.12em" rspace="0.12em">·', markup)
