/** A histogram of y·f, which any classifier has. */

import { byId, setText } from "../../dom.js";
import { roundStep } from "../../plot/ticks.js";
import { classStyleOf } from "../../scene/classes.js";
import { extent } from "../../scene/view.js";
import { formatCount } from "../../text/numbers.js";
import { byPoint } from "./by-point.js";

const BINS = 26;
/** An optimum's y·f this close to 1 is on the margin. */
const ON_MARGIN = 1e-6;

/**
 * Bins end at 0, so that none mixes right points with wrong ones. Where there is room, one is centred on 1,
 * so that rounding cannot split the points on the margin.
 * @param {number} span
 */
const binWidth = (span) => (span > 2 * BINS ? roundStep(span / BINS) : 1 / (Math.floor(BINS / span) + 0.5));

/** @type {(chart: import("../../charts/chart.js").Chart, result: Result) => void} */
export function drawScores(chart, result) {
  const rows = byPoint(result).toSorted((a, b) => a.point.classIndex - b.point.classIndex);
  const [least, most] = extent([0, 1.5, ...rows.map((row) => row.signedMargin)]);
  // Room for the boundary's label, on its left.
  const low = Math.min(least, -0.4 * most);
  const width = binWidth(most - low);

  /** @type {Map<number, number>} each bin's height, by its upper end in widths */
  const heights = new Map();
  /** @type {Map<ClassIndex, Map<number, Pair>>} each class's part of each bin */
  const stacks = new Map();
  for (const { point, signedMargin } of rows) {
    const bin = Math.ceil(signedMargin / width);
    const [below, stack] = [heights.get(bin) ?? 0, stacks.get(point.classIndex) ?? new Map()];
    heights.set(bin, below + 1);
    stacks.set(point.classIndex, stack.set(bin, [stack.get(bin)?.[0] ?? below, below + 1]));
  }

  const wrong = rows.filter((row) => row.signedMargin <= 0).length;
  const clear = rows.filter((row) => row.signedMargin >= 1 - ON_MARGIN).length;
  const [wrongs, inside, beyond] = [wrong, rows.length - wrong - clear, clear].map(formatCount);
  const summary = `Wrong side: ${wrongs}. Inside the margin: ${inside}. On it or beyond: ${beyond}.`;
  const top = 1.15 * Math.max(...heights.values());
  chart.start({
    x: { range: [low - width, most + width], title: "y·f", ends: ["wrong", "right"] },
    y: { range: [0, top], title: "points", isCount: true },
    summary,
  });
  for (const [classIndex, stack] of stacks)
    chart.boxes(
      [...stack].map(([bin, part]) => [[(bin - 0.94) * width, (bin - 0.06) * width], part]),
      "own",
      { "data-class": classStyleOf(classIndex).letter },
    );
  chart.verticalLine(0, "solid");
  chart.verticalLine(1, "dashed");
  chart.label("boundary", [0, top], [-5, 10]);
  // A row lower, since on a narrow chart the boundary's label moves to its right.
  chart.label("margin", [1, top], [5, 26]);
  setText(byId("weights-counts"), summary);
  setText(byId("weights-worst"), result.pair ? "" : "Each point counts once, by its worst machine.");
}
