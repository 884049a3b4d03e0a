import assert from "node:assert/strict";
import { test } from "node:test";

const config = {
  classes: [-1, 1, 2].map((sign, index) => ({ sign, letter: "ABC"[index] })),
  scene: { view: { x1: [-2, 2], x2: [-2, 2] } },
  parameters: {},
};
globalThis.document = { getElementById: () => ({ textContent: JSON.stringify(config) }) };
const { useTransport } = await import("../../static/js/api/client.js");
const { sceneFields } = await import("../../static/js/api/fields.js");
const { solveScene } = await import("../../static/js/api/solve-scene.js");
const { WarmStart } = await import("../../static/js/api/warm-start.js");
const { classWeightOf } = await import("../../static/js/scene/classes.js");
const { describeProbe } = await import("../../static/js/plot/point-text.js");

const sceneOf = (labels, model = {}) => ({
  points: labels.map((classIndex, id) => ({ id, at: [id, 0], classIndex })),
  model: { space: "linear", mode: "soft", C: 1, ...model },
  view: config.scene.view,
  names: {},
});

/** Resolves with the route, the request and the result. */
async function solved(scene, warmStart, reply, probe = null) {
  let sent;
  useTransport(async (route, body) => {
    sent = { route, body: JSON.parse(body) };
    return JSON.stringify({ status: "optimal", standings: { wrong: [] }, support_vectors: [0], ...reply });
  });
  const options = { plotSize: { width: 400, height: 400 }, brief: false, probe };
  const result = await solveScene(scene, options, warmStart);
  return { ...sent, result };
}

const MACHINES = [
  { classes: [-1, 1], indices: [0, 1, 3], alphas: [1, 2, 3], margin: 0.5 },
  { classes: [-1, 2], indices: [0, 2, 3], alphas: [4, 5, 0], margin: 0.25 },
  { classes: [1, 2], indices: [1, 2], alphas: [6, 7], margin: 2 },
];

test("two classes go to /solve, and come back as one machine", async () => {
  const [scene, warmStart] = [sceneOf([1, 2, 2]), new WarmStart()];
  const reply = { alphas: [3, 0, 3], margin: 2, predictions: { labels: [-1], decision: [-0.5] } };
  const { route, body, result } = await solved(scene, warmStart, reply, [0, 0]);
  assert.deepEqual([route, body.labels, body.warm_start], ["solve", [-1, 1, 1], [0, 0, 0]]);
  assert.deepEqual(result.machines, [result.fit]);
  assert.deepEqual([result.fit.classes, result.fit.indices, result.totals.margin], [[1, 2], [0, 1, 2], 2]);
  assert.deepEqual(describeProbe({ svm: result, layers: { boundary: true } }), ["Predicted: B", "f = −0.5"]);
  assert.deepEqual((await solved(scene, warmStart, reply)).body.warm_start, [3, 0, 3]);
});

test("more classes go to /multiclass, and have the narrowest margin of their machines", async () => {
  const reply = { machines: MACHINES, predictions: { labels: [2], decision: [[0.5, 1, 2]] } };
  const { route, body, result } = await solved(sceneOf([-1, 1, 2, -1]), new WarmStart(), reply, [0, 0]);
  assert.deepEqual(
    [route, "moved" in body, result.fit, result.totals.margin],
    ["multiclass", false, null, 0.25],
  );
  assert.deepEqual(describeProbe({ svm: result, layers: { boundary: true } }).slice(0, 2), [
    "Predicted: C",
    "B against A: f = 0.5",
  ]);
});

test("each α follows its point through a drag, an erasure, a relabelling and the choice of one machine", async () => {
  const [scene, warmStart] = [sceneOf([-1, 1, 2, -1]), new WarmStart()];
  await solved(scene, warmStart, { machines: MACHINES });
  const after = (change) => warmStart.alphasFor({ ...scene, ...change }).join(" | ");
  const changed = (change) => ({ points: scene.points.with(0, { ...scene.points[0], ...change }) });
  assert.equal(after(changed({ at: [9, 9] })), "1,2,3 | 4,5,0 | 6,7");
  assert.equal(after({ points: scene.points.slice(1) }), "2,3 | 5,0 | 6,7");
  assert.equal(after(changed({ classIndex: 2 })), "2,3 | 4,5,0 | 0,6,7");
  assert.equal(after({ model: { ...scene.model, pair: [1, 2] } }), "0,6,7,0");
});

test("a balanced machine against the rest weighs each side by m / (2 · its size)", () => {
  const labels = [-1, 1, 1, 2, 2, 2, 2, 2, 2, 2, 2, 2];
  const balanced = (model) => sceneOf(labels, { class_weight: "balanced", ...model });
  const weights = (model) => [-1, 1, 2].map((each) => classWeightOf(balanced(model), each));
  assert.deepEqual(weights({ strategy: "ovr", pair: [null, 1] }), [0.6, 3, 0.6]);
  assert.deepEqual(weights({ strategy: "ovr", pair: [null, 2] }), [2, 2, 2 / 3]);
  assert.deepEqual(weights({ strategy: "ovr" }), [6, 3, 2 / 3]);
  assert.deepEqual(weights({ strategy: "ovo" }), [4, 2, 4 / 9]);
  assert.deepEqual(weights({ strategy: "ovo", pair: [1, 2] }), [4, 2, 4 / 9]);

  const scene = balanced({ strategy: "ovr", pair: [null, 1] });
  scene.points[1].sampleWeight = 5;
  assert.deepEqual(sceneFields(scene).sample_weight.slice(0, 4), [1, 5, 1, 1]);
  assert.deepEqual(sceneFields(scene).class_weight, { "-1": 0.6, 1: 3 });
  assert.equal(sceneFields(scene, null).class_weight, "balanced");
});
