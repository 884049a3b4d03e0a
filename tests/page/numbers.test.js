import assert from "node:assert/strict";
import { test } from "node:test";
import { formatShare } from "../../static/js/text/numbers.js";

test("a share is all or nothing only when it is", () => {
  const shares = [0, 0.002, 0.36, 0.998, 1];
  assert.deepEqual(shares.map(formatShare), ["0%", "under 1%", "36%", "over 99%", "100%"]);
});

test("a share keeps a tenth of a per cent if that states it exactly", () => {
  assert.deepEqual([1 / 8, 0.015, 1 / 3].map(formatShare), ["12.5%", "1.5%", "33%"]);
});
