import assert from "node:assert/strict";
import { test } from "node:test";

const config = {
  scene: { model: {}, view: { x1: [-2, 2], x2: [-2, 2] } },
  tasks: { classify: { scene: { model: {} } } },
  panels: { test: {} },
  panelSettings: { test_method: null },
  sinceVersion2: {},
};
globalThis.document = { getElementById: () => ({ textContent: JSON.stringify(config) }) };
const { withPortableView } = await import("../../static/js/scene/auto-fit.js");
const { documentFor, setupFromDocument } = await import("../../static/js/scene/document.js");

const scene = {
  points: [{ id: 1, at: [0, 0], classIndex: 1 }],
  model: {},
  view: { x1: [-1, 1], x2: [-1, 1] },
  test: null,
  lesson: "no-line",
};
const plotSize = { width: 900, height: 300 };

test("a shared view holds the test points that a wide plot shows, and no others", () => {
  const points = [
    [2.5, 0],
    [50, 0],
  ];
  for (const state of [{ scene: { ...scene, test: { points } } }, { scene, tested: { points } }]) {
    const [, right] = withPortableView({ ...state, plotSize }).view.x1;
    assert.ok(right > 2.5 && right <= 3);
  }
});

test("every destination keeps the test method, and a file holds all that a link does", () => {
  const panelSettings = { test_method: "k_fold" };
  const state = { scene, plotSize, panel: "test", panelSettings, preferences: { notation: "lambda" } };
  for (const destination of ["link", "file", "tab", "browser"])
    assert.deepEqual(setupFromDocument(documentFor(destination, state)).panelSettings, panelSettings);
  assert.deepEqual(documentFor("file", state), documentFor("link", state));
  const { panel, lesson, notation } = documentFor("browser", state);
  assert.deepEqual([panel, lesson, notation], [undefined, undefined, undefined]);
});
