/** Cutting polygons and lines by a linear function, in any dimension. */

/** @typedef {(position: number[]) => number} Linear */

/**
 * @template {number[]} T
 * @param {T} from
 * @param {T} to
 * @param {number} share
 * @returns {T}
 */
export const between = (from, to, share) =>
  /** @type {T} */ (from.map((value, axis) => value + (to[axis] - value) * share));

/** @type {(centre: Pair, arm: number) => Pair[][]} the two strokes of an × */
export const cross = ([x, y], arm) =>
  [arm, -arm].map((rise) => [
    [x - arm, y - rise],
    [x + arm, y + rise],
  ]);

/**
 * @param {number[]} left
 * @param {number[]} right
 */
export const dot = (left, right) => left.reduce((sum, value, axis) => sum + value * right[axis], 0);

/**
 * The part of a convex polygon where `f` ≥ 0, and the ends of the cut.
 * @template {number[]} T
 * @param {T[]} polygon
 * @param {Linear} f
 * @returns {{kept: T[], cut: T[]}}
 */
export function clip(polygon, f) {
  const values = polygon.map((corner) => f(corner));
  /** @type {{kept: T[], cut: T[]}} */
  const parts = { kept: [], cut: [] };
  polygon.forEach((corner, index) => {
    const next = (index + 1) % polygon.length;
    if (values[index] >= 0) parts.kept.push(corner);
    if (values[index] >= 0 !== values[next] >= 0) {
      const crossing = between(corner, polygon[next], values[index] / (values[index] - values[next]));
      parts.kept.push(crossing);
      parts.cut.push(crossing);
    }
  });
  return parts;
}

/** @type {(rectangle: {x1: number[], x2: number[]}) => [number, number][]} */
export const corners = ({ x1, x2 }) => [
  [x1[0], x2[0]],
  [x1[1], x2[0]],
  [x1[1], x2[1]],
  [x1[0], x2[1]],
];

/**
 * From a plot's units to those that the SVM was solved in.
 * @type {(scaling: Scaling, place: number[]) => [number, number]}
 */
export const scaled = ({ mean, scale }, [x1, x2]) => [(x1 - mean[0]) / scale[0], (x2 - mean[1]) / scale[1]];

/** @type {typeof scaled} the inverse of `scaled` */
export const unscaled = ({ mean, scale }, [u1, u2]) => [u1 * scale[0] + mean[0], u2 * scale[1] + mean[1]];

/** @type {(parts: number[]) => [number, number]} pads a 1D position with 0 */
export const inPlane = ([first, second = 0]) => [first, second];
