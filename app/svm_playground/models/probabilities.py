"""Platt's probabilities: a sigmoid of each machine's f, and from those one probability for each class."""

from dataclasses import dataclass

import numpy as np

from svm_playground.arrays import Floats
from svm_playground.backends.special import expit
from svm_playground.models.machines import Strategy, pairs_of

_MOST_STEPS, _MOST_HALVINGS = 200, 60
_CONVERGED = 1e-20
"""For the share of the loss by which Newton's step promises to lower it."""
_NEAR = 1e-10
"""With a smaller fall, the whole step is safe, and rounding would decide a comparison of losses."""
_RIDGE = 1e-12
_NO_SPREAD = 1e-9
"""Relative to the size of f. Scores that vary less are all equal."""
_LEAST_SIZE = 1e-250
"""A smaller f counts as 0, since its slope would overflow."""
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


def fit_sigmoids(decisions: Floats, weights: Floats) -> tuple[Floats, Floats]:
    """A and B of greatest likelihood, with Platt's softened targets, for each row of held-out f.

    A weight has the sign of its point's side, and counts as that many points. Where f does not rise
    with the class, A is 0.
    """
    positive, negative, is_used = np.maximum(weights, 0), np.maximum(-weights, 0), weights != 0
    # What the softening moves to the other side. With large weights, 1 − target would round to 0.
    down, up = (side / (side.sum(axis=1, keepdims=True) + 2) for side in (positive, negative))
    sides = np.array([positive - down + up, negative - up + down])
    sizes = np.abs(decisions * is_used).max(axis=1)
    sizes[sizes < _LEAST_SIZE] = 1
    unit, shares = decisions * is_used / sizes[:, None], is_used / is_used.sum(axis=1, keepdims=True)
    means = np.vecdot(shares, unit)
    centred = unit - means[:, None]
    spreads, centres = np.sqrt(np.vecdot(shares, centred**2)), np.vecdot(sides, centred) / sides.sum(axis=2)
    # The loss is convex, so its best slope is positive just if the positive side lies higher on average.
    rises = (spreads > _NO_SPREAD) & (centres[0] > centres[1])
    scales = rises / np.where(rises, spreads, 1)
    slopes, offsets = _logistic_fit(centred * scales[:, None], *sides)
    slopes = np.maximum(slopes, 0) * scales
    return -slopes / sizes + 0.0, slopes * means - offsets


def _logistic_fit(scores: Floats, positive: Floats, negative: Floats) -> Floats:
    """The slope and the offset of each row's logit, by Newton's method with halving.

    Each point has a weight on either side.
    """
    weights = positive + negative

    def measured(at: Floats) -> tuple[Floats, Floats, Floats]:
        """The loss, and its first two derivatives by each logit. No digits cancel, whatever the weights."""
        logits = at[0, :, None] * scores + at[1, :, None]
        odds, against = np.exp(-np.abs(logits)), np.where(logits > 0, negative, -positive)
        doubts = weights * odds / (1 + odds)
        loss = np.vecdot(weights, np.log1p(odds)) + np.vecdot(against, logits)
        return loss, against - np.where(logits > 0, doubts, -doubts), doubts / (1 + odds)

    line = np.array([np.zeros(len(scores)), np.log(positive.sum(axis=1) / negative.sum(axis=1))])
    loss, errors, curvatures = measured(line)
    for _ in range(_MOST_STEPS):
        # About this centre, the slope's step and the offset's do not depend on each other.
        total = curvatures.sum(axis=1) + _RIDGE * loss
        centre = np.vecdot(curvatures, scores) / total
        centred = scores - centre[:, None]
        gradient = np.array([np.vecdot(errors, centred), errors.sum(axis=1)])
        step = gradient / [np.vecdot(curvatures, centred**2) + _RIDGE * loss, total]
        if (fall := (step * gradient).sum(axis=0) / loss).max() <= _CONVERGED:
            break
        step[1] -= centre * step[0]
        for _ in range(_MOST_HALVINGS):
            lower, errors, curvatures = measured(line - step)
            if not (is_worse := (lower > loss) & (fall > _NEAR)).any():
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
