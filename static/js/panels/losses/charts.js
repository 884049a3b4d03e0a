/** The losses against y·f, the weight on each point, and w against the penalty's ball. */

import { Chart } from "../../charts/chart.js";
import { ball } from "../../charts/norm-balls.js";
import { config } from "../../config.js";
import { byId, find, setText, show } from "../../dom.js";
import { sidesOf } from "../../scene/classes.js";
import { hasTarget } from "../../scene/tasks.js";
import { extent } from "../../scene/view.js";
import { formatCount, subscript } from "../../text/numbers.js";
import { drawRegressionLosses } from "./regression.js";

/** @import {LossFit} from "../losses.js" */

const MAX_BARS = 140;
const MAX_LOSS = 3.2;

export class LossCharts {
  #curves = new Chart("losses-curves");
  #weights = new Chart("losses-weights");
  #ball = new Chart("losses-ball");

  /**
   * @param {LossFit} fit
   * @param {Scene} scene
   * @param {PanelSettings} settings
   */
  draw(fit, scene, settings) {
    const sides = sidesOf(scene);
    /** @type {<T>(values: T[]) => T[]} */
    const present = (values) => values.filter((_, index) => sides[index]);
    const margins = present(fit.errors ?? sides.map((side, index) => side * fit.decision[index]));
    const [counted, points] = [{ ...fit, losses: present(fit.losses) }, present(scene.points)];
    if (hasTarget(scene)) drawRegressionLosses(this.#curves, { ...counted, errors: margins }, points);
    else this.#drawCurves(counted, points, margins, settings.all_losses);
    this.#drawWeights(
      present(fit.point_weights),
      present(sides),
      margins,
      hasTarget(scene) ? "y − f" : "y·f",
    );
    this.#drawBall(fit, settings.penalty);
  }

  /**
   * @param {LossFit} fit
   * @param {Point[]} points
   * @param {number[]} margins
   * @param {boolean} showsAll
   */
  #drawCurves({ loss, losses }, points, margins, showsAll) {
    const { title, curve } = config.losses[loss];
    const [left, right] = extent(curve.map(([margin]) => margin));
    const chart = this.#curves.start({
      x: { range: [left, right], title: "y·f" },
      y: { range: [0, MAX_LOSS], title: "loss" },
      summary: `The ${title} loss against y·f, with the points on it, beside the 0-1 and ramp losses.`,
    });
    chart.curve(
      [
        [left, 1],
        [0, 1],
        [0, 0],
        [right, 0],
      ],
      "faint wide",
    );
    chart.curve(config.ramp, "dotted");
    for (const [name, other] of Object.entries(config.losses)) {
      const key = byId(`losses-key-${name}`);
      const cssClass = name === loss ? "solid" : (key.dataset.look ?? "");
      show(key, name === loss || showsAll || name === "hinge");
      find("path", SVGElement, key).setAttribute("class", cssClass);
      if (!key.hidden) chart.curve(other.curve, cssClass);
    }
    // Clamp points to the chart's edges.
    chart.points(points, (index) => [
      Math.min(Math.max(margins[index], left), right),
      Math.min(losses[index], MAX_LOSS),
    ]);
  }

  /**
   * @param {number[]} weights
   * @param {number[]} sides
   * @param {number[]} margins
   * @param {string} symbol of the margins
   */
  #drawWeights(weights, sides, margins, symbol) {
    const stride = Math.ceil(sides.length / MAX_BARS);
    const order = margins
      .map((_, index) => index)
      .sort((a, b) => margins[a] - margins[b])
      .filter((_, rank) => rank % stride === 0);
    const [least, most] = extent(weights);
    const summary = `${formatCount(weights.filter(Boolean).length)} of ${formatCount(sides.length)} points carry weight`;
    const chart = this.#weights.start({
      x: {
        range: [0, order.length],
        ticks: [],
        title: `the points, by rising ${symbol}`,
      },
      y: { range: [Math.min(least, 0), Math.max(most, 0) || 1], title: "weight" },
      summary,
    });
    for (const side of [-1, 1]) {
      /** @type {[Pair, Pair][]} */
      const bars = order.map((index, rank) => [
        [rank + 0.12, rank + 0.88],
        [0, sides[index] === side ? weights[index] : 0],
      ]);
      chart.boxes(bars, side > 0 ? "positive" : "negative");
    }
    setText(byId("losses-sparsity"), summary);
  }

  /**
   * @param {LossFit} fit
   * @param {PanelSettings["penalty"]} penalty
   */
  #drawBall({ w, landscape }, penalty) {
    if (!w || !landscape) return;
    const { axes, half_width: reach, radius, touching, others } = landscape;
    const [across, up] = axes.map((axis) => `w${subscript(axis + 1)}`);
    const caption = {
      l2: "w lies where a level curve of the loss touches the round ℓ2 ball, so weights shrink but seldom vanish.",
      l1: "w lies where a level curve of the loss touches the ℓ1 ball. At a corner, one weight is exactly 0.",
      none: "With no penalty, w is at the loss’s lowest point.",
    }[penalty];
    const chart = this.#ball.start({
      x: { range: [-reach, reach], title: across },
      y: { range: [-reach, reach], title: up },
      isSquare: true,
      summary: caption,
    });
    if (penalty !== "none") chart.paths([ball(penalty, radius)], "filled shade outlined");
    chart.paths(others, "faint");
    chart.paths(touching, "solid");
    chart.marker([w[axes[0]], w[axes[1]]]);
    chart.label("w", [w[axes[0]], w[axes[1]]], [7, -7]);
    setText(byId("losses-ball-title"), caption);
  }
}
