/** The position of the user's line, in the plane where the SVM's boundary is straight. */

import { dot, scaled } from "../../plot/geometry.js";
import { featureProjection, NO_SCALING } from "../../plot/projection.js";
import { extent, middle, span } from "../../scene/view.js";

/**
 * @typedef {object} UserLine
 * @property {number} angle of the normal, in degrees
 * @property {Pair} normal
 * @property {Pair} through its pivot
 * @property {number} shift along the normal, from the centre of the points
 * @property {number} reach from that centre to the furthest corner of their box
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

/**
 * @param {State} state with at least one point
 * @returns {UserLine}
 */
export function userLine(state) {
  const { angle, through: stored } = state.panelSettings;
  const positions = positionsOf(state);
  const ends = [0, 1].map((axis) => extent(positions.map((position) => position[axis])));
  const centre = /** @type {Pair} */ (ends.map(middle));
  const reach = Math.hypot(...ends.map(span)) / 2 || 1;
  // Ignore a stored pivot that is far away, since it may come from other data or another space.
  const isNear = stored && Math.hypot(stored[0] - centre[0], stored[1] - centre[1]) <= 2.5 * reach;
  /** @type {Pair} */
  const through = state.scene.model.bias ? (isNear ? stored : centre) : [0, 0];
  const normal = normalAt(angle);
  return { angle, normal, through, reach, shift: dot(normal, through) - dot(normal, centre) };
}

/** @type {(line: UserLine, shift: number) => Pair} */
export const shifted = ({ through, normal, shift }, wanted) => [
  through[0] + (wanted - shift) * normal[0],
  through[1] + (wanted - shift) * normal[1],
];
