import assert from "node:assert/strict";
import { test } from "node:test";

const config = {
  classes: [-1, 1, 2].map((sign, index) => ({ sign, letter: "ABC"[index] })),
  scene: { view: { x1: [-2, 2], x2: [-2, 2] } },
  parameters: {},
  panels: {},
  markSizes: [0.6, 2.4],
};
globalThis.document = { getElementById: () => ({ textContent: JSON.stringify(config) }) };
const { Candidate } = await import("../../static/js/api/candidate.js");
const { Result } = await import("../../static/js/api/result.js");
const { withMachines } = await import("../../static/js/api/solve-scene.js");
const { legendKeys } = await import("../../static/js/plot/legend-keys.js");
const { markRadius } = await import("../../static/js/plot/marks.js");
const { describePoint } = await import("../../static/js/plot/point-text.js");
const { shownModel, shownStatusOf, toggleLayer } = await import("../../static/js/shown-model.js");
const { readoutNumbers } = await import("../../static/js/ui/readout.js");
const { verdictOf } = await import("../../static/js/ui/verdict.js");

const sceneOf = (labels) => ({
  task: "classify",
  points: labels.map((classIndex, index) => ({ id: index + 1, at: [index, 0], classIndex })),
  model: { space: "linear", mode: "soft", C: 1, bias: true },
  names: {},
});
const scene = sceneOf([-1, 1, -1]);
const OPTIMUM = {
  status: "optimal",
  w: [2, 0],
  b: -1,
  margin: 0.5,
  alphas: [0.5, 1, 1],
  slacks: [0, 0, 4],
  decision: [-1, 1, 3],
  roles: ["on_margin", "on_margin", "misclassified"],
  support_vectors: [0, 1, 2],
  standings: { free: [0], bounded: [1], wrong: [2] },
};
const INSEPARABLE = { status: "not_separable", message: "No line.", standings: { witness: [0, 1, 2] } };

const stateOf = (reply, change = {}, own = scene) => ({
  scene: own,
  result: new Result(own, null, null, withMachines(own, reply)),
  ...{ panel: null, overlays: {}, panelSettings: { show_svm: true }, hiddenLayers: [], slices: {} },
  ...change,
});
const marksOf = (state) => scene.points.map((point, index) => shownStatusOf(shownModel(state), point, index));
const keysOf = (state) => Object.entries(legendKeys(state)).flatMap(([key, applies]) => (applies ? key : []));

test("an iterate has its own numbers, marks and tooltips", () => {
  const fields = { w: [1, 0], b: 0.5, margin: 1, decision: [0.5, 1.5, 2.5], alphas: [0, 0.25, 0.25] };
  const candidate = new Candidate({ name: "Step 1", scene, hasMargins: true, limits: [1, 1, 1], ...fields });
  const state = stateOf(OPTIMUM, { panel: "steps", overlays: { steps: { candidate, svm: "faint" } } });
  const numbers = { margin: "1", support: "2 of 3", errors: "2", w: "(1, 0)", b: "0.5" };
  assert.deepEqual(readoutNumbers(shownModel(state)), numbers);
  assert.deepEqual(marksOf(state), ["plain_wrong", "free", "free_wrong"]);
  const { title, detail } = describePoint(state, 2);
  assert.equal(title, "Point 2, outside the margin");
  assert.equal(detail, "Step 1: weight α = 0.25, slack ξ = 0, y·f = 1.5");
  assert.equal(verdictOf(state).title, "Step 1");
  assert.equal(verdictOf({ ...state, panel: null }).title, "Proved optimal");
});

test("with everything hidden, no answer looks unlike an answer", () => {
  const [solved, unsolved] = [OPTIMUM, INSEPARABLE].map((reply) => {
    const state = stateOf(reply, { hiddenLayers: ["boundary", "margins", "support"] });
    const { title, text, remedies } = verdictOf(state);
    const numbers = readoutNumbers(shownModel(state));
    return [title, text, remedies, numbers, marksOf(state), keysOf(state), describePoint(state, 3)];
  });
  assert.deepEqual(solved, unsolved);
});

test("each hidden layer takes its own marks with it", () => {
  const hiding = (layer, reply = OPTIMUM) => stateOf(reply, { hiddenLayers: [layer] });
  assert.deepEqual(marksOf(hiding("boundary")), ["free", "bounded", "bounded"]);
  assert.deepEqual(marksOf(hiding("support")), ["plain", "plain", "plain_wrong"]);
  assert.deepEqual(marksOf(hiding("boundary", INSEPARABLE)), ["plain", "plain", "plain"]);
  assert.equal(readoutNumbers(shownModel(hiding("boundary"))).w, undefined);
  assert.equal(readoutNumbers(shownModel(hiding("margins"))).margin, "?");
});

test("a key reveals one layer of an SVM that Beat the SVM hides", () => {
  const store = { state: stateOf(OPTIMUM, { panel: "beat", panelSettings: { show_svm: false } }) };
  store.set = (change) => Object.assign(store, { state: { ...store.state, ...change } });
  assert.equal(shownModel(store.state).svm, null);
  toggleLayer(store, "boundary");
  assert.deepEqual(shownModel(store.state).layers, { boundary: true, margins: false, support: false });
});

test("a point names the machines that it supports", () => {
  const machines = [
    { classes: [-1, 1], indices: [0, 1], alphas: [1, 1] },
    { classes: [-1, 2], indices: [0, 2], alphas: [1, 0] },
    { classes: [1, 2], indices: [1, 2], alphas: [1, 0] },
  ];
  const reply = {
    status: "optimal",
    machines,
    standings: { wrong: [] },
    support_vectors: [0, 1],
    fitted: [-1, 1, 2],
  };
  const state = stateOf(reply, {}, sceneOf([-1, 1, 2]));
  assert.match(describePoint(state, 2).detail, /It supports B against A and C against B$/);
  assert.match(describePoint(state, 3).detail, /It supports no machine$/);
  assert.equal(readoutNumbers(shownModel(state)).b, undefined);
});

test("a step that hides advice has none until it is done, and any other keeps it", () => {
  const reply = { ...INSEPARABLE, message: "No line separates them; try a soft margin." };
  assert.equal(verdictOf(stateOf(reply)).remedies[0].label, "Use a soft margin");
  const inLesson = (hide, isDone) =>
    verdictOf(
      stateOf(reply, { slices: { lesson: { step: { hide }, isDone } } }, { ...scene, lesson: "no-line" }),
    );
  const { text, remedies } = inLesson(["advice"], false);
  assert.deepEqual([text, remedies], ["No boundary of this kind separates the classes.", []]);
  for (const verdict of [inLesson([], false), inLesson(["advice"], true)])
    assert.equal(verdict.remedies[0].label, "Use a soft margin");
});

test("marks shrink when most points are heavy, and not for a few, nor grow for light ones", () => {
  const radius = (weightOf) => {
    const marks = Array.from({ length: 40 }, (_, index) => ({ point: { sampleWeight: weightOf(index) } }));
    return markRadius(marks, marks.length, { width: 500, height: 500 }, { scale: 1 });
  };
  const weightings = [() => undefined, (index) => (index ? 1 : 5), () => 0.5, (index) => 1 + (index % 3)];
  assert.deepEqual(weightings.map(radius), [5.5, 5.5, 5.5, 4]);
});
