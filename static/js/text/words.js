/** The words for classes and points, the same wherever they appear. */

import { config } from "../config.js";
import { classStyleOf, isLettered, isWeighted } from "../scene/classes.js";
import { canonicalText } from "../scene/parsed-formulas.js";
import { kernelParameters } from "../scene/scene.js";
import { formatNumber } from "./numbers.js";

/**
 * @import {Role} from "../api/result.js"
 * @import {ClassPair} from "../scene/classes.js"
 */

/** @type {Record<Role, string>} */
export const ROLE_NAMES = {
  outside: "outside the margin",
  on_margin: "on the margin",
  inside_margin: "inside the margin",
  misclassified: "misclassified",
  correct: "classified correctly",
  undecided: "in no class yet",
};

/** @type {Record<string, string>} by the API's `test_method` */
export const TEST_METHODS = {
  fresh: "Test error is measured on fresh points from the generator.",
  split: "Test error is that of a fit to 70% of the points, on the rest.",
  own: "Test error is measured on your own test points.",
  null: "A test error needs two points of each class.",
};

/** @type {Record<string, string>} by the API's `status` */
export const STATUS_NAMES = {
  optimal: "proved optimal",
  inexact: "not proved",
  not_separable: "not separable",
  not_a_kernel: "not a kernel here",
  refused: "cannot be worked out",
};

/** @type {(model: Model) => string[]} */
export const featureLabels = ({ features, feature_map: name }) =>
  features?.map(canonicalText) ?? config.featureMaps[name].map(({ label }) => label);

/** @param {Model} model */
export function modelTitle(model) {
  const space = {
    linear: "Linear",
    map: `φ(x) = (${featureLabels(model).join(", ")})`,
    kernel: model.kernel_formula
      ? `K = ${canonicalText(model.kernel_formula)}`
      : config.kernels[model.kernel].title,
  }[model.space];
  const values = [...kernelParameters(model), ...(model.mode === "soft" ? ["C"] : [])].map(
    (name) => `${config.parameters[name].symbol} = ${formatNumber(Reflect.get(model, name))}`,
  );
  const notes = {
    "hard margin": model.mode === "hard",
    "no bias": !model.bias,
    standardized: model.standardize,
    weighted: model.class_weight,
  };
  return [space, ...values, ...Object.keys(notes).filter((note) => Reflect.get(notes, note))].join(", ");
}

/** @param {number} side */
export const sideName = (side) => (side > 0 ? "+1" : "−1");

/** @type {(scene: Scene, classIndex: ClassIndex) => string} */
export const className = (scene, classIndex) =>
  classIndex > 1 || isLettered(scene) ? classStyleOf(classIndex).letter : sideName(classIndex);

/** @type {(names: Names, classIndex: ClassIndex) => string | undefined} */
export const customName = ({ negative, positive, others = [] }, classIndex) =>
  [negative, positive, ...others][Math.max(classIndex, 0)] ?? undefined;

/** @type {(scene: Scene, classIndex: ClassIndex | null) => string} */
export const classTitle = (scene, classIndex) =>
  classIndex === null ? "the rest" : (customName(scene.names, classIndex) ?? className(scene, classIndex));

/** @type {(scene: Scene, classIndex: ClassIndex) => string} */
export const legendName = (scene, classIndex) =>
  customName(scene.names, classIndex) ?? `class ${className(scene, classIndex)}`;

/** @type {(scene: Scene, match: ClassPair) => string} */
export const pairTitle = (scene, [negative, positive]) =>
  `${classTitle(scene, positive)} against ${classTitle(scene, negative)}`;

/**
 * The prefix for an α at its upper bound.
 * @param {Scene} scene
 */
export const limitName = (scene) => (isWeighted(scene) ? "cᵢC = " : "C = ");
