"""eˣ in any precision, −x·ln x, the logistic function, and sines and cosines, exact at right angles."""

from typing import Any

import scipy
from numpy import exp

from svm_playground.backends import Array

__all__ = ["cosdg", "entr", "exp", "expit", "sindg"]


def cosdg(x: Any) -> Any:
    return scipy.special.cosdg(x)


def entr(x: Array) -> Array:
    return scipy.special.entr(x)


def expit(x: Array) -> Array:
    return scipy.special.expit(x)


def sindg(x: Any) -> Any:
    return scipy.special.sindg(x)
