"""The page poses one machine's problem itself. It must agree with the server, which poses them all."""

import json
import subprocess

import numpy as np
import pytest

from tests.support.server import ROOT
from tests.support.solving import ask

REQUESTS = """
const { config, scene } = JSON.parse(process.argv[1]);
globalThis.document = { getElementById: () => ({ textContent: JSON.stringify(config) }) };
const { sceneFields } = await import("./static/js/api/fields.js");
const { classPairsOf } = await import("./static/js/scene/classes.js");
const requestFor = (pair) => sceneFields({ ...scene, model: { ...scene.model, pair } });
console.log(JSON.stringify([undefined, ...classPairsOf(scene)].map(requestFor)));
"""


@pytest.mark.parametrize("strategy", ["ovo", "ovr"])
@pytest.mark.parametrize("class_weight", ["balanced", {"1": 3}], ids=["balanced", "own"])
def test_a_machine_shown_alone_has_the_answer_that_it_has_among_the_others(strategy, class_weight):
    rng, labels = np.random.default_rng(0), [-1] * 3 + [1] * 7 + [2] * 14
    points = [
        {"at": rng.normal(label / 2, size=2).tolist(), "classIndex": label, "sampleWeight": 1 + index % 2}
        for index, label in enumerate(labels)
    ]
    model = {"space": "kernel", "kernel": "rbf", "gamma": 1, "mode": "soft", "C": 0.3}
    scene = {"points": points, "model": model | {"strategy": strategy, "class_weight": class_weight}}
    config = {
        "classes": [],
        "scene": {"view": {}},
        "parameters": {},
        "kernels": {"rbf": {"parameters": ["gamma"]}},
    }
    command = ["node", "--input-type=module", "-e", REQUESTS, json.dumps({"config": config, "scene": scene})]
    whole, *alone = json.loads(subprocess.check_output(command, cwd=ROOT))
    for machine, request in zip(ask("multiclass", whole)["machines"], alone, strict=True):
        alphas = np.take(ask("solve", request)["alphas"], machine["indices"])
        assert alphas == pytest.approx(machine["alphas"], abs=1e-5)
