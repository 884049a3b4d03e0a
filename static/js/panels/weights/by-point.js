/** What the shown machines, taken together, make of each point. */

import { sideOf } from "../../scene/classes.js";

/** @type {(result: Result) => {point: Point, alpha: number, signedMargin: number}[]} the sum of α and the least y·f, of the points that take part */
export function byPoint({ scene, machines }) {
  const rows = scene.points.map((point) => ({ point, alpha: 0, signedMargin: Infinity }));
  for (const { classes, indices, alphas, decision } of machines)
    for (const [at, index] of indices.entries()) {
      const row = rows[index];
      const side = sideOf(classes, row.point);
      if (!side) continue;
      row.alpha += alphas[at];
      row.signedMargin = Math.min(row.signedMargin, side * decision[at]);
    }
  return rows.filter(({ signedMargin }) => signedMargin < Infinity);
}
