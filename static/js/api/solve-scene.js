/** Solves a scene. One machine goes to /solve, and several to /multiclass. */

import { pairOf } from "../scene/classes.js";
import { visibleWindow } from "../scene/view.js";
import { post } from "./client.js";
import { expandDragUpdate } from "./drag-update.js";
import { sceneFields } from "./fields.js";
import { Result } from "./result.js";

/**
 * @typedef {object} SolveOptions
 * @property {{width: number, height: number}} plotSize
 * @property {boolean} brief
 * @property {boolean} [surface]
 * @property {number | null} [termOf] a point's id
 * @property {Pair | null} [probe]
 */

const PIXELS_PER_CELL = 6;

/** @type {(scene: Scene, options: SolveOptions, warmStart: import("./warm-start.js").WarmStart, signal?: AbortSignal) => Promise<Result>} */
export async function solveScene(scene, options, warmStart, signal) {
  const { plotSize, brief, surface = false, termOf = null, probe = null } = options;
  const window = visibleWindow(scene.view, plotSize);
  const grid = {
    ...window,
    resolution: Math.min(Math.max(Math.round(plotSize.width / PIXELS_PER_CELL), 128), 256),
  };
  const term = termOf === null ? null : scene.points.findIndex((point) => point.id === termOf);
  const view = { ...grid, surface, term };
  const [fields, alphas] = [sceneFields(scene), warmStart.alphasFor(scene)];
  // A straight boundary is drawn from w and b, so a drag needs no contours.
  const picture = brief && scene.model.space === "linear" ? null : view;
  const [route, own] = pairOf(scene)
    ? ["solve", { warm_start: alphas[0], view: picture }]
    : ["multiclass", { warm_start: alphas, view: grid }];
  const sent = await post(route, { ...fields, ...own, brief, ...(probe && { predict: [probe] }) }, signal);
  const reply = brief && sent.alphas ? expandDragUpdate(sent, fields.labels, view) : sent;
  const result = new Result(scene, window, termOf, withMachines(scene, reply), brief, probe);
  warmStart.remember(result);
  return result;
}

/** @type {(scene: Scene, reply: any) => import("./result.js").Reply} gives either route's reply the shape of /multiclass */
export function withMachines(scene, reply) {
  const classes = pairOf(scene);
  if (!classes) return reply;
  const machines = [{ ...reply, classes, indices: scene.points.map((_, index) => index) }];
  const predictions = reply.predictions && {
    labels: reply.predictions.labels.map((/** @type {number} */ side) => classes[Number(side > 0)]),
    decision: reply.predictions.decision.map((/** @type {number} */ f) => [f]),
  };
  return { ...reply, machines, predictions, borders: reply.contours?.boundary, regions: null };
}
