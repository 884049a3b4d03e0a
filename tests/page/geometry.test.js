import assert from "node:assert/strict";
import { test } from "node:test";
import { simplified } from "../../static/js/plot/geometry.js";

test("a simplified circle stays closed and within the tolerance, with far fewer vertices", () => {
  const open = Array.from({ length: 500 }, (_, k) =>
    [Math.cos, Math.sin].map((wave) => 100 * wave((k * Math.PI) / 250)),
  );
  const ring = simplified([...open, open[0]], 0.3);
  assert.deepEqual(ring.at(-1), ring[0]);
  assert.ok(ring.length <= 65);
  for (const [at, [x, y]] of ring.slice(1).entries())
    assert.ok(Math.hypot(x + ring[at][0], y + ring[at][1]) / 2 >= 100 - 0.3);
});

test("simplifying keeps the tip of a path that doubles back, and paths too short to change", () => {
  const along = (...places) => places.map((x) => [x, 0]);
  assert.deepEqual(simplified(along(0, 4, 9, 6, 5), 0.3), along(0, 9, 5));
  for (const path of [along(), along(1), along(1, 2)]) assert.deepEqual(simplified(path, 0.3), path);
});
