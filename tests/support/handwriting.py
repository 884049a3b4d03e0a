"""Pen strokes: drawn on the page's pad, or put through its conversion to pixels in Node."""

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


def draw_on_pad(app, *strokes):
    pad = app.page.locator("#weights-pad")
    pad.scroll_into_view_if_needed()
    box, mouse = pad.bounding_box(), app.page.mouse
    for stroke in strokes:
        first, *rest = [
            (box["x"] + box["width"] * x / 100, box["y"] + box["height"] * y / 100) for x, y in stroke
        ]
        mouse.move(*first)
        mouse.down()
        for corner in rest:
            mouse.move(*corner)
        mouse.up()
