/** The position of the user's line, in the plane where the SVM's boundary is straight. */

import { dot, scaled } from "../../plot/geometry.js";
import { featureProjection, hasPlane, NO_SCALING } from "../../plot/projection.js";
import { extent, middle, span } from "../../scene/view.js";

/**
 * @typedef {object} UserLine
 * @property {number} angle of the normal, in degrees
 * @property {Pair} normal
 * @property {Pair} through its pivot
 * @property {number} length ‖w‖
 * @property {number} b
 * @property {Pair} bRange the b of the parallel lines that just clear the points
 */

/** @type {(degrees: number) => Pair} */
export const normalAt = (degrees) => [
  Math.cos((degrees * Math.PI) / 180),
  Math.sin((degrees * Math.PI) / 180),
];

/** @param {State} state */
function positionsOf(state) {
  const { points, model } = state.scene;
  if (model.space === "map") {
    const projection = featureProjection(state);
    return points.map((point) => projection.project(point.at));
  }
  const scaling = (model.standardize && state.result?.scaling) || NO_SCALING;
  return points.map(({ at }) => scaled(scaling, at));
}

/** @type {(state: State) => {centre: Pair, reach: number, isNear: (position: Pair) => boolean}} of the points */
function spreadOf(state) {
  const positions = positionsOf(state);
  const ends = [0, 1].map((axis) => extent(positions.map((position) => position[axis])));
  const centre = /** @type {Pair} */ (ends.map(middle));
  const reach = Math.hypot(...ends.map(span)) / 2 || 1;
  return { centre, reach, isNear: ([u, v]) => Math.hypot(u - centre[0], v - centre[1]) <= 2.5 * reach };
}

/** @type {(state: State, w: Pair, b: number) => Partial<PanelSettings> | null} null if that line is too far from the points */
export function settingsOfLine(state, w, b) {
  const [{ centre, isNear }, length] = [spreadOf(state), Math.hypot(...w)];
  const steps = (dot(w, centre) + b) / length ** 2;
  /** @type {Pair} */
  const through = [centre[0] - steps * w[0], centre[1] - steps * w[1]];
  const angle = ((Math.atan2(w[1], w[0]) * 180) / Math.PI + 360) % 360;
  return isNear(through) || !state.scene.model.bias ? { angle, through, w_length: length } : null;
}

/**
 * @param {State} state with at least one point
 * @returns {UserLine}
 */
export function userLine(state) {
  const [{ angle, through: stored }, { centre, reach, isNear }] = [state.panelSettings, spreadOf(state)];
  // Ignore a stored pivot that is far away, since it may come from other data or another space.
  /** @type {Pair} */
  const through = state.scene.model.bias ? (stored && isNear(stored) ? stored : centre) : [0, 0];
  const normal = normalAt(angle);
  const length = state.panelSettings.w_length ?? 1;
  const bRange = /** @type {Pair} */ ([-reach, reach].map((end) => length * (end - dot(normal, centre))));
  return { angle, normal, through, length, b: -length * dot(normal, through), bRange };
}

/** @type {(state: State, b: number) => Pair | null} the pivot of the parallel line with this bias, unless it is too far away */
export function shifted(state, wanted) {
  const { through, normal, length, b } = userLine(state);
  const moved = /** @type {Pair} */ (
    through.map((part, axis) => part + ((b - wanted) / length) * normal[axis])
  );
  if (spreadOf(state).isNear(moved)) return moved;
  return settingsOfLine(state, [length * normal[0], length * normal[1]], wanted)?.through ?? null;
}

export const TOO_FAR = "That line passes far from all the points, so it was not drawn.";

/**
 * A line that has never been moved passes through the points' middle. It must stay there when they are edited.
 * @param {Store} store
 */
export function holdLineStill(store) {
  /** @type {State | null} */
  let before = null;
  store.watch(
    (state) => [state.panel, state.scene, state.result],
    (state) => {
      const last = before;
      const isLoose = state.panel === "beat" && !state.panelSettings.through && state.scene.model.bias;
      before = isLoose && hasPlane(state) && state.scene.points.length ? state : null;
      if (!last || !before || last.scene.points === state.scene.points) return;
      const ids = new Set(last.scene.points.map(({ id }) => id));
      if (state.scene.points.some(({ id }) => ids.has(id)))
        store.setPanelSettings({ through: userLine(last).through });
    },
  );
}
