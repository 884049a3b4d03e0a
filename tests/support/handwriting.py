"""Runs the page's conversion of pen strokes to pixels, in Node."""

import json
import subprocess

from tests.support.server import ROOT


def _in_node(script, given=None):
    command = ["node", "--input-type=module", "--eval", script]
    done = subprocess.run(
        command, input=json.dumps(given), cwd=ROOT, capture_output=True, text=True, check=True
    )
    return json.loads(done.stdout)


def scripted_digits():
    return _in_node(
        'import {WRITTEN} from "./tests/support/strokes.js"; console.log(JSON.stringify(WRITTEN))'
    )


def pixels_of(drawings, scene):
    script = """
        import {readFileSync} from "node:fs";
        import {handOf, pixelsOf} from "./static/js/panels/weights/handwriting.js";
        const [drawings, rows, shape] = JSON.parse(readFileSync(0, "utf8"));
        const hand = handOf(rows, shape, [0, 16]);
        console.log(JSON.stringify(drawings.map((strokes) => pixelsOf(strokes, hand))));
    """
    return _in_node(script, [drawings, scene.points, scene.names.image])
