/** The edits that every input device shares. Each takes an optional undo step (see `Store.edit`). */

import { config } from "../config.js";
import { formatCount } from "../text/numbers.js";
import { viewOfAll } from "./auto-fit.js";
import { nextClass } from "./classes.js";
import { DEFAULT_VIEW, isSameRow, newPoint, widthOf, withSampleWeight } from "./scene.js";
import { slicePosition } from "./slice.js";
import { featureCountOf, hasClasses } from "./tasks.js";
import { span, visibleWindow } from "./view.js";

/**
 * @param {Store} store
 * @param {Row[]} positions
 * @param {ClassIndex} classIndex
 * @param {unknown} [step]
 * @returns {Point[]} those added, which may be fewer at the limit on points
 */
export function addPoints(store, positions, classIndex, step) {
  const { points } = store.state.scene;
  const most = Math.min(config.maxPoints, Math.floor(config.maxNumbers / widthOf(store.state.scene)));
  const added = positions
    .slice(0, Math.max(most - points.length, 0))
    .map((at) => newPoint(constrained(store, at), classIndex));
  if (added.length < positions.length) {
    store.notify(`A scene holds at most ${formatCount(most)} points. Erase some to add more.`);
  }
  if (added.length) store.edit({ points: [...points, ...added] }, step);
  return added;
}

/** @type {(store: Store, id: number, at: Row, step?: unknown) => void} */
export function movePoint(store, id, position, step) {
  const at = constrained(store, position);
  changePoint(store, id, (point) => (isSameRow(point.at, at) ? point : { ...point, at }), step);
}

/** @type {(store: Store, at: Row) => Row} */
const constrained = (store, at) => (store.state.scene.on_line && at.length === 2 ? [at[0], 0] : at);

/** @type {(store: Store, isOnLine: boolean) => void} turning it on moves every point to x₂ = 0 */
export function constrainToLine(store, isOnLine) {
  const { points, view } = store.state.scene;
  if (!isOnLine) return store.edit({ on_line: false });
  // New points replace the drawing, so that it is kept among the recent scenes.
  const dropped = points.every(({ at }) => at[1] === 0)
    ? points
    : points.map(({ at, classIndex, sampleWeight }) =>
        withSampleWeight(newPoint([at[0], 0], classIndex), sampleWeight),
      );
  const half = span(view.x2) / 2;
  store.edit({ on_line: true, points: dropped, recipe: null, view: { ...view, x2: [-half, half] } });
}

/** @type {(store: Store, id: number) => void} */
export function relabelPoint(store, id) {
  if (!hasClasses(store.state.scene)) return;
  changePoint(store, id, (point) => ({
    ...point,
    classIndex: nextClass(store.state.scene, point.classIndex),
  }));
}

/** @type {(store: Store, id: number, sampleWeight: number) => void} */
export function setSampleWeight(store, id, sampleWeight) {
  changePoint(store, id, (point) =>
    (point.sampleWeight ?? 1) === sampleWeight ? point : withSampleWeight(point, sampleWeight),
  );
}

/** @type {(store: Store, isGone: (point: Point) => boolean, step?: unknown) => void} */
export function removePoints(store, isGone, step) {
  const { points } = store.state.scene;
  const kept = points.filter((point) => !isGone(point));
  if (kept.length < points.length)
    store.edit({ points: kept, ...(!kept.length && { projection: null }) }, step);
}

/** @type {(model: Model, change: Partial<Model>) => Model} naming a built-in map or kernel drops the typed one */
export const changedModel = (model, change) => ({
  ...model,
  ...(change.feature_map && { features: undefined }),
  ...(change.kernel && { kernel_formula: undefined }),
  ...change,
});

/** @type {(width: number) => string[]} typed features to start from */
export const exampleFeatures = (width) =>
  width === 1 ? ["x1", "x1^2"] : ["x1", "x2", width === 2 ? "x1*x2" : "||x||^2"];

/** @type {(store: Store, change: Partial<Model>, step?: unknown) => void} */
export function changeModel(store, change, step) {
  const { model } = store.state.scene;
  const [changed, width] = [changedModel(model, change), featureCountOf(store.state.scene)];
  // The built-in maps need two features.
  if (changed.space === "map" && width !== 2) changed.features ??= exampleFeatures(width);
  if (JSON.stringify(changed) !== JSON.stringify(model)) store.edit({ model: changed }, step);
}

/** @param {Store} store */
export function fitView(store) {
  const { scene } = store.state;
  store.setView(scene.points.length || scene.test ? viewOfAll(scene) : DEFAULT_VIEW);
}

/**
 * Refits the view if typed coordinates lie outside it, and again when a typo is corrected.
 * @param {Store} store
 * @param {Row} row
 */
export function bringIntoView(store, row) {
  const { scene, plotSize, automaticView } = store.state;
  if (!plotSize) return;
  const at = slicePosition(scene)(row);
  const { x1, x2 } = visibleWindow(scene.view, plotSize);
  const isInView = [x1, x2].every(([low, high], axis) => at[axis] >= low && at[axis] <= high);
  if (isInView && scene.view !== automaticView) return;
  fitView(store);
  store.set({ automaticView: store.state.scene.view });
}

/** @type {(store: Store, id: number, change: (point: Point) => Point, step?: unknown) => void} */
function changePoint(store, id, change, step) {
  const { points } = store.state.scene;
  const index = points.findIndex((point) => point.id === id);
  if (index < 0) return;
  const changed = change(points[index]);
  if (changed !== points[index]) store.edit({ points: points.with(index, changed) }, step);
}
