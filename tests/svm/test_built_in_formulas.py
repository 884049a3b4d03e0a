"""The displayed formula of each built-in space must give the values of that space."""

import numpy as np
import pytest

from svm_playground.kernels.formulas.spelling import as_code
from svm_playground.kernels.polynomial import Feature, PolynomialSpace
from svm_playground.kernels.spaces import FEATURE_MAPS, KERNELS, SpaceChoice

X = np.random.default_rng(0).normal(size=(6, 2))
ODD_MAP = PolynomialSpace((Feature(((3, 1), (0, 10)), 0.5), Feature(((0, 0),))))


@pytest.mark.parametrize("name", KERNELS)
def test_a_kernels_formula_gives_its_gram_matrix(name):
    choice = SpaceChoice(kernel=name, gamma=0.3, degree=4, coef0=1.5)
    space = choice.build(X)
    gram = space.gram(X, X) if hasattr(space, "gram") else space.lift(X) @ space.lift(X).T
    variables = {"np": np, "dot": X @ X.T, "dist": np.linalg.norm(X[:, None] - X, axis=2)}
    assert eval(as_code(choice.kernel_tree), variables | choice.values_for(X)) == pytest.approx(
        gram.astype(float)
    )


@pytest.mark.parametrize("space", [*FEATURE_MAPS.values(), ODD_MAP], ids=lambda space: space.text)
def test_a_features_formula_gives_its_values(space):
    typed = SpaceChoice(features=tuple(feature.formula for feature in space.features))
    for code, values in zip(typed.feature_code, space.lift(X).T.astype(float), strict=True):
        assert values == pytest.approx(eval(code, {"np": np, "x1": X[:, 0], "x2": X[:, 1]}))


def test_the_menu_spells_each_kernel_as_textbooks_do():
    assert [kernel.text for kernel in KERNELS.values()] == ["x·z", "exp(−γ‖x − z‖²)", "(γ x·z + r)ᵈ"]
