/** The slice: two coordinates on the axes, with the others held still. With no others, it is the plain plot. */

import { hasTarget, widthOf } from "./tasks.js";

/** @type {Pair} */
const FIRST_TWO = [0, 1];

/** @type {(scene: Scene) => Pair | null} the features on its axes, or null until two have been chosen among more */
export function chosenPair(scene) {
  const [width, features] = [widthOf(scene), scene.projection?.features];
  if (width <= 2) return FIRST_TWO;
  return features?.every((index) => index < width) ? features : null;
}

/** @type {(scene: Scene) => Pair} */
export const slicePair = (scene) =>
  chosenPair(scene) ?? (hasTarget(scene) ? [0, widthOf(scene) - 1] : FIRST_TWO);

/** @type {(scene: Scene) => (at: Row) => Pair} */
export function slicePosition(scene) {
  if (widthOf(scene) === 2) return (at) => /** @type {Pair} */ (at);
  const [across, up] = slicePair(scene);
  return (at) => [at[across], at[up] ?? 0];
}

/** @type {WeakMap<Point[], Row>} */
const mediansByPoints = new WeakMap();

/** @type {(scene: Pick<Scene, "points"> & Partial<Scene>) => Row} zeros if there are no points */
export function mediansOf(scene) {
  const { points } = scene;
  if (!points.length) return Array(widthOf(scene)).fill(0);
  const [column, half] = [new Float64Array(points.length), (points.length - 1) / 2];
  const medians =
    mediansByPoints.get(points) ??
    points[0].at.map((_, feature) => {
      for (let index = 0; index < points.length; index++) column[index] = points[index].at[feature];
      column.sort();
      return (column[Math.floor(half)] + column[Math.ceil(half)]) / 2;
    });
  mediansByPoints.set(points, medians);
  return medians;
}

/** @type {(scene: Scene) => Row} where the other features are held */
export const throughOf = (scene) => scene.projection?.through ?? mediansOf(scene);

/** @type {WeakMap<Point[], Pair[]>} */
const rangesByPoints = new WeakMap();

/** @type {(points: Point[]) => Pair[]} each feature's least and greatest value */
export function rangesOf(points) {
  const known = rangesByPoints.get(points);
  if (known) return known;
  const ranges = (points[0]?.at ?? []).map((value) => /** @type {Pair} */ ([value, value]));
  for (const { at } of points)
    for (let feature = 0; feature < at.length; feature++) {
      if (at[feature] < ranges[feature][0]) ranges[feature][0] = at[feature];
      if (at[feature] > ranges[feature][1]) ranges[feature][1] = at[feature];
    }
  rangesByPoints.set(points, ranges);
  return ranges;
}
