/** Draws boundaries besides the SVM's: the pinned model's, and that of a user's classifier. */

import { Result } from "../api/result.js";
import { hasTarget, isSameKind } from "../scene/tasks.js";
import { modelTitle } from "../text/words.js";
import { drawLabel } from "./annotations.js";
import { pictureOfLine } from "./contours.js";
import { between } from "./geometry.js";
import { MANY_MARKS } from "./mark-layer.js";
import { pictureOfCurve } from "./tube.js";

/** @typedef {{scene: Scene, paths: Pair[][]}} Pinned */

const LABEL_POSITIONS = 40;
/** In pixels above a curve, in the order that is tried. */
const LABEL_LIFTS = [40, -40, 70, -70];

/**
 * The pinned model's boundary in pixels, if it has one in this projection.
 * @type {(state: State, projection: import("../shown-projection.js").InputProjection, viewport: Viewport) => Pinned | null}
 */
export function pinnedBoundary({ pinnedAnswer: answer, scene }, projection, viewport) {
  if (!(answer instanceof Result) || !isSameKind(answer.scene, scene)) return null;
  const [{ fit, reply, scaling, tracedIn }, { model }] = [answer, answer.scene];
  const isStraight = model.space === "linear" && fit?.w && fit.margin;
  const line = isStraight && projection.lineOf({ w: fit.w ?? [], b: fit.b }, scaling);
  const borders = fit?.curve ? pictureOfCurve(fit.curve).contours.boundary : reply.borders;
  const traced = tracedIn === projection.name ? borders : null;
  const paths = line ? pictureOfLine(line, viewport.window).contours.boundary : traced;
  return paths ? { scene: answer.scene, paths: viewport.pathsToPixels(paths) } : null;
}

/** @type {(painter: Painter, pinned: Pinned, viewport: Viewport, marks: Mark[]) => void} */
export function namePinned(painter, { scene, paths }, viewport, marks) {
  const title = `Pinned: ${modelTitle(scene.model, scene.task)}`;
  painter.context.font = painter.style.font;
  // In a crowd, a long name would lie under the points.
  const room = Math.min(
    0.8 * viewport.width,
    (marks.length > MANY_MARKS ? 200 : Infinity) * painter.style.scale,
  );
  const text = painter.context.measureText(title).width < room ? title : "Pinned model";
  const along = positionsAlong(paths, viewport, 0.1);
  // A regression's points lie all along its curve, so the name stands off it.
  const positions = (hasTarget(scene) ? LABEL_LIFTS : [0]).flatMap((lift) =>
    along.map(([x, y]) => /** @type {Pair} */ ([x, y - lift * painter.style.scale])),
  );
  drawLabel(painter, viewport, marks, text, positions);
}

/**
 * Positions for a curve's label, all along the visible part of its longest path.
 * @param {Pair[][]} paths in pixels
 * @param {Viewport} viewport
 * @param {number} share how far along it the first lies
 */
export function positionsAlong(paths, viewport, share) {
  const [positions = []] = paths
    .map((path) => {
      const parts = Math.ceil(LABEL_POSITIONS / path.length);
      return path
        .slice(1)
        .flatMap((end, index) =>
          Array.from({ length: parts }, (_, part) => between(path[index], end, part / parts)),
        )
        .filter((at) => viewport.shows(at, 14));
    })
    .sort((a, b) => lengthOf(b) - lengthOf(a));
  const [stride, first] = [Math.ceil(positions.length / LABEL_POSITIONS), share * positions.length];
  return [...positions.keys()]
    .filter((index) => index % stride === 0)
    .sort((a, b) => Math.abs(a - first) - Math.abs(b - first))
    .map((index) => positions[index]);
}

/** @param {Pair[]} path */
const lengthOf = (path) =>
  path.slice(1).reduce((sum, [x, y], index) => sum + Math.hypot(x - path[index][0], y - path[index][1]), 0);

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
