"""A lesson names its real set, whose points are read only when somebody opens it."""

import subprocess
import sys

from svm_playground.api import call
from svm_playground.api.operation import Host
from svm_playground.commands.site.precomputed import files_with_real_sets, precomputed_files
from svm_playground.course.lessons.lesson import read_lesson
from svm_playground.course.lessons.library import Library
from svm_playground.course.lessons.scenes import whole_scene
from svm_playground.schema.sharing.links import read_link, write_link

STEP = '+++\n{}\ntask = "Go."\ndone_when = ["points > 0"]\n+++\nText.\n'


def test_reading_the_lessons_opens_no_file_of_data():
    script = """
import sys
from svm_playground.course.lessons.library import Library
from svm_playground.data.real_sets import FOLDER
sys.addaudithook(lambda event, args: event == "open" and str(FOLDER) in str(args[0]) and print(args[0]))
library = Library()
print("read")
library.scenes["which-digits"]
"""
    printed = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True)
    first, *later = printed.stdout.splitlines()
    assert (first, ["digits" in path for path in later]) == ("read", [True])


def test_a_lesson_is_served_whole_and_linked_by_its_name():
    scenes = Library().scenes
    linked = call("links/open", {"query": "dataset=digits38&mode=hard&panel=weights"})
    served = call("lessons/which-digits", host=Host())
    assert served["scene"] | linked == served["scene"]
    assert served["later_steps"][1]["solution"]["points"] == linked["points"]
    assert write_link(read_link("lesson=which-digits", scenes), scenes) == "lesson=which-digits"


def test_a_change_may_weigh_a_real_sets_points_or_name_another_set():
    settings = [
        'title = "Mine"\nscene = { real = "iris_all" }',
        f"change = {{ weights = {[2] * 150} }}",
        'change = { real = "wine" }',
    ]
    lesson = read_lesson("mine", "".join(map(STEP.format, settings)))
    iris, weighed, wine = (whole_scene(step.scene) for step in (lesson, *lesson.later_steps))
    assert (weighed.points, weighed.names, weighed.weights) == (iris.points, iris.names, [2] * 150)
    assert (wine.weights, len(wine.points), len(wine.names.features)) == (None, 178, 13)


def test_a_static_site_keeps_the_points_out_of_what_it_downloads_unasked():
    library = Library()
    library.keep_only(["smo", "which-digits"], "the test")
    files, on_demand = precomputed_files(Host(own_library=library)), files_with_real_sets(library)
    assert {path for path in files if "which-digits" in path} <= on_demand
    assert [path for path in on_demand if "smo" in path] == []
    assert library.lessons["which-digits"].scene.points == [], "as the site's worker stores it"
