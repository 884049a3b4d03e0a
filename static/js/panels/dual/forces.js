/** Each support vector's push: as an arrow on the plot, and as a load on a lever. */

import { Chart } from "../../charts/chart.js";
import { byId, setText } from "../../dom.js";
import { drawArrow, toward } from "../../plot/annotations.js";
import { sideColour } from "../../plot/style.js";
import { sidesOf } from "../../scene/classes.js";
import { extent, span } from "../../scene/view.js";
import { formatNumber } from "../../text/numbers.js";

/** In pixels: the arrow length for the largest α, and the gap between an arrow's tip and its point. */
const [LONGEST, CLEARANCE] = [58, 12];

/**
 * Uses the plot's own result, so that the arrows keep up with a drag.
 * @type {Overlay["draw"]}
 */
export function drawForces(painter, { result, solverScaling, viewport, marks }) {
  const fit = result?.fit;
  if (!result || !fit?.w || !fit.margin || !solverScaling) return;
  const greatest = extent(fit.alphas)[1];
  const supporting = marks.filter(
    ({ supportStatus }) => supportStatus !== "plain" && supportStatus !== "absent",
  );
  const unit = painter.style.scale * (supporting.length > 40 ? 0.4 : 1);
  const along = fit.w.map((part, axis) => part * solverScaling.scale[axis] * (fit.margin ?? 0));
  for (const { at, side, point } of supporting) {
    const alpha = result.statsOf(point)?.alpha ?? 0;
    const behind = viewport.toPixels(viewport.fromPixels(at).map((part, axis) => part + side * along[axis]));
    const [tail, tip] = [CLEARANCE + (LONGEST * alpha) / greatest, CLEARANCE].map((length) =>
      toward(at, behind, length * unit),
    );
    // The head shrinks with a short arrow, so that its length stays true.
    const width = Math.min(2.6 * (unit / painter.style.scale), (LONGEST * alpha) / greatest / 6);
    if (alpha) drawArrow(painter, tail, tip, width, sideColour(painter.style, side));
  }
}

export class ForcesView {
  #chart = new Chart("dual-lever");

  /** @type {(forces: Api<"ForcesReply">, alphas: number[], scene: Scene) => void} */
  present({ arms, totals, net, torque }, alphas, scene) {
    const sides = sidesOf(scene);
    const supporting = [...alphas.keys()].filter((index) => alphas[index]);
    const ends = extent(supporting.map((index) => arms[index]));
    const [room, top] = [0.12 * span(ends) + 0.05 * span(extent(arms)) || 1, 1.15 * extent(alphas)[1]];
    const chart = this.#chart.start({
      x: { range: [ends[0] - room, ends[1] + room], title: "place along the boundary" },
      y: { range: [-top, top], title: "push α·y" },
      summary: `The support vectors load the boundary like a lever. The net force is ${formatNumber(net)}, and the torque is ${formatNumber(torque)}.`,
    });
    for (const [side, cssClass] of /** @type {const} */ ([
      [-1, "negative"],
      [1, "positive"],
    ])) {
      const loads = supporting.filter((index) => sides[index] === side);
      chart.paths(
        loads.map((index) => [0, side * alphas[index]].map((push) => [arms[index], push])),
        `${cssClass} bold`,
      );
    }
    chart.horizontalLine(0, "bold");
    chart.points(
      scene.points.map((point, index) => (alphas[index] ? point : null)),
      (index) => [arms[index], sides[index] * alphas[index]],
    );
    setText(byId("dual-net"), formatNumber(net));
    setText(byId("dual-torque"), formatNumber(torque));
    setText(
      byId("dual-balance"),
      scene.model.bias
        ? `Each support vector pushes on the margin with its α. Both classes push with ${formatNumber(totals[0])} in all, centred on the same place, so the margin neither slides nor turns.`
        : "Each support vector pushes on the margin with its α. With no bias, the margin is pinned at the origin, which bears the net force. It does not turn.",
    );
  }
}
