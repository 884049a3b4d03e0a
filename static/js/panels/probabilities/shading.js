/** Paints probabilities on the plot: the surer a class, the deeper its colour. */

import { drawLabel } from "../../plot/annotations.js";
import { positionsAlong } from "../../plot/other-boundaries.js";

export const LINES = [
  { probability: 0.25, text: "¼" },
  { probability: 0.5, text: "½" },
  { probability: 0.75, text: "¾" },
];
/** Each level adds this much to the opacity of those below it. */
const TINT = 0.065;

/** @type {(painter: Painter, axes: Axes, colour: string, regions: Pair[][][]) => void} each region lies within the one before */
export function paintShades(painter, { viewport }, colour, regions) {
  for (const rings of regions) painter.fill(viewport.pathsToPixels(rings), colour, TINT);
}

/**
 * @param {Painter} painter
 * @param {Axes} axes
 * @param {(import("../../plot/contours.js").Level | null)[]} levels one for each of `LINES`, or null to leave it out
 * @param {{colour?: string, isLabelled?: boolean, name?: string}} [look]
 */
export function drawProbabilityLines(painter, { viewport, marks }, levels, look = {}) {
  const { colour = painter.style.colours.ink, isLabelled = true, name = "" } = look;
  const paths = levels.map((level) => viewport.pathsToPixels(level?.lines ?? []));
  painter.stroke(paths.flat(), { colour, width: 1.2, dash: [2, 3] });
  if (!isLabelled) return;
  for (const [index, { text }] of LINES.entries())
    drawLabel(
      painter,
      viewport,
      marks,
      name + text,
      positionsAlong(paths[index], viewport, 0.1 + 0.12 * index),
    );
}
