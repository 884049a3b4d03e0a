"""A formula, as people read it, against the space that it names."""

import numpy as np
import pytest

from app.svm.notation import as_numpy
from app.svm.polynomial import Feature, PolynomialSpace
from app.svm.spaces import FEATURE_MAPS, KERNELS, SpaceChoice

X = np.random.default_rng(0).normal(size=(6, 2))
ODD_MAP = PolynomialSpace((Feature(((3, 1), (0, 10)), 0.5), Feature(((0, 0),))))


@pytest.mark.parametrize("name", KERNELS)
def test_a_kernels_formula_gives_its_gram_matrix(name):
    choice = SpaceChoice(kernel=name, gamma=0.3, degree=4, coef0=1.5)
    space = choice.build(X)
    gram = space.gram(X, X) if hasattr(space, "gram") else space.lift(X) @ space.lift(X).T
    assert eval(KERNELS[name].numpy.format(**choice.values_for(X))) == pytest.approx(gram.astype(float))


@pytest.mark.parametrize("space", [*FEATURE_MAPS.values(), ODD_MAP], ids=lambda space: space.formula)
def test_a_features_formula_gives_its_values(space):
    for feature, values in zip(space.features, space.lift(X).T.astype(float), strict=True):
        assert values == pytest.approx(
            eval(as_numpy(feature.formula), {"np": np, "x1": X[:, 0], "x2": X[:, 1]})
        )
