"""Scripted pen strokes, through the page's own conversion to pixels, are read by the real models."""

import numpy as np
import pytest

from svm_playground.schema.sharing.links import read_link
from tests.support.handwriting import pixels_of, scripted_digits
from tests.support.solving import ask


@pytest.mark.parametrize(
    ("link", "least"),
    [
        ("dataset=digits38", 1),
        ("dataset=digits38&kernel=rbf", 1),
        ("dataset=digits", 0.9),
        ("dataset=digits&kernel=rbf", 0.9),
    ],
)
def test_scripted_digits_are_read_rightly(link, least):
    scene = read_link(link, {})
    names = [scene.names.negative, scene.names.positive, *(scene.names.others or [])]
    written = [each for each in scripted_digits() if str(each["digit"]) in names]
    rows = pixels_of([each["strokes"] for each in written], scene)
    labels = ask(scene.route, scene.solve_fields() | {"predict": rows})["predictions"]["labels"]
    is_right = [
        names[max(label, 0)] == str(each["digit"]) for label, each in zip(labels, written, strict=True)
    ]
    assert len(is_right) == 18 * len(names)
    assert np.mean(is_right) >= least
