"""The browser's backends, which have only numpy, beside the server's."""

import dataclasses
from decimal import Decimal, localcontext

import numpy as np
import pytest

from svm_playground.arrays import LONG_DOUBLE_EPSILON
from svm_playground.backends import json, lapack, programs, quadratic, spatial, special
from svm_playground.backends.box_program import Accuracy, BoxProgram
from svm_playground.backends.portable import json as portable_json
from svm_playground.backends.portable import lapack as portable_lapack
from svm_playground.backends.portable import programs as portable_programs
from svm_playground.backends.portable import quadratic as portable_quadratic
from svm_playground.backends.portable import spatial as portable_spatial
from svm_playground.backends.portable import special as portable_special

seeds = pytest.mark.parametrize("seed", range(12))
sizes = pytest.mark.parametrize("size", [1, 5, 32, 75])


def assert_close(ours, theirs):
    np.testing.assert_allclose(ours, theirs, rtol=1e-7, atol=1e-9)


def positive_definite(size):
    factor = np.random.default_rng(size).normal(size=(size, 2 * size))
    return factor @ factor.T


@sizes
@pytest.mark.parametrize("transposed", [False, True])
def test_only_the_upper_half_of_a_triangle_is_read(size, transposed):
    square, right = positive_definite(size), np.arange(1.0, size + 1)
    solutions = (
        each.solve_triangle(square, right, transposed=transposed) for each in (portable_lapack, lapack)
    )
    assert_close(*solutions)


@sizes
def test_factors_give_their_matrix_back(size):
    square, right = positive_definite(size), np.arange(1.0, size + 1)
    assert_close(square @ portable_lapack.cholesky_solver(square.copy())(right), right)
    shorter = portable_lapack.without_first_column(np.linalg.cholesky(square).T)
    assert_close(shorter.T @ shorter, square[1:, 1:])
    axes, triangle = portable_lapack.full_qr(square[:, : size // 2])
    assert_close(axes[:, : size // 2] @ triangle, square[:, : size // 2])
    with pytest.raises(ArithmeticError):
        portable_lapack.cholesky_solver(-square)


@seeds
def test_the_same_independent_columns_are_chosen(seed):
    rng = np.random.default_rng(seed)
    columns = rng.normal(size=(9, 1 + seed % 6)) @ rng.normal(size=(1 + seed % 6, 14))
    assert_close(*(each.independent_columns(columns, 1e-9) for each in (portable_lapack, lapack)))
    found = (each.independent_cholesky(columns.T @ columns, 1e-9) for each in (portable_lapack, lapack))
    for ours, theirs in zip(*found, strict=True):
        assert_close(ours, theirs)


@pytest.mark.parametrize(("count", "width"), [(5, 0), (40, 3), (130, 45)])
def test_bands_multiply_and_solve(count, width):
    rng = np.random.default_rng(count)
    band, vector = np.asfortranarray(rng.random((width + 1, count))), rng.normal(size=count)
    band[0] += 2 * width + 1
    product = portable_lapack.band_times(band, vector)
    assert_close(product, lapack.band_times(band, vector))
    assert_close(portable_lapack.band_solver(band)(product), vector)


@seeds
def test_hulls_and_neighbours_agree(seed):
    points = np.random.default_rng(seed).normal(size=(1 + 9 * seed, 2))
    points = [points, points.round(), points[:, :1] * [1, 0.1]][seed % 3]
    ours, theirs = (sorted(points[each.hull(points)].tolist()) for each in (portable_spatial, spatial))
    assert ours == theirs
    assert_close(
        *(each.nearest(points, points + 0.3, min(4, len(points)))[0] for each in (portable_spatial, spatial))
    )


def test_an_edge_that_is_upright_but_for_rounding_keeps_its_ends():
    points = np.array([[0.3, 0.5], [0.1 + 0.2, 0], [0.1 + 0.2, 1], [2, 0.5]])
    assert sorted(portable_spatial.hull(points)) == [1, 2, 3]


@seeds
def test_the_programs_reach_the_same_optimum(seed):
    rng = np.random.default_rng(seed)
    rows, target = rng.normal(size=(2 + seed, 20)).round(seed % 3), rng.normal(size=2 + seed)
    assert_close(*(rows @ each.non_negative_fit(rows, target) for each in (portable_programs, programs)))

    limits = {"A_ub": rows[1:], "b_ub": np.abs(target[1:]), "A_eq": rows[:1], "b_eq": [0.0], "bounds": (0, 1)}
    x, below, equal = portable_programs.linear_program(-np.ones(20), 60, **limits)
    assert_close(x.sum(), programs.linear_program(-np.ones(20), 60, **limits)[0].sum())
    reduced = -1 - below @ rows[1:] - equal @ rows[:1]
    assert below.max() < 1e-9
    assert_close(below @ limits["b_ub"] + np.minimum(reduced, 0).sum(), -x.sum())


def test_a_program_with_no_solution_gives_none():
    assert portable_programs.linear_program(np.ones(2), 60, A_eq=np.ones((1, 2)), b_eq=[-1.0]) is None


@pytest.mark.parametrize("totals", [[], [0.5], [0.5, 4.0]])
@pytest.mark.parametrize("rows", [1, 2])
def test_the_interior_point_methods_agree(totals, rows):
    square, signs = positive_definite(30) / 100, np.resize([1.0, -1.0], 30)
    program = BoxProgram(
        square.dot,
        lambda diagonal: lapack.cholesky_solver(square + np.diag(diagonal)),
        -signs,
        np.array([-signs, signs])[:rows],
        np.array([np.zeros(30), np.ones(30)])[:rows],
        np.array([np.ones(30), signs])[: len(totals)],
        np.array(totals),
    )
    found = (each.minimise(program, Accuracy(1e-12, 1e-10)) for each in (portable_quadratic, quadratic))
    for ours, theirs in zip(*found, strict=True):
        np.testing.assert_allclose(ours, theirs, atol=1e-6)


def test_the_special_functions_agree_at_their_edges():
    for name, values in {
        "entr": [-1, 0, 1e-300, 0.3, 1],
        "expit": [-800, -30, 0, 2, 800],
        "sindg": [-90, 0, 33, 90, 180, 270, 400],
        "cosdg": [-90, 0, 33, 90, 180, 270, 400],
    }.items():
        ours, theirs = (getattr(each, name)(np.array(values, float)) for each in (portable_special, special))
        np.testing.assert_allclose(ours, theirs, rtol=1e-14)


def test_exp_keeps_the_digits_of_extended_precision():
    def exactly(number):
        return Decimal(number.as_integer_ratio()[0]) / number.as_integer_ratio()[1]

    x = -np.arange(200, dtype=np.longdouble) / 199
    with localcontext(prec=50):
        errors = [
            exactly(b) / exactly(a).exp() - 1
            for a, b in zip(x, portable_special.exp(x, x.copy()), strict=True)
        ]
    # Here the table is itself rounded to 64 bits. In a browser it has 113.
    assert max(map(abs, errors)) < 10 * LONG_DOUBLE_EPSILON


def test_json_is_written_alike():
    pair = dataclasses.make_dataclass("Pair", ["first", "second"])
    content = {
        "numbers": [1e-7, 1e22, float("nan"), np.float64(0.1), np.intp(3), np.True_],
        "arrays": pair(np.eye(2, dtype=np.longdouble)[:, 0], np.arange(2)),
        "text": "γ",
    }
    assert portable_json.loads(portable_json.dumps(content)) == json.loads(json.dumps(content))
    with pytest.raises(ValueError, match="line 1"):
        portable_json.loads("NaN")
