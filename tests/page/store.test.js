import assert from "node:assert/strict";
import { test } from "node:test";
import { Store } from "../../static/js/store.js";

const frames = [];
globalThis.requestAnimationFrame = (paint) => frames.push(paint);
const nextFrame = () => frames.splice(0).map((paint) => paint());

const point = (id) => ({ id, at: [id, 0], classIndex: 1 });
const setup = (change = {}) => ({
  scene: { points: [point(1), point(2)], view: { x1: [0, 1] }, lesson: null, ...change },
  panel: null,
  panelSettings: {},
});
const ids = (store) => store.state.scene.points.map(({ id }) => id);

test("edits of one step undo together, and redo brings them back", () => {
  const [store, step] = [new Store(setup()), {}];
  store.edit({ points: [point(1)] }, step);
  store.edit({ points: [point(3)] }, step);
  store.undo();
  assert.deepEqual([ids(store), store.history.canUndo], [[1, 2], false]);
  store.redo();
  assert.deepEqual(ids(store), [3]);
});

test("a watcher runs only when what it selects has changed", () => {
  const [store, seen] = [new Store(setup()), []];
  store.watch(
    (state) => [state.tool],
    (state) => seen.push(state.tool),
  );
  for (const change of [{ classIndex: -1 }, { tool: "erase" }, { tool: "erase" }]) store.set(change);
  assert.deepEqual(seen, ["add", "erase"]);
});

test("a watcher runs when its selection grows from the same start", () => {
  const [store, seen] = [new Store(setup()), []];
  store.watch(
    (state) => (state.panel ? [state.selected, state.tool] : [null]),
    (state) => seen.push(state.panel),
  );
  store.set({ panel: "test" });
  assert.deepEqual(seen, [null, "test"]);
});

test("many changes are painted once", () => {
  const [store, seen] = [new Store(setup()), []];
  store.render(
    (state) => [state.selected],
    (state) => seen.push(state.selected),
  );
  for (const selected of [1, 2]) store.set({ selected });
  nextFrame();
  assert.deepEqual(seen, [2]);
});

test("a frame counts as painted only when no slower view lags behind a drag", (context) => {
  let now = 1000;
  context.mock.method(performance, "now", () => now);
  const [store, seen] = [new Store(setup(), { isDragging: true }), []];
  let shown;
  store.render(
    (state) => [state.selected],
    (state) => {
      shown = state.selected;
    },
    () => 120,
  );
  store.afterRender((_, isAllPainted) => seen.push([shown, isAllPainted]));
  for (const change of [{ selected: 1 }, { hovered: 1 }, { selected: 2 }]) {
    store.set(change);
    nextFrame();
  }
  now += 120;
  nextFrame();
  assert.deepEqual(seen, [
    [1, true],
    [1, true],
    [1, false],
    [2, true],
  ]);
});

test("a slice lives in the state, and keeps what a change leaves out", () => {
  const store = new Store(setup());
  const [table, other] = [store.slice("table", { page: 0, column: "x1" }), store.slice("other", { page: 0 })];
  other.set({ page: 7 });
  table.set({ page: 2 });
  assert.deepEqual(store.state.slices, { table: { page: 2, column: "x1" }, other: { page: 7 } });
  assert.equal(table.value, store.state.slices.table);
});

test("a lesson's scene never becomes the user's own", () => {
  const store = new Store(setup());
  store.edit({ points: [point(5)] });
  store.setPanelSettings({ test_method: "k_fold" });
  store.open(setup({ lesson: "no-line" }));
  store.edit({ points: [point(9)] });
  assert.deepEqual(store.state.userScene.points, [point(5)]);
  assert.deepEqual(store.state.userPanelSettings, { test_method: "k_fold" });
});

test("findings go when the scene, the panel or its settings change", () => {
  for (const change of [{ scene: setup().scene }, { panel: "test" }, { panelSettings: { theta: 1 } }]) {
    const store = new Store(setup(), { findings: { test_error: 0 } });
    store.set({ tool: "erase" });
    assert.deepEqual(store.state.findings, { test_error: 0 });
    store.set(change);
    assert.equal(store.state.findings, null);
  }
});

test("a point that is gone is no longer selected, hovered or being placed", () => {
  const store = new Store(setup(), { selected: 2, hovered: 2, isPlacing: true });
  store.edit({ points: [point(1)] });
  const { selected, hovered, isPlacing } = store.state;
  assert.deepEqual([selected, hovered, isPlacing], [null, null, false]);
});

test("opening a scene gives up a data set that is still on its way", () => {
  const store = new Store(setup(), { pendingRecipe: { recipe: { name: "moons" } } });
  store.open(setup());
  assert.equal(store.state.pendingRecipe, null);
});

test("zooming is no step to undo, and outlasts undoing an edit", () => {
  const [store, view] = [new Store(setup()), { x1: [0, 5] }];
  store.edit({ points: [point(1)] });
  store.setView(view);
  store.undo();
  assert.deepEqual([ids(store), store.state.scene.view, store.history.canUndo], [[1, 2], view, false]);
});
