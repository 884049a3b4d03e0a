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
    "primal-C": r"\text{min} ~ \tfrac12 \|w\|^2 + C \sum_i @weight @slack, \allowbreak ~ C = @C",
    "primal-lambda": r"\text{min}~\tfrac{\lambda}{2} \|w\|^2 + \sum_i @weight @slack, "
    r"\allowbreak ~ \lambda = @lambda",
    "primal-nu": r"\text{min} ~ \tfrac12 \|w\|^2 - \nu \rho + \tfrac1m \sum_i @weight \xi_i, "
    r"\allowbreak ~ \nu = @nu",
    "primal-nu-tube": r"\text{min} ~ \tfrac12 \|w\|^2 + C (\nu m \varepsilon + \sum_i @weight \xi_i), "
    r"\allowbreak ~ C = @C, \allowbreak ~ \nu = @nu",
    "primal-plane": r"\text{min} ~ \tfrac12 \|w\|^2 - \rho + \tfrac{1}{\nu m} \sum_i @weight \xi_i, "
    r"\allowbreak ~ \nu = @nu",
    "primal-ball": r"\text{min} ~ r^2 + \tfrac{1}{\nu m} \sum_i @weight \xi_i, \allowbreak ~ \nu = @nu",
    "slack": r"\xi_i",
    "squared-slack": r"\xi_i^2",
    "weight": r"c_i",
    "constraint-hard": r"y_i (w \cdot @left @bias) \ge 1",
    "constraint-soft": r"y_i (w \cdot @left @bias) \ge 1 - \xi_i, \allowbreak ~ \xi_i \ge 0",
    "constraint-nu": r"y_i (w \cdot @left @bias) \ge \rho - \xi_i, \allowbreak ~ \xi_i \ge 0, ~ \rho \ge 0",
    "constraint-tube": r"|y_i - (w \cdot @left @bias)| \le \varepsilon + \xi_i, \allowbreak ~ \xi_i \ge 0, "
    r"\allowbreak ~ \varepsilon @width",
    "is-given": r"{} = @epsilon",
    "is-found": r"{} \ge 0",
    "constraint-plane": r"w \cdot @left \ge \rho - \xi_i, \allowbreak ~ \xi_i \ge 0",
    "constraint-ball": r"\|@left - a\|^2 \le r^2 + \xi_i, \allowbreak ~ \xi_i \ge 0",
    "gram": r"K(@x _i, @x _@index)",
    "dual": r"\text{max} ~ \sum_i \alpha_i \allowbreak {} - \tfrac12 \sum_{i,j} @pair",
    "dual-lambda": r"\text{max} ~ \lambda (\sum_i \alpha_i \allowbreak {} - \tfrac12 \sum_{i,j} @pair)",
    "dual-squared": r"\text{max} ~ \sum_i (\alpha_i - \tfrac{\alpha_i^2}{4 @weight C}) "
    r"\allowbreak {} - \tfrac12 \sum_{i,j} @pair",
    "dual-squared-lambda": r"\text{max} ~ \lambda (\sum_i (\alpha_i - \tfrac{\alpha_i^2}{4 @weight C}) "
    r"\allowbreak {} - \tfrac12 \sum_{i,j} @pair)",
    "dual-quadratic": r"\text{max} ~ {-\tfrac12} \sum_{i,j} @pair",
    "dual-tube": r"\text{max} ~ \sum_i (y_i \beta_i - \varepsilon |\beta_i|) "
    r"\allowbreak {} - \tfrac12 \sum_{i,j} @pair",
    "dual-nu-tube": r"\text{max} ~ \sum_i y_i \beta_i \allowbreak {} - \tfrac12 \sum_{i,j} @pair",
    "dual-ball": r"\text{max} ~ \sum_i \alpha_i @own \allowbreak {} - \sum_{i,j} @pair",
    "pair-classify": r"\alpha_i \alpha_j y_i y_j @product",
    "pair-regress": r"\beta_i \beta_j @product",
    "pair-outliers": r"\alpha_i \alpha_j @product",
    "limits-hard": r"\alpha_i \ge 0",
    "limits-C": r"0 \le \alpha_i \le C = @C",
    "limits-lambda": r"0 \le \alpha_i \le \tfrac{1}{\lambda} = @C",
    "weighted-limits-C": r"0 \le \alpha_i \le c_i C = c_i \cdot @C",
    "weighted-limits-lambda": r"0 \le \alpha_i \le \tfrac{c_i}{\lambda} = c_i \cdot @C",
    "limits-nu": r"0 \le \alpha_i \le @share / m, \allowbreak ~ \sum_i \alpha_i \ge \nu",
    "limits-tube": r"|\beta_i| \le @weight C",
    "limits-nu-tube": r"|\beta_i| \le @weight C, \allowbreak ~ \sum_i |\beta_i| \le C \nu m",
    "limits-outliers": r"0 \le \alpha_i \le \tfrac{@share}{\nu m}, \allowbreak ~ \sum_i \alpha_i = 1",
    "balance-classify": r"\sum_i \alpha_i y_i = 0",
    "balance-regress": r"\sum_i \beta_i = 0",
    "comma": r", ~",
    "target-scaling": r"y = (\text{target} @shift) / @scale",
    "scaling": r"u_@axis = (x_@axis @shift) / @scale",
    "scalings": r"u_j = (x_j - \text{mean}_j) / \text{deviation}_j",
    "inner": r"w \cdot @x",
    "power": r"@x _@index ^@power",
    "term": r"@term",
    "plus": r"{} + @term",
    "minus": r"{} - @term",
    "expansion": r"\sum_i \alpha_i y_i K(@x _i, @x)",
    "is-zero": r"@term = 0",
    "weights": r"@vector = (@w), ~ \allowbreak @scalar = @b",
    "entry": r"@vector _@index = @value, ~",
    "and-so-on": r"\text{…}, ~",
    "bias-value": r"@scalar = @b",
    "implicit-weights": r"@vector = \sum_i @coefficient \varphi(x_i), ~ \allowbreak @scalar = @b",
    "coefficient-classify": r"\alpha_i y_i",
    "coefficient-regress": r"\beta_i",
    "coefficient-outliers": r"\alpha_i",
    "function-tube": r"f(x) = w \cdot @input @bias, ~ \allowbreak \varepsilon = @epsilon",
    "function-plane": r"f(x) = w \cdot @input - \rho",
    "function-ball": r"f(x) = r^2 - \|@input - a\|^2",
    "input-image": r"\varphi(@x)",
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
