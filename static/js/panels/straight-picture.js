/** Where a classifier other than the SVM lies in the plot, if its boundary is straight there. */

import { pictureOfLine } from "../plot/contours.js";
import { inPlane } from "../plot/geometry.js";

/**
 * @typedef {object} Classifier
 * @property {Scene} scene
 * @property {number[] | null} w
 * @property {number} b
 * @property {Scaling | null} [scaling] that w refers to, if the points are standardized
 * @property {number[]} [terms] αᵢyᵢ, for a space that has no w
 * @property {string} [formula] in place of all those
 * @property {number} [fromSvm] if its f is the SVM's plus this constant
 */

/** @type {(classifier: Classifier, axes: Axes) => import("../plot/contours.js").Line | null | undefined} null if f is constant in this plot, and undefined if it may be curved */
export function straightLine({ w, b, scene, scaling = null, formula, fromSvm }, axes) {
  const { solverScaling, lineOf, isInput } = axes;
  if (fromSvm !== undefined && axes.line) return { ...axes.line, b: axes.line.b + fromSvm };
  const isFlat = w && solverScaling && w.length <= 2;
  if (formula || (!isFlat && !(w && isInput && scene.model.space === "linear"))) return undefined;
  const line = isFlat ? { w: inPlane(w), b, scaling: solverScaling } : lineOf({ w, b }, scaling);
  return line?.w.some(Boolean) ? line : null;
}

/** @type {(classifier: Classifier, axes: Axes) => import("../plot/contours.js").Picture | null | undefined} */
export function straightPicture(classifier, axes) {
  const line = straightLine(classifier, axes);
  return line && pictureOfLine(line, axes.viewport.window);
}
