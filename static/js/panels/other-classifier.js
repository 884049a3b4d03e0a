/** Where a classifier other than the SVM lies in the plot, and what the plot cannot show of it. */

import { drawLabel } from "../plot/annotations.js";
import { pictureOfLine } from "../plot/contours.js";
import { inPlane } from "../plot/geometry.js";
import { widthOf } from "../scene/scene.js";

/**
 * Its picture, if it is straight in this plot: null if f is constant there, and undefined if it may be curved.
 * @param {{w: number[] | null, b: number, scene: Scene, scaling?: Scaling | null}} classifier
 * @param {Axes} axes
 */
export function straightPicture(
  { w, b, scene, scaling = null },
  { solverScaling, lineOf, isInput, viewport },
) {
  const isFlat = w && solverScaling && w.length <= 2;
  if (!isFlat && !(w && isInput && scene.model.space === "linear")) return undefined;
  const line = isFlat ? { w: inPlane(w), b, scaling: solverScaling } : lineOf?.({ w, b }, scaling);
  return line?.w.some(Boolean) ? pictureOfLine(line, viewport.window) : null;
}

/** @type {(scene: Scene, axes: Axes) => string} empty where the plot tells all */
export function viewCaveat(scene, { isInput, projection }) {
  if (!isInput) return projection ? "Its boundary cannot be drawn in this view" : "";
  return widthOf(scene) > 2 ? "Only its cut through this plane is drawn" : "";
}

/** @type {(painter: Painter, axes: Axes, text: string) => void} */
export function drawCaveat(painter, { viewport, marks }, text) {
  const { scale } = painter.style;
  const heights = [18 * scale, viewport.height - 34 * scale];
  if (text)
    drawLabel(
      painter,
      viewport,
      marks,
      text,
      heights.map((y) => [viewport.width / 2, y]),
    );
}
