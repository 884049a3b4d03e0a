"""Each route's examples, with points at the ends of float64's range."""

from contextlib import suppress

import numpy as np
import pytest

from svm_playground import InputError
from svm_playground.api import Host, call
from svm_playground.api.table import OPERATIONS

BODIES = {
    f"{route} {name}": (route.replace("{form}", "svg"), example["value"])
    for route, operation in OPERATIONS.items()
    for name, example in operation.examples.items()
    if "points" in example["value"]
}


@pytest.mark.parametrize(("route", "body"), BODIES.values(), ids=BODIES)
def test_they_get_an_answer_or_a_refusal_and_never_another_error(route, body):
    points, answers = np.array(body["points"], float), 0
    with_one_far = np.vstack([np.full(points.shape[1], 1e60), points[1:]])
    for moved in (points, points * 1e90, points * 1e-160, with_one_far):
        for space in ({}, {"kernel": "poly"}):
            with suppress(InputError):
                answers += bool(call(route, body | space | {"points": moved.tolist()}, Host(seconds=0.5)))
    assert answers


@pytest.mark.parametrize("points", [[[1e90, 0], [0, 1e90]], [[1e60, 0], [0, 1e60], [1, 1]]])
def test_a_kernel_that_is_all_rounding_still_gives_each_cell_a_status(points):
    cells = call("compare", {"points": points, "labels": [-1, 1, 1][: len(points)]})["cells"]
    assert {cell["status"] for cell in cells} <= {"optimal", "inexact", "refused"}
    assert len(cells) == 9
