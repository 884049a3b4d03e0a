"""−x·ln x, the logistic function, and sines and cosines that are exact at right angles."""

from scipy.special import cosdg, entr, expit, sindg

__all__ = ["cosdg", "entr", "expit", "sindg"]
