/** Where a classifier other than the SVM lies in the plot, if its boundary is straight there. */

import { pictureOfLine } from "../plot/contours.js";
import { inPlane } from "../plot/geometry.js";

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
  const line = isFlat ? { w: inPlane(w), b, scaling: solverScaling } : lineOf({ w, b }, scaling);
  return line?.w.some(Boolean) ? pictureOfLine(line, viewport.window) : null;
}
