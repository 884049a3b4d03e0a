/**
 * Grows the view to keep points visible. A plot widens the view to its own aspect ratio, so a point can be
 * visible yet outside the view. It would then be lost on a plot of another shape.
 */

import { slicePosition } from "./slice.js";
import { hasTarget, widthOf } from "./tasks.js";
import { enclosing, middle, span, visibleWindow } from "./view.js";

/** @import {Size} from "./view.js" */

/** Padding factor, which leaves room for the outermost point's mark. */
const PADDING = 1.08;

/** @type {(area: Rectangle) => (at: number[]) => boolean} */
function isWithin({ x1, x2 }) {
  // A point dragged against the edge is rounded to the nearest pixel, perhaps outwards.
  const [dx, dy] = [span(x1) / 300, span(x2) / 300];
  const [left, right, bottom, top] = [x1[0] - dx, x1[1] + dx, x2[0] - dy, x2[1] + dy];
  return (at) => at[0] >= left && at[0] <= right && at[1] >= bottom && at[1] <= top;
}

/** @type {(scene: Scene) => Pair[]} of the training points and the test points, in the slice */
export const positionsOf = (scene) =>
  [...scene.points.map(({ at }) => at), ...(scene.test?.points ?? [])].map(slicePosition(scene));

/**
 * Grows the view about its centre to hold the points in `area`. With `staysWithin`, it never exceeds `area`.
 * @type {(scene: Scene, area: Rectangle, staysWithin: boolean, others?: Row[]) => View}
 */
function grown(scene, area, staysWithin, others = []) {
  const [{ points, test, view }, positionOf] = [scene, slicePosition(scene)];
  const [isSeen, centres, reaches] = [isWithin(area), [middle(view.x1), middle(view.x2)], [0, 0]];
  /** @param {Row} row */
  const reach = (row) => {
    const at = positionOf(row);
    if (!isSeen(at)) return;
    reaches[0] = Math.max(reaches[0], Math.abs(at[0] - centres[0]));
    reaches[1] = Math.max(reaches[1], Math.abs(at[1] - centres[1]));
  };
  // This runs on every pointer move, so avoid copying the points.
  for (const { at } of points) reach(at);
  test?.points.forEach(reach);
  others.forEach(reach);
  const [x1, x2] = /** @type {const} */ (["x1", "x2"]).map((name, axis) => {
    const half = Math.min(PADDING * reaches[axis], staysWithin ? span(area[name]) / 2 : Infinity);
    const ends = /** @type {Pair} */ ([centres[axis] - half, centres[axis] + half]);
    return span(ends) > 1.001 * span(view[name]) ? ends : view[name];
  });
  return x1 === view.x1 && x2 === view.x2 ? view : { ...view, x1, x2 };
}

/** @type {(scene: Scene, view: View) => Scene} */
const withView = (scene, view) => (view === scene.view ? scene : { ...scene, view });

/** @type {(scene: Scene) => Scene} a feature and a target have no common scale, so a regression fills the plot */
export const withOwnScales = (scene) =>
  hasTarget(scene) && !scene.view.stretch ? withView(scene, { ...scene.view, stretch: true }) : scene;

/** @type {(scene: Scene, size: Size | null, others?: Row[]) => Scene} does not change what a plot of this size shows */
export function fitToVisiblePoints(scene, size, others) {
  if (!size) return scene;
  return withView(scene, grown(scene, visibleWindow(scene.view, size), true, others));
}

/**
 * Pads the view for links and exports, so that no screen clips a mark.
 * @param {Pick<State, "scene"> & Partial<Pick<State, "plotSize" | "tested">>} state
 */
export function withPortableView({ scene, plotSize = null, tested }) {
  const seen = fitToVisiblePoints(scene, plotSize, tested?.points);
  // Keep a view that the author zoomed to leave out some training points.
  return showsAll({ ...seen, test: null })
    ? withView(seen, grown(seen, seen.view, false, tested?.points))
    : seen;
}

/** @type {(scene: Scene) => boolean} */
export const showsAll = (scene) => positionsOf(scene).every(isWithin(scene.view));

/** @type {(scene: Scene) => View} two features picked from many have no common scale to keep */
export function viewOfAll(scene) {
  const positions = positionsOf(scene);
  if (!positions.length) return scene.view;
  return enclosing(positions, {
    mayStretch: scene.view.stretch,
    mustStretch: widthOf(scene) > 2 || hasTarget(scene),
  });
}

/** @type {(scene: Scene) => Scene} refits the view only if it leaves out a point */
export const fitToAllPoints = (scene) => (showsAll(scene) ? scene : withView(scene, viewOfAll(scene)));
