"""eˣ in any precision, −x·ln x, the logistic function, and sines and cosines, exact at right angles."""

from numpy import exp
from scipy.special import cosdg, entr, expit, sindg

__all__ = ["cosdg", "entr", "exp", "expit", "sindg"]
