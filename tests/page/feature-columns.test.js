import assert from "node:assert/strict";
import { test } from "node:test";

const config = { scene: { model: {}, view: { x1: [-2, 2], x2: [-2, 2] } } };
globalThis.document = { getElementById: () => ({ textContent: JSON.stringify(config) }) };
const { columnsQuery, inOrder, queryForNames, unequalScales } = await import(
  "../../static/js/data/feature-columns.js"
);

const genes = Array.from({ length: 3000 }, (_, index) => ({ name: `g${index}` }));

test("thousands of columns are named by a few ranges", () => {
  assert.equal(
    columnsQuery(
      genes.filter((_, index) => ![2, 2998].includes(index)),
      genes,
    ),
    "g0,g1,g3:g2997,g2999",
  );
  const odd = ["a,b", "all", "t:1", "t:2", "t:3"].map((name) => ({ name }));
  assert.equal(columnsQuery(odd, odd), '"a,b","all",t:1,t:2,t:3');
});

test("a test file's columns are matched by name, however many they are", () => {
  assert.deepEqual(queryForNames(genes.map(({ name }) => name)), { columns: "all" });
  assert.deepEqual(queryForNames(genes.map((_, index) => String(index + 1))), { columns: "1:3000" });
  const reply = { points: [[1, 2, 3]], features: ["C", "a", "b"] };
  assert.deepEqual(inOrder(reply, ["a", "c"]), [[2, 1]]);
  assert.equal(inOrder(reply, ["a", "d"]), "d");
});

test("scales differ where one column drowns many, and not for a few narrow ones", () => {
  const spans = (...values) => unequalScales(values.map((span) => ({ span })));
  assert.deepEqual(spans(1, 900, 2), [{ span: 900 }, { span: 1 }]);
  assert.equal(spans(0, 1, 16, 16, 15, 16, 14), null);
  assert.equal(spans(0, 0, 0), null);
});
