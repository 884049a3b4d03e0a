/** Solves a scene. One machine goes to /solve, and several to /multiclass. */

import { pairOf } from "../scene/classes.js";
import { post } from "./client.js";
import { expandDragUpdate } from "./drag-update.js";
import { sceneFields } from "./fields.js";
import { Result } from "./result.js";

/**
 * @typedef {{name: string, view: import("../shown-projection.js").PlotView}} Tracing where curves are wanted
 * @typedef {object} SolveOptions
 * @property {Tracing | null} tracing
 * @property {Row[] | null} [alongW] asks for the coordinates along w too, of the points and then of these
 * @property {{width: number, height: number}} plotSize
 * @property {boolean} brief
 * @property {boolean} [surface]
 * @property {number | null} [termOf] a point's id
 * @property {Row | null} [probe]
 */

const PIXELS_PER_CELL = 6;

/** @type {(scene: Scene, options: SolveOptions, warmStart: import("./warm-start.js").WarmStart, signal?: AbortSignal) => Promise<Result>} */
export async function solveScene(scene, options, warmStart, signal) {
  const { tracing, alongW, plotSize, brief, surface = false, termOf = null, probe = null } = options;
  const { plane, ...window } = tracing?.view ?? { ...scene.view, plane: undefined };
  const grid = {
    x1: window.x1,
    x2: window.x2,
    plane,
    resolution: Math.min(Math.max(Math.round(plotSize.width / PIXELS_PER_CELL), 128), 256),
  };
  const term = termOf === null ? null : scene.points.findIndex((point) => point.id === termOf);
  const view = { ...grid, surface, term };
  const [fields, alphas] = [sceneFields(scene), warmStart.alphasFor(scene)];
  // A straight boundary is drawn from w and b, so a drag needs no contours.
  const picture = !tracing || (brief && scene.model.space === "linear") ? null : view;
  const [route, own] = pairOf(scene)
    ? [
        alongW ? "project" : "solve",
        { warm_start: alphas[0], view: picture, ...(alongW && { method: "margin" }) },
      ]
    : ["multiclass", { warm_start: alphas, view: tracing && grid }];
  const predict = [...(probe ? [probe] : []), ...(alongW ?? [])];
  const sent = await post(route, { ...fields, ...own, brief, ...(predict.length && { predict }) }, signal);
  const reply = brief && sent.alphas ? expandDragUpdate(sent, fields.labels, view) : sent;
  const result = new Result(scene, window, termOf, withMachines(scene, reply), brief, probe);
  [result.tracedIn, result.view] = [tracing?.name ?? null, tracing?.view ?? null];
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
