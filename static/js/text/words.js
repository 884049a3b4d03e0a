/** The words for classes and points, the same wherever they appear. */

import { config } from "../config.js";
import { classStyleOf, isLettered, isWeighted, sideIn, sizesOf } from "../scene/classes.js";
import { canonicalText } from "../scene/parsed-formulas.js";
import { kernelParameters } from "../scene/scene.js";
import { formatNumber, formatScore } from "./numbers.js";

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
};

/** @type {Record<string, string>} by the API's `test_method` */
export const TEST_METHODS = {
  fresh: "Test error is measured on 2,000 fresh points.",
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

/** @type {(scene: Scene, stats: PointStats) => string} */
const describeStats = (scene, { alpha, slack, signedMargin, isBounded }) =>
  [
    `weight α = ${isBounded ? limitName(scene) : ""}${formatNumber(alpha)}`,
    `slack ξ = ${formatNumber(slack)}`,
    `y·f = ${formatScore(signedMargin)}`,
  ].join(", ");

/** @type {(state: State, point: Point, index: number) => string} for a point that has no α or slack in a binary fit */
function describeWithoutStats({ scene, result }, point, index) {
  const [at, name] = [result?.indexOf(point, index) ?? -1, `class ${classTitle(scene, point.classIndex)}`];
  if (point.sampleWeight === 0) return `${name}, left out by its weight of 0`;
  if (result?.pair && at >= 0 && !sideIn(result.pair, point.classIndex))
    return `${name}, no part of this machine`;
  const weight = result?.witness?.weights[at];
  if (weight) return `weight in the witness: ${formatNumber(weight)}`;
  const along = result?.reply.direction?.[at];
  if (along) return `its part of the direction: v = ${formatNumber(along)}`;
  const fitted = result?.reply.fitted?.[at];
  if (!fitted) return name;
  const { machines } = result;
  const count = machines.filter(({ alphas, indices }) => alphas[indices.indexOf(at)]).length;
  const support = count ? `, a support vector in ${count} of ${machines.length} machines` : "";
  return `${name}, predicted ${classTitle(scene, fitted)}${support}`;
}

/**
 * @param {State} state
 * @param {number | null} id
 */
export function describePoint(state, id) {
  const { scene, result } = state;
  const index = id === null ? -1 : scene.points.findIndex((point) => point.id === id);
  if (index < 0) return null;
  const point = scene.points[index];
  const stats = result?.statsOf(point, index);
  const here = scene.points.filter(({ at }) => at[0] === point.at[0] && at[1] === point.at[1]);
  const classIndices = isLettered(scene) ? [...sizesOf(here).keys()] : [1, -1];
  const counts = classIndices.map(
    (classIndex) => `${sizesOf(here).get(classIndex) ?? 0} of ${className(scene, classIndex)}`,
  );
  const coincident = here.length > 1 ? `. ${here.length} points here: ${counts.join(", ")}` : "";
  return {
    point,
    title: `Point ${index + 1}${stats ? `, ${ROLE_NAMES[stats.role]}` : ""}`,
    detail: (stats ? describeStats(scene, stats) : describeWithoutStats(state, point, index)) + coincident,
  };
}

/** @type {(result: Result | null) => string[]} the predicted class at the probe, and then f there */
export function describeProbe(result) {
  const predictions = result?.reply.predictions;
  if (!result?.probe || !predictions) return [];
  const { scene, pair, machines } = result;
  const [[label], [decision]] = [predictions.labels, predictions.decision];
  const lines = machines.flatMap(({ classes }, index) => {
    // With many machines, list only those that involve the predicted class.
    if (machines.length > 6 && label && !sideIn(classes, label)) return [];
    return `${pair ? "" : `${pairTitle(scene, classes)}: `}f = ${formatScore(decision[index])}`;
  });
  return [`Predicted: ${classTitle(scene, label)}`, ...lines];
}
