"""Platt's probabilities: a sigmoid of each machine's f, and from those one probability for each class."""

from dataclasses import dataclass

import numpy as np

from svm_playground.arrays import Floats
from svm_playground.backends.special import expit
from svm_playground.models.machines import Strategy, pairs_of

_MOST_STEPS, _MOST_HALVINGS = 100, 40
_CONVERGED = 1e-20
"""For the fall in the mean loss that Newton's step promises."""
_NEAR = 1e-10
"""With a smaller fall, the whole step is safe, and rounding would decide a comparison of losses."""
_RIDGE = 1e-12
_NO_SPREAD = 1e-9
"""Relative to the size of f. Scores that vary less are all equal."""
_LEAST_PAIRWISE = 1e-7
"""libsvm's floor, which keeps the coupling's equations regular."""
_POINTS_AT_ONCE = 4096


@dataclass(frozen=True)
class Sigmoids:
    """1 / (1 + exp(A·f + B)) is the probability of a machine's positive side. A is never positive."""

    slopes: Floats
    """A, for each machine"""
    offsets: Floats
    """B"""
    class_count: int
    strategy: Strategy

    def probabilities(self, decisions: Floats) -> Floats:
        """From f as (machines, points) to (points, classes)."""
        # Against the rest, two classes have two machines. The second is the usual one.
        with np.errstate(over="ignore"):
            logits = -(self.slopes[:, None] * decisions[-len(self.slopes) :] + self.offsets[:, None]).T
        if self.class_count == 2:
            return expit(np.hstack([-logits, logits]))
        if self.strategy == "ovr":
            logs = -np.logaddexp(0, -np.maximum(logits, -np.finfo(float).max))
            odds = np.exp(logs - logs.max(axis=1, keepdims=True))
            shares: Floats = np.ascontiguousarray(odds / odds.sum(axis=1, keepdims=True))
            return shares
        pairwise = expit(logits).clip(_LEAST_PAIRWISE, 1 - _LEAST_PAIRWISE)
        starts = range(0, max(len(pairwise), 1), _POINTS_AT_ONCE)
        return np.concatenate(
            [coupled(pairwise[at : at + _POINTS_AT_ONCE], self.class_count) for at in starts]
        )


def fit_sigmoids(decisions: Floats, signs: Floats) -> tuple[Floats, Floats]:
    """A and B of greatest likelihood, with Platt's softened targets, for each row of held-out f.

    A sign of 0 leaves a point out. Where f does not rise with the class, A is 0.
    """
    counts = np.abs(signs).sum(axis=1, keepdims=True)
    shares, positives = np.abs(signs) / counts, (signs > 0).sum(axis=1, keepdims=True)
    targets = np.where(signs > 0, (positives + 1) / (positives + 2), 1 / (counts - positives + 2))
    sizes = np.abs(decisions * signs).max(axis=1, keepdims=True)
    unit = decisions * np.abs(signs) / np.where(sizes > 0, sizes, 1)
    means = np.vecdot(shares, unit)[:, None]
    spreads = np.sqrt(np.vecdot(shares, (unit - means) ** 2))[:, None]
    # The loss is convex, so its best slope has the sign of this covariance.
    rises = (spreads > _NO_SPREAD) & (np.vecdot(shares * targets, unit - means)[:, None] > 0)
    scales = rises / np.where(rises, spreads, 1)
    slopes, offsets = _logistic_fit((unit - means) * scales, targets, shares) * [
        scales[:, 0],
        np.ones(len(signs)),
    ]
    return -slopes / np.where(sizes > 0, sizes, 1)[:, 0] + 0.0, slopes * means[:, 0] - offsets


def _logistic_fit(scores: Floats, targets: Floats, shares: Floats) -> Floats:
    """The slope and the offset of each row's logit, by Newton's method with halving."""

    def losses(at: Floats) -> Floats:
        logits = at[0, :, None] * scores + at[1, :, None]
        found: Floats = np.vecdot(shares, np.logaddexp(0, logits) - targets * logits)
        return found

    base = np.vecdot(shares, targets)
    line = np.array([np.zeros(len(scores)), np.log(base / (1 - base))])
    loss = losses(line)
    for _ in range(_MOST_STEPS):
        fitted = expit(line[0, :, None] * scores + line[1, :, None])
        errors, curvatures = shares * (fitted - targets), shares * fitted * (1 - fitted)
        gradient, weighted = np.array([np.vecdot(errors, scores), errors.sum(axis=1)]), curvatures * scores
        first, mixed, second = (
            np.vecdot(weighted, scores) + _RIDGE,
            weighted.sum(axis=1),
            curvatures.sum(axis=1),
        )
        step = np.array(
            [second * gradient[0] - mixed * gradient[1], first * gradient[1] - mixed * gradient[0]]
        )
        step /= first * second - mixed**2
        if (fall := (step * gradient).sum(axis=0)).max() <= _CONVERGED:
            break
        for _ in range(_MOST_HALVINGS):
            if not (is_worse := ((lower := losses(line - step)) > loss) & (fall > _NEAR)).any():
                break
            step[:, is_worse] /= 2
        line, loss = line - step, lower
    return line


def coupled(pairwise: Floats, count: int) -> Floats:
    """Wu, Lin and Weng's second method: the p that sums to 1 and minimises Σ (rⱼᵢpᵢ − rᵢⱼpⱼ)².

    `pairwise` is (points, pairs), with the probability of each pair's second class.
    """
    firsts, seconds = np.array(pairs_of(count, "ovo")).T
    own = np.arange(count)
    system = np.ones((len(pairwise), count + 1, count + 1))
    system[:, count, count] = 0
    system[:, firsts, seconds] = system[:, seconds, firsts] = -pairwise * (1 - pairwise)
    system[:, own, own] = pairwise**2 @ (firsts[:, None] == own) + (1 - pairwise) ** 2 @ (
        seconds[:, None] == own
    )
    shares = np.maximum(np.linalg.solve(system, np.eye(count + 1)[count])[:, :count], 0)
    probabilities: Floats = shares / shares.sum(axis=1, keepdims=True)
    return probabilities
