/** The margins' distribution, the ramp loss, and the bounds as m grows. */

import { Chart, histogram } from "../../charts/chart.js";
import { byId, setText } from "../../dom.js";
import { extent } from "../../scene/view.js";
import { formatCount, formatNumber, formatPercent } from "../../text/numbers.js";

/** @type {Pair} */
const MARGINS = [-2, 4];
/** @type {Pair} */
const RAMP = [-1, 2.5];
/** A logarithmic axis cannot show 0, so smaller errors are drawn at this value. */
const MIN_ERROR = 0.001;

/** @type {(bins: {ends: Pair, size: number}[]) => [Pair, Pair][]} */
const asBoxes = (bins) => bins.filter(({ size }) => size).map(({ ends, size }) => [ends, [0, size]]);

export class BoundCharts {
  #margins = new Chart("bounds-margins");
  #curve = new Chart("bounds-curve");
  #ramp = new Chart("bounds-ramp");

  /** @param {(theta: number, step: unknown) => void} onTheta */
  constructor(onTheta) {
    this.#margins.scrub(onTheta);
    this.#ramp.scrub(onTheta);
  }

  /**
   * @param {number[]} margins
   * @param {Api<"ThetaReply">} atTheta
   */
  drawMargins(margins, { theta, margin_error }) {
    // A bin includes its upper end, as the margin error does, so that the support vectors at 1 stay together.
    const lowered = margins.map((margin) => margin - 1e-6);
    const [all, below] = [lowered, lowered.filter((margin) => margin <= theta)].map((values) =>
      histogram(values, MARGINS, 60),
    );
    const summary = `${formatPercent(margin_error)} of the points have y·f ≤ θ`;
    const top = Math.max(...all.map(({ size }) => size), 2);
    const chart = this.#margins.start({
      x: { range: MARGINS, title: "y·f" },
      y: { range: [0, 1.1 * top], title: "points" },
      summary,
    });
    chart.boxes(asBoxes(all), "light");
    chart.boxes(asBoxes(below), "dark");
    chart.verticalLine(theta, "bold");
    chart.label("θ", [theta, 1.1 * top], [-5, 0]);
    setText(byId("bounds-margin-error"), summary);
  }

  /**
   * @param {Api<"StageReply">[]} stages
   * @param {string} name of the bound
   * @param {(stage: Api<"StageReply">) => number | null} boundAt
   * @param {number} size of the scene
   */
  drawCurve(stages, name, boundAt, size) {
    const highest = Math.min(Math.max(...stages.map((stage) => boundAt(stage) ?? 1), 10), 1e6);
    const last = stages.findLast((stage) => boundAt(stage) !== null);
    const useful = stages.find((stage) => (boundAt(stage) ?? 1) < 1);
    const outcome = useful ? `is first below 1 at m = ${formatCount(useful.size)}` : "is never below 1 here";
    const summary = last
      ? `The ${name} ${outcome}. At m = ${formatCount(last.size)} it is ${formatNumber(boundAt(last) ?? 0)}, and the test error is ${formatNumber(last.test_error)}.`
      : `There is no ${name} at any of these sizes.`;
    setText(byId("curve-finding"), summary);
    const range = extent(stages.map((stage) => stage.size));
    const chart = this.#curve.start({
      x: {
        range,
        isLog: true,
        title: "m, the number of training points",
        format: formatCount,
        ...(range[1] < 1000 && {
          ticks: stages.map((stage) => stage.size).filter((at, index, all) => !(at * 1.25 > all[index + 1])),
        }),
      },
      y: {
        range: [MIN_ERROR, 2 * highest],
        isLog: true,
        title: "error or bound",
        ...(highest <= 100 && { ticks: [MIN_ERROR, 0.01, 0.1, 1, 10] }),
        format: (value) => `${value === MIN_ERROR ? "≤" : ""}${formatNumber(value)}`,
      },
      summary,
    });
    chart.boxes([[range, [1, 2 * highest]]], "shade");
    chart.label("above 1: no promise", [range[1], 2 * highest], [-5, 0]);
    chart.verticalLine(size, "cursor");
    /** @param {(stage: Api<"StageReply">) => number | null} read */
    const positionsOf = (read) =>
      stages.map((stage) => [
        stage.size,
        read(stage) === null ? null : Math.max(read(stage) ?? 0, MIN_ERROR),
      ]);
    chart.namedCurves([
      { name, positions: positionsOf(boundAt), look: "bold" },
      { name: "test error", positions: positionsOf((stage) => stage.test_error), look: "faint wide" },
    ]);
  }

  /**
   * @param {number[]} margins
   * @param {Api<"ThetaReply">} atTheta
   * @param {number} error on the training points
   */
  drawRamp(margins, { theta, margin_error, ramp_loss }, error) {
    const [low, high] = RAMP;
    const chart = this.#ramp.start({
      x: { range: RAMP, title: "y·f" },
      y: { range: [-0.08, 1.15], ticks: [0, 0.5, 1], title: "loss" },
      summary: "The ramp loss falls from 1 at y·f = 0 to 0 at θ, between the 0-1 loss and the margin error.",
    });
    /** @type {(from: number, to: number) => number[][]} */
    const falling = (from, to) => [
      [low, 1],
      [from, 1],
      [to, 0],
      [high, 0],
    ];
    chart.paths(
      [
        [
          [0, 0],
          [0, 1],
          [theta, 1],
          [theta, 0],
        ],
      ],
      "filled shade",
    );
    chart.curve(falling(0, 0), "faint wide");
    chart.curve(falling(theta, theta), "dashed");
    chart.curve(falling(0, theta), "bold");
    chart.label("θ", [theta, 1.08], [3, 0]);
    chart.label("0-1 loss", [0, 0.25], [-6, 0]);
    chart.label("ramp", [theta / 2, 0.5], [theta < 0.6 ? -14 : 9, 0]);
    chart.label("margin error", [theta, 0.85], [6, 0]);
    const positions = new Set(
      margins.map((margin) => Math.round(50 * Math.min(Math.max(margin, low), high)) / 50),
    );
    for (const margin of positions)
      chart.marker([margin, Math.min(Math.max(1 - margin / theta, 0), 1)], "small");
    for (const [name, value] of Object.entries({ error, loss: ramp_loss, margin: margin_error }))
      setText(byId(`ramp-${name}`), formatPercent(value));
  }
}
