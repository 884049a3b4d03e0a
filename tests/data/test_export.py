"""The exports are run or parsed, and compared with the solver's own answer."""

import csv
import io
import json
import re
import subprocess
import urllib.request
from xml.etree import ElementTree

import numpy as np
import pytest

from svm_playground.data.class_styles import CLASS_STYLES
from tests.support.scenes import SPACES, clumps, disc_in_a_ring, moons
from tests.support.server import ROOT
from tests.support.solving import ask, solved

HOSTILE = {
    "x1": "=cmd|' /C calc'!A0",
    "x2": '</text><script>alert("x")</script>&\x01',
    "negative": "'''\"\"\"\nraise SystemExit(1) #",
    "positive": "@$(touch x)`id`\nJSON\n",
}
RING = dict(zip(("points", "labels"), disc_in_a_ring(), strict=True))
SVG = "{http://www.w3.org/2000/svg}"


@pytest.fixture
def export(client):
    def post(form, scene):
        response = client.post(f"/api/v1/export/{form}", json=scene)
        assert response.status_code == 200, response.text
        return response.text

    return post


def run_script(text):
    variables = {}
    exec(compile(text, "exported", "exec"), variables)
    return variables


@pytest.mark.slow
@pytest.mark.parametrize("space", SPACES, ids=str)
@pytest.mark.parametrize(
    ("model", "library"),
    [({"C": 2}, "sklearn"), ({"lambda": 2, "standardize": True}, "sklearn"), ({"bias": False}, "cvxopt")],
    ids=str,
)
def test_the_script_finds_the_same_classifier(export, space, model, library):
    scene = moons(40, **space, **model)
    script = export("python", scene | {"names": HOSTILE})
    assert f"from {library}" in script
    variables = run_script(script)
    np.testing.assert_allclose(variables["decision"], solved(scene)["decision"], atol=2e-3)
    assert variables["CLASSES"] == {-1: HOSTILE["negative"], 1: HOSTILE["positive"]}


@pytest.mark.parametrize("space", [{"feature_map": "squares"}, {"kernel": "rbf"}], ids=str)
def test_a_hard_margin_is_a_cvxopt_script(export, space):
    scene = RING | space | {"mode": "hard"}
    np.testing.assert_allclose(
        run_script(export("python", scene))["decision"], solved(scene)["decision"], atol=1e-5
    )


def test_the_script_says_when_there_is_no_hard_margin(export):
    with pytest.raises(SystemExit, match="may not be separable"):
        run_script(export("python", RING | {"mode": "hard"}))


@pytest.mark.slow
def test_the_curl_command_runs_and_expands_nothing(sub_path_server, tmp_path):
    labels = [HOSTILE["positive" if label > 0 else "negative"] for label in RING["labels"]]
    scene = RING | {"labels": labels, "kernel": "rbf", "lambda": 0.5}
    with urllib.request.urlopen(f"{sub_path_server}/api/v1/export/curl", json.dumps(scene).encode()) as reply:
        command = reply.read()
    output = subprocess.run(["sh"], input=command, capture_output=True, cwd=tmp_path, check=True).stdout
    assert json.loads(output)["alphas"] == pytest.approx(solved(scene)["alphas"])
    assert json.loads(output)["classes"] == sorted(set(labels))
    assert list(tmp_path.iterdir()) == []


def test_the_table_has_each_points_numbers_and_no_formula(export, client):
    scene = moons(12)
    text = export("csv", scene | {"names": HOSTILE})
    header, *rows = csv.reader(io.StringIO(text.removeprefix("\ufeff")), quoting=csv.QUOTE_NONNUMERIC)
    columns, reply = dict(zip(header, map(list, zip(*rows, strict=True)), strict=True)), solved(scene)
    assert [columns[name] for name in ("alpha", "slack", "role")] == [
        reply[name] for name in ("alphas", "slacks", "roles")
    ]
    assert not any(
        cell.startswith(tuple("=+-@")) for row in (header, *rows) for cell in row if isinstance(cell, str)
    )

    query = {"x1": HOSTILE["x1"], "x2": header[1].strip()}
    again = client.post("/api/v1/import", params=query, content=text.encode()).json()
    assert (again["points"], again["labels"]) == (scene["points"], scene["labels"])


def test_the_figure_draws_the_boundary_between_the_points_and_keeps_names_as_text(export):
    scene = {"points": [[-1, 0], [1, 0], [3, 1]], "labels": [-1, 1, 1], "mode": "hard", "names": HOSTILE}
    figure = ElementTree.fromstring(export("svg", scene))
    square, *discs = figure.find(f".//{SVG}g[@class='points']")
    left = float(square.get("x")) + float(square.get("width")) / 2
    for name, x in {"boundary": (left + float(discs[0].get("cx"))) / 2, "negative_margin": left}.items():
        ends = figure.find(f".//{SVG}path[@class='{name}']").get("d")[1:].split()
        assert [float(end.split(",")[0]) for end in ends] == pytest.approx([x, x], abs=0.05)
    assert len(figure.find(f".//{SVG}g[@class='rings']")) == 2
    assert figure.find(f".//{SVG}script") is None
    assert any((text.text or "").startswith("</text><script>") for text in figure.iter(f"{SVG}text"))


@pytest.mark.parametrize("mode", ["hard", "soft"])
@pytest.mark.parametrize("space", SPACES, ids=str)
def test_every_space_and_outcome_has_a_figure(export, space, mode):
    figure = ElementTree.fromstring(export("svg", RING | space | {"mode": mode}))
    planes = 2 if space.get("feature_map") == "squares" else 1
    assert [len(group) for group in figure.findall(f".//{SVG}g[@class='points']")] == [12] * planes


def test_the_figure_crosses_each_misclassified_point(client):
    scene = {"points": [[-2, 0], [-1, 0], [1, 0], [2, 0], [-1.5, 0]], "labels": [-1, -1, 1, 1, 1]}
    figure = client.post("/api/v1/export/svg", json=scene).text
    assert "1 of 5 misclassified" in figure
    assert figure.count('class="error"') == 2, "one point, and the legend"


@pytest.mark.parametrize("model", [{}, {"bias": False}], ids=str)
def test_the_script_carries_the_weights(export, model):
    scene = moons(20, class_weight={"1": 3}, sample_weight=[2, 1, 0, 0.5] * 5, **model)
    variables = run_script(export("python", scene))
    expected = np.array(solved(scene)["decision"])[variables["used"]]
    np.testing.assert_allclose(variables["decision"], expected, atol=2e-3)


@pytest.mark.parametrize("strategy", ["ovo", "ovr"])
@pytest.mark.parametrize(
    "model",
    [
        {"kernel": "rbf"},
        {"class_weight": {"a": 5}, "feature_map": "paraboloid"},
        {"bias": False, "class_weight": {"b": 5}},
        {"class_weight": "balanced"},
        {"bias": False, "class_weight": "balanced"},
        {"mode": "hard", "kernel": "rbf", "gamma": 3},
    ],
    ids=str,
)
def test_the_script_for_several_classes_predicts_the_same(export, strategy, model):
    scene = clumps(32, "abcd", strategy=strategy, **model)
    variables = run_script(export("python", scene))
    assert [variables["CLASSES"][code] for code in variables["predicted"]] == ask("multiclass", scene)[
        "fitted"
    ]


@pytest.mark.parametrize(
    "scene",
    [
        moons(12, names={"negative": "zebra", "positive": "ant"}),
        moons(12, names={"negative": "1", "positive": "0"}, sample_weight=[1, 2.5, 0] * 4),
        RING | {"mode": "hard", "names": {"negative": "yes", "positive": "no"}},
        clumps(12, [-1, 1, 2], names={"negative": "z", "positive": "m", "others": ["a"]}),
    ],
    ids=["names", "numbers and weights", "not separable", "three classes"],
)
def test_the_table_imports_back_with_each_class_on_its_side(export, scene):
    again, names = ask("import", export("csv", scene).encode()), scene["names"]
    assert (again["points"], again["labels"]) == (scene["points"], scene["labels"])
    assert again["classes"] == [names["negative"], names["positive"], *names.get("others", [])]
    assert again["weights"] == scene.get("sample_weight")


def test_the_table_carries_its_classes_weights_in_its_points(export):
    scene = moons(12, class_weight={"1": 9})
    again = ask("import", export("csv", scene).encode())
    assert again["weights"] == [9 if label == 1 else 1 for label in scene["labels"]]


@pytest.mark.parametrize("class_weight", ["balanced", None])
def test_the_table_says_whether_the_classes_are_balanced(export, class_weight):
    scene = moons(12, class_weight=class_weight)
    again = ask("import", export("csv", scene).encode())
    assert (again["class_weight"], again["weights"], again["labels"]) == (class_weight, None, scene["labels"])


def test_one_machines_table_says_nothing_of_other_classes(export):
    rows = list(csv.DictReader(export("csv", clumps(12, [-1, 1, 2], pair=[1, 2])).splitlines()))
    assert {(row["class_code"], row["role"] == row["alpha"] == "") for row in rows} == {
        ("-1", True),
        ("1", False),
        ("2", False),
    }


def test_a_table_from_the_first_release_imports_back_too(export):
    scene = moons(20, names={"negative": "zebra", "positive": "ant"})
    earlier = re.sub(",[^,]*$", "", export("csv", scene), flags=re.MULTILINE)
    assert ask("import", earlier.encode())["labels"] == scene["labels"]


def test_the_figure_gives_ten_classes_their_own_marks_and_can_show_one_machine(export):
    scene = clumps(30, list("abcdefghij"), spread=0.1, test_points=[[0, 0]], test_labels=["c"])
    whole, one = export("svg", scene), export("svg", scene | {"pair": [1, 2]})
    marks = ElementTree.fromstring(whole).find(f".//{SVG}g[@class='points']")
    assert {mark.get("fill") for mark in marks} == {look.colour for look in CLASS_STYLES.values()}
    assert ("45 machines" in whole, "test point" in whole, "c against b. Margin" in one) == (True, True, True)


def test_the_page_has_the_figures_colours():
    theme = (ROOT / "static/css/theme.css").read_text()
    for look in CLASS_STYLES.values():
        assert f"--class-{look.letter.lower()}: {look.colour};" in theme


@pytest.mark.parametrize(
    "space",
    [
        {"features": ["2x₁²", "1", "√|x2| − e^x1"]},
        {"kernel_formula": "1/(1 + γ‖x − z‖²)"},
        {"features": ["‖x‖", "max(0, x1, x2)"]},
        {"kernel_formula": "min(‖x‖, ‖z‖) + dot"},
        {"kernel_formula": "-dist", "mode": "hard"},
    ],
    ids=str,
)
def test_the_script_works_out_a_typed_space_and_the_figure_names_it(export, space):
    scene = moons(20, **space)
    np.testing.assert_allclose(
        run_script(export("python", scene))["decision"], solved(scene)["decision"], atol=2e-3
    )
    text = ask("formulas", {name: space[name] for name in space.keys() - {"mode"}})["formulas"][0]["text"]
    assert text in ElementTree.fromstring(export("svg", scene)).find(f"{SVG}title").text


def test_no_export_passes_off_an_answer_to_what_is_not_convex(export):
    scene = moons(20, kernel_formula="tanh(dot)")
    assert ("Not a kernel" in export("svg", scene), '"direction"' in export("csv", scene)) == (True, True)
    with pytest.raises(SystemExit, match="no kernel"):
        run_script(export("python", scene))
