/** A linear SVM's w, in terms that can be compared. */

import { sideIn } from "../../scene/classes.js";

/** @type {(rows: Row[]) => number[]} each feature's standard deviation */
export function spreadsOf(rows) {
  const [sums, squares] = [0, 0].map(() => new Float64Array(rows[0].length));
  for (const row of rows) for (let at = 0; at < row.length; at++) sums[at] += row[at] - rows[0][at];
  const means = rows[0].map((first, at) => first + sums[at] / rows.length);
  for (const row of rows) for (let at = 0; at < row.length; at++) squares[at] += (row[at] - means[at]) ** 2;
  return [...squares].map((sum) => Math.sqrt(sum / rows.length));
}

/** @type {(machine: Pick<Fit, "w" | "scaling" | "target_scaling">) => number[]} w in the data's own units */
export const slopesOf = ({ w, scaling, target_scaling }) =>
  (w ?? []).map((weight, at) => (weight * (target_scaling?.scale ?? 1)) / (scaling?.scale[at] ?? 1));

/** @type {(rows: number[][]) => number[]} */
const meanOf = (rows) => rows[0].map((_, at) => rows.reduce((sum, row) => sum + row[at], 0) / rows.length);

/**
 * How far f moves when a feature rises by its standard deviation, which no change of units alters.
 * Several machines share no sign, so they give the mean size.
 * @type {(result: Result) => number[]}
 */
export function effectsOf({ scene, machines, pair }) {
  const spreads = spreadsOf(scene.points.map((point) => point.at));
  const effects = machines.map((machine) => slopesOf(machine).map((slope, at) => slope * spreads[at]));
  return pair ? effects[0] : meanOf(effects.map((row) => row.map(Math.abs)));
}

/** @type {(result: Result, classIndex: ClassIndex) => number[]} the mean w of the class's machines, turned towards it */
export const slopesTowards = ({ machines }, classIndex) =>
  meanOf(
    machines
      .filter(({ classes }) => classes.includes(classIndex))
      .map((machine) => slopesOf(machine).map((slope) => slope * sideIn(machine.classes, classIndex))),
  );
