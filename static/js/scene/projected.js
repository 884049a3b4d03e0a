/** The views that are fitted to the points (Along w, Principal axes, Predicted against true), and how each follows an edit. */

import { coordinatesIn, mirrored, movedTo, turnedAlong } from "./plane.js";
import { isSameData, widthOf } from "./scene.js";
import { targetOf } from "./tasks.js";
import { enclosing, extent, span, transformed } from "./view.js";

/**
 * @import {ProjectingPlane} from "./plane.js"
 * @typedef {Pick<Api<"ProjectReply">, "coordinates"> & Partial<Api<"ProjectReply">>} ProjectReply
 * @typedef {object} Projected
 * @property {"margin" | "pca" | "predicted"} method
 * @property {Scene} scene what it was worked out for
 * @property {ProjectingPlane | null} plane null in a feature space or among predictions, where only `places` are known
 * @property {Map<Row, Pair>} places
 * @property {number | null} margin
 * @property {number[] | null} explained each principal axis's share of the variance
 * @property {boolean} isTurned whether a drag has turned it, so that upward is no longer the widest other direction
 * @property {View} view the one that fits the points
 * @typedef {Pick<State, "projected" | "projectedView">} Projecting
 */

/** A spread this small beside the other axis's is rounding error, which must not be stretched to fill the plot. */
const FLAT = 1e-6;
/** @type {Pair} */
export const NOWHERE = [Number.NaN, Number.NaN];

/** @type {Row | null} the features last given to a point by the pointer or the arrow keys */
let placed = null;

/** @type {(projected: Pick<Projected, "plane" | "places">, at: Row) => Pair} */
export const placeOf = ({ plane, places }, at) =>
  plane ? coordinatesIn(plane, at) : (places.get(at) ?? NOWHERE);

/** @type {(plane: ProjectingPlane, position: Pair, from?: Row) => Row} a new point lies in the plane itself */
export function place(plane, position, from = plane.origin) {
  placed = movedTo(plane, from, position);
  return placed;
}

/** @type {(scene: Scene, before: Projected) => Row | null} the point that must stay under the pointer as the view changes */
function anchorOf(scene, before) {
  const holds = (/** @type {Scene} */ { points }) => points.some(({ at }) => at === placed);
  return before.plane && holds(scene) && !holds(before.scene) ? placed : null;
}

/** @type {(state: State, method: string) => Projected | null} the one in the state, if it is of this method and these data */
export const projectedBy = ({ projected, scene }, method) =>
  projected?.method === method && isSameData(projected.scene, scene) ? projected : null;

/** @type {(state: State, others: Row[]) => boolean} whether Along w can follow the next answer without /project */
export function canFollowW(state, others) {
  const [{ scene, isDragging }, before] = [state, projectedBy(state, "margin")];
  if (before?.scene.model !== scene.model) return false;
  const isSame = before.scene.points === scene.points;
  if (!before.plane) return isSame && others.every((at) => before.places.has(at));
  const isMoved = before.scene.points.length === scene.points.length && anchorOf(scene, before) !== null;
  return isSame || isDragging || isMoved;
}

/** @type {(state: State, result: Result) => Partial<Projecting>} Along w, turned to a new answer's w */
export function followingW(state, { scene, fit, scaling }) {
  const before = projectedBy(state, "margin");
  if (!before?.plane) return {};
  if (!fit?.w || !fit.margin) return { projected: { ...before, scene, margin: null } };
  const plane = turnedAlong(before.plane, { w: fit.w, b: fit.b }, scaling);
  // With two features, there is only one other direction.
  const isTurned = before.isTurned || (scene.points !== before.scene.points && widthOf(scene) > 2);
  return anchored(state, before, { ...before, scene, plane, margin: fit.margin, isTurned });
}

/**
 * A view from a reply of /project.
 * @param {State} state
 * @param {Pick<Projected, "method" | "scene" | "margin">} asked
 * @param {ProjectReply} reply
 * @param {Row[]} [others] what was sent as `predict`
 * @returns {Projecting}
 */
export function projecting(state, asked, reply, others = []) {
  const before = projectedBy(state, asked.method);
  const rows = [...asked.scene.points.map(({ at }) => at), ...others];
  const positions = [...reply.coordinates, ...(reply.predict_coordinates ?? [])];
  const signs = steadySigns(asked, reply, before);
  const plane = reply.plane ? mirrored(reply.plane, signs) : null;
  /** @type {Projected["places"]} */
  const places = new Map(
    plane ? [] : positions.map(([across, up], index) => [rows[index], [across * signs[0], up * signs[1]]]),
  );
  const found = { ...asked, plane, places, explained: reply.explained ?? null, isTurned: false };
  const projected = { ...found, view: fittedView(found, asked.scene) };
  if (before && anchorOf(state.scene, before)) return anchored(state, before, projected);
  const keepsZoom = before?.scene.model === asked.scene.model;
  return { projected, projectedView: keepsZoom ? state.projectedView : null };
}

/** @type {(state: State, result: Result, others: Row[]) => Partial<Projecting>} Predicted against true. `others` were sent as `predict`. */
export function predicting(state, { scene, fit, reply }, others) {
  if (!fit) return {};
  const rows = [...scene.points.map(({ at }) => at), ...others];
  const values = [...fit.decision, ...(reply.predictions?.decision.flat() ?? [])];
  /** @type {Omit<Projected, "view">} */
  const found = {
    method: "predicted",
    scene,
    plane: null,
    places: new Map(rows.map((at, index) => [at, [values[index], targetOf(at)]])),
    margin: null,
    explained: null,
    isTurned: false,
  };
  const before = projectedBy(state, "predicted");
  const view = before && state.isDragging ? before.view : fittedView(found, scene);
  return { projected: { ...found, view }, projectedView: before && state.projectedView };
}

/** @type {(state: State, before: Projected, after: Projected) => Projecting} keeps the view, but for the anchor's move */
function anchored({ scene, projectedView }, before, after) {
  const anchor = anchorOf(scene, before);
  const [from, to] = [before, after].map((each) => (anchor ? placeOf(each, anchor) : [0, 0]));
  /** @param {View} view */
  const moved = (view) => transformed(view, { shift: [to[0] - from[0], to[1] - from[1]] });
  return {
    projected: { ...after, view: moved(before.view) },
    projectedView: projectedView && moved(projectedView),
  };
}

/**
 * A principal direction has no sign of its own. These keep each point on the side where it was.
 * @type {(asked: Pick<Projected, "method" | "scene">, reply: ProjectReply, before: Projected | null) => number[]}
 */
function steadySigns({ method, scene }, { coordinates, plane }, before) {
  // The plain plot is turned, and never mirrored.
  if (plane?.origin.length === 2 && !before) {
    const [[a, b], [c, d]] = plane.axes;
    return [1, a * d < b * c ? -1 : 1];
  }
  const earlier = before ? scene.points.map(({ at }) => placeOf(before, at)) : [];
  return [0, 1].map((axis) => {
    if (method === "margin" && axis === 0) return 1;
    const mean = coordinates.reduce((sum, position) => sum + position[axis], 0) / coordinates.length;
    const agreement = earlier.reduce(
      (sum, position, index) => sum + (position[axis] * (coordinates[index][axis] - mean) || 0),
      0,
    );
    return agreement < 0 ? -1 : 1;
  });
}

/** @type {(projected: Omit<Projected, "view">, scene: Scene) => View} holds the points, and both margins */
export function fittedView(projected, { points, test }) {
  const { method, margin, plane } = projected;
  const positions = [...points.map(({ at }) => at), ...(test?.points ?? [])]
    .map((at) => placeOf(projected, at))
    .filter(([across, up]) => Number.isFinite(across + up));
  // With the same range on both axes, the view stays put while the model changes.
  if (method === "predicted")
    return enclosing(
      positions.flat().map((value) => [value, value]),
      { mustStretch: true },
    );
  const level = positions[0]?.[1] ?? 0;
  for (const side of [-1, 1]) positions.push([side * (margin ?? 0), level]);
  const [across, up] = [0, 1].map((axis) => span(extent(positions.map((position) => position[axis]))));
  if (up <= FLAT * across) return enclosing(positions);
  // Only distances along w have a meaning, so they get the whole width. A turned plain plot keeps its shape.
  const mustStretch = method === "margin" && plane?.origin.length !== 2;
  const view = enclosing(positions, { mayStretch: true, mustStretch });
  // The axes have long names, which need rows of their own.
  return { ...view, x2: [view.x2[0] - 0.1 * up, view.x2[1] + 0.04 * up] };
}
