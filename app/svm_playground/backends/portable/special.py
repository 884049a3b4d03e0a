"""eˣ in any precision, −x·ln x, the logistic function, and sines and cosines, exact at right angles."""

from functools import cache

import numpy as np

from svm_playground.backends import Array

_TABLE_BITS = 14
_LN2 = np.longdouble("0.693147180559945309417232121458176568")
_MAX_EXPONENT = 10_000


def exp(x: Array, out: Array) -> Array:
    """Under WebAssembly, numpy's long double exp is only as accurate as float64: too coarse to certify.

    x is split into whole steps, whose powers are in a table, and a rest so small that float64 will do.
    """
    if x.dtype == np.float64:
        return np.asarray(np.exp(x, out=out))
    x, step = np.clip(x, -_MAX_EXPONENT, _MAX_EXPONENT), _LN2 / 2**_TABLE_BITS
    steps = np.rint(np.nan_to_num(x.astype(float)) / float(step)).astype(np.int32)
    powers = np.ldexp(_powers_of_two()[steps % 2**_TABLE_BITS], steps >> _TABLE_BITS)
    return np.asarray(np.add(powers, powers * np.expm1((x - steps * step).astype(float)), out=out))


@cache
def _powers_of_two() -> Array:
    """From 2⁰ up to 2¹, in equal steps."""
    powers, root = np.ones(1, np.longdouble), np.longdouble(2)
    for _ in range(_TABLE_BITS):
        root = np.sqrt(root)
        powers = np.column_stack([powers, powers * root]).ravel()
    return powers


def entr(x: Array) -> Array:
    return np.where(x < 0, -np.inf, -x * np.log(np.where(x > 0, x, 1)))


def expit(x: Array) -> Array:
    small = np.exp(-np.abs(x))
    return np.asarray(np.where(x < 0, small, 1) / (1 + small))


def sindg(degrees: Array) -> Array:
    half_turns = np.rint(np.divide(degrees, 180))
    return np.asarray((1 - 2 * (half_turns % 2)) * np.sin(np.radians(degrees - 180 * half_turns)))


def cosdg(degrees: Array) -> Array:
    return sindg(np.subtract(90, degrees))
