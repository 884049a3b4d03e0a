/** A histogram for a task with no classes: of a regression's errors, or of the scores of one class. */

import { byId, setText } from "../../dom.js";
import { classStyleOf } from "../../scene/classes.js";
import { hasTarget } from "../../scene/tasks.js";
import { extent } from "../../scene/view.js";
import { formatCount } from "../../text/numbers.js";

const BINS = 26;

/** @type {(chart: import("../../charts/chart.js").Chart, result: Result) => void} */
export function drawValues(chart, result) {
  const [{ scene, totals }, isRegression] = [result, hasTarget(result.scene)];
  if (!totals) return;
  const values = scene.points.flatMap((point, index) => {
    const stats = point.sampleWeight === 0 ? null : result.statsOf(point, index);
    return (isRegression ? stats?.residual : stats?.value) ?? [];
  });
  const edge = totals.tube ?? 0;
  const [least, most] = extent([-1.5 * edge, 1.5 * edge, ...values]);
  // Many points lie on the tube's edge, so a bin is centred on it, and rounding cannot split them.
  const even = (most - least) / BINS || 1;
  const width = edge > even / 2 ? edge / Math.round(edge / even) : even;
  /** @type {Map<number, number>} */
  const heights = new Map();
  // A score is exactly 0 on the boundary, so its bins begin there, and none mixes inliers with outliers.
  const shift = isRegression ? 0 : 0.5;
  for (const bin of values.map((value) => Math.floor(value / width + 0.5 - shift) + shift))
    heights.set(bin, (heights.get(bin) ?? 0) + 1);

  const [others, beyond] = [totals.points - totals.errors, totals.errors].map(formatCount);
  const summary = isRegression
    ? `Inside the tube or on it: ${others}. Outside: ${beyond}.`
    : `Inliers: ${others}. Outliers: ${beyond}.`;
  const top = 1.15 * Math.max(1, ...heights.values());
  chart.start({
    x: {
      range: [least - 2 * width, most + 2 * width],
      title: isRegression ? "y − f" : "f",
      ends: isRegression ? ["below f", "above f"] : ["outlier", "inlier"],
    },
    y: { range: [0, top], title: "points", isCount: true },
    summary,
  });
  for (const side of [-1, 1])
    chart.boxes(
      [...heights]
        .filter(([bin]) => (isRegression || bin >= 0 ? 1 : -1) === side)
        .map(([bin, height]) => [
          [(bin - 0.44) * width, (bin + 0.44) * width],
          [0, height],
        ]),
      "own",
      { "data-class": classStyleOf(side).letter },
    );
  for (const at of new Set([-edge, edge])) chart.verticalLine(at, isRegression ? "dashed" : "solid");
  chart.label(isRegression ? "tube" : "boundary", [edge, top], [5, 10]);
  setText(byId("weights-counts"), summary);
  setText(byId("weights-worst"), "");
}
