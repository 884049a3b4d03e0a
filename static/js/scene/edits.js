/** The edits that every input device shares. Each takes an optional undo step (see `Store.edit`). */

import { config } from "../config.js";
import { enclosing, Viewport, visibleWindow } from "../plot/viewport.js";
import { formatCount } from "../text/numbers.js";
import { DEFAULT_VIEW, newPoint, opposite } from "./scene.js";

/**
 * @import {Store} from "../store.js"
 * @import {Model, Pair, Point, Sign} from "./scene.js"
 */

/**
 * @param {Store} store
 * @param {Pair[]} places
 * @param {Sign} sign
 * @param {unknown} [step]
 * @returns {Point[]} those that there was room for
 */
export function addPoints(store, places, sign, step) {
  const { points } = store.state.scene;
  const added = places.slice(0, config.maxPoints - points.length).map((at) => newPoint(at, sign));
  if (added.length < places.length) {
    store.notify(`A scene holds at most ${formatCount(config.maxPoints)} points. Erase some to add more.`);
  }
  if (added.length) store.edit({ points: [...points, ...added] }, step);
  return added;
}

/**
 * @param {Store} store
 * @param {number} id
 * @param {Pair} at
 * @param {unknown} [step]
 */
export function movePoint(store, id, at, step) {
  changePoint(
    store,
    id,
    (point) => (point.at[0] === at[0] && point.at[1] === at[1] ? point : { ...point, at }),
    step,
  );
}

/**
 * @param {Store} store
 * @param {number} id
 */
export function relabelPoint(store, id) {
  changePoint(store, id, (point) => ({ ...point, sign: opposite(point.sign) }));
}

/**
 * @param {Store} store
 * @param {(point: Point) => boolean} isGone
 * @param {unknown} [step]
 */
export function removePoints(store, isGone, step) {
  const { points } = store.state.scene;
  const kept = points.filter((point) => !isGone(point));
  if (kept.length < points.length) store.edit({ points: kept }, step);
}

/**
 * @param {Store} store
 * @param {Partial<Model>} change
 * @param {unknown} [step]
 */
export function changeModel(store, change, step) {
  const { model } = store.state.scene;
  const changed = { ...model, ...change };
  if (JSON.stringify(changed) !== JSON.stringify(model)) store.edit({ model: changed }, step);
}

/** @param {Store} store */
export function fitView(store) {
  const { points, view } = store.state.scene;
  store.look(
    points.length
      ? enclosing(
          points.map((point) => point.at),
          { mayStretch: view.stretch },
        )
      : DEFAULT_VIEW,
  );
}

/** @type {unknown} the view that `bringIntoView` chose last */
let automaticView = null;

/**
 * Refits the view if a typed place would be out of sight, and again when a mistyped one is corrected.
 * @param {Store} store
 * @param {Pair} at
 */
export function bringIntoView(store, at) {
  const { scene, plotSize } = store.state;
  if (!plotSize) return;
  const viewport = new Viewport(visibleWindow(scene.view, plotSize), plotSize);
  if (viewport.shows(viewport.toPixels(at)) && scene.view !== automaticView) return;
  fitView(store);
  automaticView = store.state.scene.view;
}

/** @param {Store} store */
export function clearScene(store) {
  const { points, view } = store.state.scene;
  if (points.length)
    store.edit({ points: [], names: {}, recipe: null, view: view.stretch ? DEFAULT_VIEW : view });
}

/**
 * @param {Store} store
 * @param {number} id
 * @param {(point: Point) => Point} change
 * @param {unknown} [step]
 */
function changePoint(store, id, change, step) {
  const { points } = store.state.scene;
  const index = points.findIndex((point) => point.id === id);
  if (index < 0) return;
  const changed = change(points[index]);
  if (changed !== points[index]) store.edit({ points: points.with(index, changed) }, step);
}
