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

export { dot } from "../scene/plane.js";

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

/** @type {(path: Pair[], tolerance: number) => Pair[]} with fewer vertices, yet within `tolerance` of each (Douglas–Peucker) */
export function simplified(path, tolerance) {
  const kept = path.slice(0, 1);
  const ends = path.length > 1 ? [path.length - 1] : [];
  for (let from = 0; ends.length; ) {
    const [start, to] = [path[from], ends[ends.length - 1]];
    const [dx, dy] = [path[to][0] - start[0], path[to][1] - start[1]];
    let [furthest, most] = [0, tolerance ** 2];
    for (let at = from + 1; at < to; at++) {
      const x = path[at][0] - start[0];
      const y = path[at][1] - start[1];
      const along = Math.min(Math.max((x * dx + y * dy) / (dx * dx + dy * dy) || 0, 0), 1);
      const squared = (x - along * dx) ** 2 + (y - along * dy) ** 2;
      if (squared > most) [furthest, most] = [at, squared];
    }
    if (furthest) ends.push(furthest);
    else {
      from = to;
      kept.push(path[to]);
      ends.pop();
    }
  }
  return kept;
}
