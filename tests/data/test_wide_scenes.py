"""Scenes and links with other than two features, and those that name a real set."""

import subprocess
import sys

import pytest

from svm_playground.errors import InputError
from svm_playground.schema.sharing.links import read_link, write_link
from svm_playground.schema.sharing.scene import read_scene
from tests.support.solving import ask

WIDE = {"points": [[1, 2, 3], [4, 5, 6]], "labels": [-1, 1]}


@pytest.mark.parametrize(
    ("query", "version", "start"),
    [
        ("dataset=moons", 1, "s=1."),
        ("dataset=iris", 1, "s=2."),
        ("dataset=moons&projection=margin", 2, "s=2."),
        ("dataset=moons&panel=weights", 2, "s=2."),
        ("dataset=needles&noisy_features=0", 2, "s=2."),
        ("dataset=needles&noisy_features=900", 2, "s=2."),
        ("dataset=digits&C=3", 2, "s=2."),
    ],
)
def test_an_untouched_set_has_a_short_link_of_the_lowest_version(query, version, start):
    document = (scene := read_link(query, {})).document()
    link = write_link(scene, {})
    assert (document["version"], link[:4], len(link) < 400) == (version, start, True)
    assert read_link(link, {}).document() == document


def test_a_changed_real_set_keeps_its_changes_and_its_name():
    document = read_link("dataset=wine", {}).document()
    renamed = document | {"names": document["names"] | {"positive": "red"}}
    moved = document | {"points": [(0.0,) * 13, *document["points"][1:]]}
    for changed in (renamed, moved):
        assert read_link(write_link(read_scene(changed), {}), {}).document() == changed


@pytest.mark.parametrize(
    ("fields", "fault"),
    [
        ({"names": {"features": ["a", "b"]}}, "but 2 in names.features"),
        ({"names": {"image": [2, 2]}}, "names.image of 3 pixels"),
        ({"test": {"points": [[1, 2]], "labels": [1]}}, "but 2 in test.points"),
        ({"projection": {"method": "slice", "features": [0, 3]}}, "from 0 to 2"),
        ({"projection": {"method": "slice", "through": [0]}}, "but 1 in projection.through"),
        ({"recipe": {"name": "needles", "size": 500, "noisy_features": 4000}}, "1,000,000 numbers"),
    ],
)
def test_fields_that_do_not_fit_the_features_are_refused(fields, fault):
    with pytest.raises(InputError, match=fault):
        read_scene(WIDE | fields)


_FILES_READ_AT_START = """
import sys
sys.addaudithook(lambda event, args: event == "open" and str(args[0]).endswith(".csv") and print(args[0]))
from svm_playground.pages.notebook import widget_page
widget_page()
"""


@pytest.mark.slow
def test_making_the_page_and_its_lessons_reads_no_large_set():
    done = subprocess.run(
        [sys.executable, "-c", _FILES_READ_AT_START], capture_output=True, text=True, check=True
    )
    assert {line.replace("\\", "/").rpartition("/")[2] for line in done.stdout.splitlines()} == {
        "iris.csv",
        "penguins.csv",
    }


def test_two_features_are_fitted_in_their_own_order_whatever_the_slice_names():
    scene = {"points": [[0, 100], [1, 200]], "labels": [-1, 1]}
    swapped = scene | {"projection": {"method": "slice", "features": [1, 0]}}
    assert ask("scenes/open", {"scene": swapped})["view"] == ask("scenes/open", {"scene": scene})["view"]


@pytest.mark.parametrize("names", [{"features": ["a", "b"]}, {"image": [1, 2]}, {"target": "y"}], ids=str)
def test_names_that_version_1_lacks_need_version_2_even_with_two_features(names):
    scene = {"points": [[1, 2], [3, 4]], "labels": [-1, 1], "names": names}
    assert read_scene(scene).document()["version"] == 2
