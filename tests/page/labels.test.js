import assert from "node:assert/strict";
import { test } from "node:test";
import { LabelSpace } from "../../static/js/plot/label-space.js";
import { linesOf } from "../../static/js/text/wrap.js";

test("a label moves inside the plot, and then the least way clear of another", () => {
  const space = new LabelSpace({ width: 200, height: 100 });
  const first = space.nearestFree({ left: 180, top: -5, width: 40, height: 12 }, 48);
  assert.deepEqual(first, { left: 160, top: 0, width: 40, height: 12 });
  space.take(first);
  const second = space.nearestFree({ ...first, top: 6 }, 48);
  assert.deepEqual([Math.round(second.left), second.top, space.isFree(second)], [160, 12, true]);
});

test("wrapping loses no letter, even of a word longer than a line", () => {
  const fits = (line) => line.length <= 10;
  assert.deepEqual(linesOf("colon, stage 3a", fits), ["colon,", "stage 3a"]);
  assert.deepEqual(linesOf("adenocarcinoma 4", fits), ["adenocarci", "noma 4"]);
});
