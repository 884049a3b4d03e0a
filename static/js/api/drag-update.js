/** Expands the brief reply sent during a drag into a full `Fit`, so that other modules need no special case. */

import { onGrid, traced } from "./sketch.js";

/** @import {Role} from "./result.js" */

const SURFACE_SIZE = 33;
const NO_CURVES = { negative_margin: [], boundary: [], positive_margin: [] };

/**
 * @param {Fit & {sketch: number[][] | null}} brief
 * @param {number[]} labels
 * @param {Rectangle & {resolution: number, surface: boolean}} view
 * @returns {Fit}
 */
export function expandDragUpdate(brief, labels, view) {
  const { alphas, decision, standings, sketch } = brief;
  /** @type {Role[]} */
  const roles = Array(labels.length).fill("outside");
  const slacks = labels.map((sign, index) => (alphas[index] ? Math.max(1 - sign * decision[index], 0) : 0));
  for (const index of standings.free) roles[index] = "on_margin";
  for (const index of standings.bounded) roles[index] = slacks[index] ? "inside_margin" : "on_margin";
  for (const index of standings.wrong) roles[index] = "misclassified";
  return {
    ...brief,
    roles,
    slacks,
    support_vectors: [...alphas.keys()].filter((index) => alphas[index]),
    ...(brief.contours ? {} : { contours: NO_CURVES, regions: NO_CURVES }),
    ...(sketch && traced(onGrid(sketch, view.resolution), view)),
    ...(sketch && view.surface && { surface: onGrid(sketch, SURFACE_SIZE).map((row) => [...row]) }),
  };
}
