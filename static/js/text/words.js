/** The words for classes and points, the same wherever they appear. */

import { config } from "../config.js";
import { classStyleOf, isLettered, isWeighted } from "../scene/classes.js";
import { canonicalText } from "../scene/parsed-formulas.js";
import { kernelParameters } from "../scene/scene.js";
import { squaresSlack, usesNu } from "../scene/tasks.js";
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
  inside_tube: "inside the tube",
  on_tube: "on the tube’s edge",
  outside_tube: "outside the tube",
  inlier: "an inlier",
  on_boundary: "an inlier, on the boundary",
  outlier: "an outlier",
};

/** @type {Record<Task, Record<"line" | "width" | "errors" | "violators" | "probed", string>>} */
export const TASK_WORDS = {
  classify: {
    line: "boundary",
    width: "Margin",
    errors: "Misclassified",
    violators: "violate the margin",
    probed: "its score and its predicted class",
  },
  regress: {
    line: "curve",
    width: "Tube",
    errors: "Outside the tube",
    violators: "lie outside the tube",
    probed: "the value that is predicted there",
  },
  outliers: {
    line: "boundary",
    width: "Outliers allowed",
    errors: "Outliers",
    violators: "are outliers",
    probed: "whether a point there would be an outlier",
  },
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
  no_margin: "no margin",
  not_a_kernel: "not a kernel here",
  nu_too_large: "ν is too large",
  refused: "cannot be worked out",
};

/** @type {(model: Model) => string[]} */
export const featureLabels = ({ features, feature_map: name }) =>
  features?.map(canonicalText) ?? config.featureMaps[name].map(({ label }) => label);

/** @type {(model: Model, task: Task) => string[]} the names of the parameters that price its slack */
function slackParameters(model, task) {
  const byNu = usesNu({ model, task });
  if (task === "regress") return ["C", byNu ? "nu" : "epsilon"];
  return byNu ? ["nu"] : model.mode === "soft" ? ["C"] : [];
}

/** @type {(model: Model, task?: Task) => string} */
export function modelTitle(model, task = "classify") {
  const space = {
    linear: "Linear",
    map: `φ(x) = (${featureLabels(model).join(", ")})`,
    kernel: model.kernel_formula
      ? `K = ${canonicalText(model.kernel_formula)}`
      : config.kernels[model.kernel].title,
  }[model.space];
  const values = [...kernelParameters(model), ...slackParameters(model, task)].map(
    (name) => `${config.parameters[name].symbol} = ${formatNumber(Reflect.get(model, name))}`,
  );
  const notes = {
    "hard margin": task === "classify" && model.mode === "hard",
    "squared hinge": squaresSlack({ model, task }),
    "smallest ball": task === "outliers" && model.shape === "ball",
    "no bias": task !== "outliers" && !model.bias,
    standardized: model.standardize,
    "target standardized": task === "regress" && model.standardize_target,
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

/** @type {(scene: Scene, alpha?: number) => string} the prefix for an α at its bound */
export function limitName(scene, alpha = 1) {
  const weight = isWeighted(scene) ? "cᵢ" : "";
  return scene.task === "outliers" ? `${weight || 1}/(νm) = ` : `${alpha < 0 ? "−" : ""}${weight}C = `;
}
