"""The exports are run or parsed, and compared with the solver's own answer."""

import csv
import io
import json
import subprocess
import urllib.request
from xml.etree import ElementTree

import numpy as np
import pytest

from tests.support.scenes import SPACES, disc_in_a_ring, moons
from tests.support.solving import solved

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
