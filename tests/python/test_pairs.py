"""The same pairs of features as in the browser, through the widget and links, against scikit-learn."""

import numpy as np
import pytest

import svm_playground as svm
from svm_playground.api import call
from svm_playground.schema.sharing.scene import read_scene
from tests.support.pairwise import ROWS, scene_for
from tests.support.reference import ACCURACY, Reference


@pytest.mark.parametrize("row", ROWS, ids=" ".join)
def test_python_solves_the_scene_that_the_page_does(row):
    scene = read_scene(scene_for(row))
    points = np.array(scene.points)
    expected = call(scene.route, scene.solve_fields() | {"predict": scene.points})["predictions"]
    data = svm.from_link(call("links", {"scene": scene.document()})["link"])
    playground = svm.Playground(*data, **data.fields)
    assert playground.result.decision_function(points) == pytest.approx(
        np.array(expected["decision"]), abs=1e-6
    )
    reference, result = Reference(scene_for(row), pair=None), playground.result
    assert result.status == "optimal"
    machines = [result] if "two" in row else result.machines
    assert [each.margin for each in machines] == pytest.approx(
        [each.margin for each in reference.machines], rel=ACCURACY
    )
    elsewhere = np.random.default_rng(0).uniform(-2, 2, (50, 2))
    assert result.decision_function(elsewhere).reshape(50, -1) == pytest.approx(
        reference.decision(elsewhere), abs=ACCURACY
    )
    again = svm.from_link(svm.to_link(playground.X, playground.y, **playground.fields))
    assert (again.y.tolist(), again.fields) == (data.y.tolist(), data.fields)
    assert playground._repr_svg_().startswith("<svg")
