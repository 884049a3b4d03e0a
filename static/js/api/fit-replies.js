/** Gives each task's reply the fields of a `Fit`, and restores what a drag update leaves out, so that other modules need no special case. */

import { sidesOf } from "../scene/classes.js";
import { squaresSlack, targetOf, taskOf } from "../scene/tasks.js";
import { LEVELS, onGrid, traced } from "./sketch.js";

/**
 * @import {Role} from "./result.js"
 * @typedef {(scene: Scene, fit: Fit) => Pick<Fit, "roles" | "slacks">} Restoring
 */

const SURFACE_SIZE = 33;
const NO_CURVES = { negative_margin: [], boundary: [], positive_margin: [] };

/** @type {Record<Task, Restoring>} */
const RESTORING = {
  classify(scene, { alphas, decision, standings }) {
    const slacks = sidesOf(scene).map((side, index) =>
      alphas[index] ? Math.max(1 - side * decision[index], 0) : 0,
    );
    /** @type {Role[]} */
    const roles = Array(slacks.length).fill("outside");
    for (const index of standings.free) roles[index] = squaresSlack(scene) ? "inside_margin" : "on_margin";
    for (const index of standings.bounded) roles[index] = slacks[index] ? "inside_margin" : "on_margin";
    for (const index of standings.wrong) roles[index] = "misclassified";
    return { roles, slacks };
  },
  regress({ points }, { alphas, decision, standings, tube = 0 }) {
    const slacks = Array(points.length).fill(0);
    for (const index of standings.bounded)
      slacks[index] = Math.max(Math.abs(targetOf(points[index].at) - decision[index]) - tube, 0);
    return {
      roles: slacks.map((slack, index) =>
        slack ? "outside_tube" : alphas[index] ? "on_tube" : "inside_tube",
      ),
      slacks,
    };
  },
  outliers(_, { alphas, decision, standings }) {
    /** @type {Role[]} */
    const roles = alphas.map((alpha) => (alpha ? "on_boundary" : "inlier"));
    const slacks = Array(roles.length).fill(0);
    for (const index of standings.wrong) [roles[index], slacks[index]] = ["outlier", -decision[index]];
    return { roles, slacks };
  },
};

/** @type {(scene: Scene, reply: any) => any} of one machine */
export function withFitFields(scene, reply) {
  const { coefficients: alphas = reply.alphas, fitted: decision = reply.decision, contours, regions } = reply;
  if (!decision) return reply;
  const fit = {
    ...reply,
    alphas,
    decision,
    ...(reply.rho !== undefined && { b: reply.rho === null ? null : -reply.rho }),
    contours: { ...NO_CURVES, ...contours },
    regions: { ...NO_CURVES, ...regions },
  };
  if (reply.roles) return fit;
  const support = [...alphas.keys()].filter((index) => alphas[index]);
  return { ...fit, ...RESTORING[taskOf(scene)](scene, fit), support_vectors: support };
}

/** @type {(scene: Scene, sketch: number[][], view: Rectangle & {resolution: number, surface: boolean}) => Partial<Fit>} */
export function fromSketch(scene, sketch, view) {
  const levels = LEVELS.filter(([name]) => name === "boundary" || taskOf(scene) === "classify");
  return {
    ...traced(onGrid(sketch, view.resolution), view, levels),
    ...(view.surface && { surface: onGrid(sketch, SURFACE_SIZE).map((row) => [...row]) }),
  };
}
