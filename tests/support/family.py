"""Requests for the members of the SVM family beyond the C-SVM."""

import numpy as np

from tests.support.proof import assert_proved
from tests.support.solving import ask

MEMBERS = ("ε", "ν-regression", "ν", "squared hinge", "plane", "ball")


def drawn(member, points, rng):
    """A request on these points, with labels or targets that depend on them."""
    signal = np.sin(2 * points[:, 0]) + points[:, -1] + rng.normal(0, 0.3, len(points))
    cost, request = float(rng.choice([0.1, 1, 30])), {"points": points.tolist()}
    if member in ("plane", "ball"):
        return request | {"shape": member, "nu": float(rng.choice([0.05, 0.3, 0.5, 1]))}
    if member in ("ε", "ν-regression"):
        tube = {"epsilon": rng.choice([0, 0.1, 0.5])} if member == "ε" else {"nu": rng.choice([0.1, 0.5, 1])}
        return (
            request
            | {name: float(each) for name, each in tube.items()}
            | {"targets": signal.round(1).tolist(), "C": cost}
        )
    labels = np.where(signal > np.median(signal), 1, -1)
    labels[:2] = -1, 1
    margin = {"nu": 0.8} if member == "ν" else {"loss": "squared_hinge", "C": cost}
    return request | margin | {"labels": labels.tolist()}


def route_of(request):
    return "regress" if "targets" in request else "solve" if "labels" in request else "one-class"


def coefficients_of(reply):
    return reply["coefficients"] if "coefficients" in reply else reply["alphas"]


def proved_by(request):
    """The reply of the route that suits the request."""
    reply = ask(route_of(request), request)
    assert_proved(request, reply)
    return reply
