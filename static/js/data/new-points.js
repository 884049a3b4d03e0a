/** What changes in a scene when other data replaces its points. */

import { config } from "../config.js";
import { widthOf, withoutDatasetFields } from "../scene/scene.js";

/**
 * Built-in maps need two features, and typed formulas may name some that the new points lack.
 * @type {(model: Model) => Model}
 */
function forAnyWidth({ features, kernel_formula, ...model }) {
  const keepsFormula = kernel_formula && !/[xz]_?[\d₁-₉]/i.test(kernel_formula);
  return {
    ...model,
    space: model.space === "map" ? "linear" : model.space,
    ...(keepsFormula && { kernel_formula }),
  };
}

/**
 * The fields to reset for points with `width` coordinates. The user's model stays, as far as it suits them.
 * @param {Scene} scene the one being replaced
 * @param {number} width
 * @param {Partial<Model> | null} [suited] the settings that the new points open with
 */
export function resetFor(scene, width, suited) {
  const { model, ...reset } = withoutDatasetFields(scene);
  const isOtherWidth = width !== widthOf(scene);
  // These were chosen for the scales of the old points.
  const { gamma, standardize, epsilon, standardize_target } = config.tasks[scene.task].scene.model;
  // A standardized target was a measured one, so the new points have other scales and need another tube.
  const tube = model.standardize_target && { gamma, standardize, epsilon, standardize_target };
  const resized = isOtherWidth ? { ...forAnyWidth(model), gamma, standardize } : model;
  const kept = tube ? { ...resized, ...tube } : resized;
  return {
    ...reset,
    pinned: isOtherWidth ? null : scene.pinned,
    model: suited ? { ...kept, ...suited } : kept,
  };
}
