/** A regression's scores, and its predictions against the truth. */

import { byId, setText } from "../../dom.js";
import { extent, span } from "../../scene/view.js";
import { formatNumber } from "../../text/numbers.js";

const MARK = { classIndex: 1 };

/** @type {(id: string, score: Api<"RegressionScore">) => void} */
export function drawRegressionScore(id, { rmse, r2 }) {
  setText(byId(`${id}-error`), formatNumber(rmse));
  setText(byId(`${id}-r2`), r2 === null ? "none, as they do not vary," : formatNumber(r2));
}

/** @type {(chart: import("../../charts/chart.js").Chart, tested: Api<"TestedTargets">) => void} */
export function drawPredictions(chart, { targets, predicted }) {
  const [low, high] = extent([...targets, ...predicted]);
  const room = 0.06 * (span([low, high]) || Math.abs(high) || 1);
  /** @type {Pair} */
  const range = [low - room, high + room];
  chart.start({
    x: { range, title: "predicted" },
    y: { range, title: "true" },
    summary: "The test points’ true targets against their predictions.",
  });
  chart.paths([range.map((at) => [at, at])], "dashed");
  chart.points(
    targets.map(() => MARK),
    (index) => [predicted[index], targets[index]],
  );
}
