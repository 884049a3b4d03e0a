/** Draws boundaries besides the SVM's: the pinned model's, and that of a user's classifier. */

import { Result } from "../api/result.js";
import { pictureOfLine } from "./contours.js";
import { NO_SCALING } from "./projection.js";

/** @type {(result: Result, window: Rectangle) => Pair[][]} */
function boundaryOf({ fit, reply, scene, scaling }, window) {
  if (!fit?.w || !fit.margin || scene.model.space !== "linear") return reply.borders ?? [];
  return pictureOfLine({ w: fit.w, b: fit.b, scaling: scaling ?? NO_SCALING }, window).contours.boundary;
}

/** @type {(painter: Painter, answer: State["pinnedAnswer"], viewport: Viewport) => void} */
export function drawPinned(painter, answer, viewport) {
  if (!(answer instanceof Result)) return;
  drawDotted(painter, viewport.pathsToPixels(boundaryOf(answer, viewport.window)));
}

/** @type {(painter: Painter, paths: Pair[][]) => void} */
export function drawDotted(painter, paths) {
  const { colours } = painter.style;
  // The pale edge keeps the dots visible where they lie on the other boundary.
  painter.context.lineCap = "round";
  painter.stroke(paths, { colour: colours.surface, width: 6, dash: [0.1, 8] });
  painter.stroke(paths, { colour: colours.pinned, width: 4, dash: [0.1, 8] });
  painter.context.lineCap = "butt";
}

/** @type {(painter: Painter, paths: Pair[][], viewport: Viewport) => void} for a classifier passed in from a notebook */
export function drawUserBoundary(painter, paths, viewport) {
  const placed = viewport.pathsToPixels(paths);
  painter.stroke(placed, { colour: painter.style.colours.pinned, width: 3, dash: [9, 5] });
}
