import assert from "node:assert/strict";
import { test } from "node:test";
import { Store } from "../../static/js/store.js";

globalThis.requestAnimationFrame = () => {};

const setup = (id, lesson = null, panel = null) => ({
  scene: { points: [{ id, at: [0, 0], classIndex: 1 }], view: { x1: [0, 1] }, lesson, lesson_step: 0 },
  panel,
  panelSettings: { angle: 90 },
});

test("a drag of a panel's setting undoes in one step, and leaves the choice of chart", () => {
  const [store, drag] = [new Store(setup(1, null, "beat")), {}];
  for (const angle of [50, 22]) store.editPanel({ angle }, drag);
  store.editPanel({ angle: 22 });
  store.setPanelSettings({ chart: "projection" });
  store.undo();
  assert.deepEqual(store.state.panelSettings, { angle: 90, chart: "projection" });
  assert.equal(store.history.canUndo, false);
  store.redo();
  assert.equal(store.state.panelSettings.angle, 22);
});

test("undo stops at the start of a lesson's step, and reaches the user's own points from outside", () => {
  const store = new Store(setup(1, null, "path"));
  store.open(setup(2, "first", "beat"));
  store.open(setup(3, "second", "beat"));
  store.editPanel({ angle: 22 });
  for (const _ of [1, 2]) store.undo();
  assert.deepEqual([store.state.scene.lesson, store.state.panelSettings.angle], ["second", 90]);
  assert.equal(store.history.canUndo, false);
  store.open(setup(4));
  for (const _ of [1, 2]) store.undo();
  assert.deepEqual([store.state.scene.points[0].id, store.state.panel], [1, "path"]);
});
