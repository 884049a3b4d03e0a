/** Sends one solve request for a scene, and wraps the reply in a `Result`. */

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
  const [fields, isOneMachine] = [sceneFields(scene), pairOf(scene) !== null];
  // A straight boundary is drawn from w and b, so a drag needs no contours.
  const picture = brief && scene.model.space === "linear" ? null : view;
  const sent = await post(
    isOneMachine ? "solve" : "multiclass",
    {
      ...fields,
      ...warmStart.fieldsFor(scene),
      view: isOneMachine ? picture : grid,
      brief,
      ...(probe && { predict: [probe] }),
    },
    signal,
  );
  const reply = brief && sent.alphas ? expandDragUpdate(sent, fields.labels, view) : sent;
  const result = new Result(scene, window, termOf, reply, brief, probe);
  warmStart.remember(result);
  return result;
}
