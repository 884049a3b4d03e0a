/** Platt's sigmoid over the SVM's f, with points beside it. */

import { shareAxis } from "../../charts/chart.js";
import { extent, span } from "../../scene/view.js";
import { probabilityAt } from "./calibration.js";

const STEPS = 80;

/**
 * @param {import("../../charts/chart.js").Chart} chart
 * @param {Api<"SigmoidReply">} sigmoid
 * @param {{classIndex: ClassIndex, at: Pair}[]} marks each at its f and a height
 * @param {{title: string, summary: string}} words `title` is the upward axis's
 */
export function drawSigmoid(chart, sigmoid, marks, { title, summary }) {
  const ends = extent([-1, 1, ...marks.map(({ at }) => at[0])]);
  const [low, high] = [ends[0] - span(ends) / 25, ends[1] + span(ends) / 25];
  chart.start({
    x: { range: [low, high], title: "f, the SVM’s score" },
    y: { ...shareAxis(title), range: [-0.06, 1.06], ticks: [0, 0.25, 0.5, 0.75, 1] },
    summary,
  });
  const scores = Array.from({ length: STEPS + 1 }, (_, step) => low + ((high - low) * step) / STEPS);
  chart.points(marks, (index) => marks[index].at);
  /** @type {Pair[]} */
  const curve = scores.map((f) => [f, probabilityAt(sigmoid, f)]);
  chart.curve(curve, "solid bold");
  // Halfway up, the name is clear of the marks at 0 and 1.
  chart.label("Platt", curve.find(([, height]) => height > 0.4) ?? curve[STEPS / 2], [8, 8]);
}
