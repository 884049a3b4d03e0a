import assert from "node:assert/strict";
import { test } from "node:test";
import { formatShare } from "../../static/js/text/numbers.js";

test("a share is all or nothing only when it is", () => {
  const shares = [0, 0.002, 0.36, 0.998, 1];
  assert.deepEqual(shares.map(formatShare), ["0%", "under 1%", "36%", "over 99%", "100%"]);
});
