/** Solves a scene. One machine goes to its task's route, and several to /multiclass. */

import { pairOf } from "../scene/classes.js";
import { featuresOf, hasClasses, hasTarget, TASKS, taskOf } from "../scene/tasks.js";
import { post } from "./client.js";
import { sceneFields } from "./fields.js";
import { fromSketch, withFitFields } from "./fit-replies.js";
import { Result } from "./result.js";

/**
 * @import {PlotView} from "../shown-projection.js"
 * @typedef {{name: string, view: PlotView}} Tracing where curves are wanted
 * @typedef {object} SolveOptions
 * @property {Tracing | null} tracing
 * @property {Row[] | null} [toPlace] in a view that follows the fit: asks for the places of the points, and then of these
 * @property {{width: number, height: number}} plotSize
 * @property {boolean} brief
 * @property {boolean} [surface]
 * @property {number | null} [termOf] a point's id
 * @property {Row | null} [probe]
 */

const PIXELS_PER_CELL = 6;

/** @type {(view: PlotView) => object} a regression's request takes the line that runs across the plot, without the target */
export const curveView = ({ x1, plane }) => ({
  x1,
  ...(plane && { line: { origin: plane.origin.slice(0, -1), axis: plane.axes[0].slice(0, -1) } }),
});

/** @type {(scene: Scene, options: SolveOptions, warmStart: import("./warm-start.js").WarmStart, signal?: AbortSignal) => Promise<Result>} */
export async function solveScene(scene, options, warmStart, signal) {
  const { tracing, toPlace, plotSize, brief, surface = false, termOf = null, probe = null } = options;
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
  const isStraight = hasClasses(scene) && scene.model.space === "linear";
  const picture =
    tracing && !(brief && isStraight) ? (hasTarget(scene) ? curveView(tracing.view) : view) : null;
  const isAlongW = toPlace && hasClasses(scene);
  /** @type {["project" | "multiclass" | (typeof TASKS)[Task]["route"], object]} */
  const [route, own] = pairOf(scene)
    ? [
        isAlongW ? "project" : TASKS[taskOf(scene)].route,
        { warm_start: alphas[0], view: picture, ...(isAlongW && { method: "margin" }) },
      ]
    : ["multiclass", { warm_start: alphas, view: tracing && grid }];
  const predict = [...(probe ? [probe] : []), ...(toPlace ?? [])].map((at) => featuresOf(scene, at));
  const sent = await post(route, { ...fields, ...own, brief, ...(predict.length && { predict }) }, signal);
  const reply = "sketch" in sent && sent.sketch ? { ...sent, ...fromSketch(scene, sent.sketch, view) } : sent;
  const result = new Result(scene, window, termOf, withMachines(scene, reply), brief, probe);
  [result.tracedIn, result.view] = [tracing?.name ?? null, tracing?.view ?? null];
  warmStart.remember(result);
  return result;
}

/** @type {(scene: Scene, sent: any) => import("./result.js").Reply} gives any route's reply the shape of /multiclass */
export function withMachines(scene, sent) {
  const classes = pairOf(scene);
  if (!classes) return sent;
  const reply = withFitFields(scene, sent);
  const machines = [{ ...reply, classes, indices: scene.points.map((_, index) => index) }];
  const { labels = [], values, decision = values } = reply.predictions ?? {};
  const predictions = decision && {
    labels: labels.map((/** @type {number} */ side) => classes[Number(side > 0)]),
    decision: decision.map((/** @type {number} */ f) => [f]),
  };
  return { ...reply, machines, predictions, borders: sent.contours?.boundary, regions: null, fitted: null };
}
