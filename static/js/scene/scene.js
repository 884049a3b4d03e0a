/** The scene: everything that defines the picture. It is immutable. */

import { config } from "../config.js";
import { subscript } from "../text/numbers.js";
import { featureCountOf, hasTarget } from "./tasks.js";

/**
 * @typedef {number} ClassIndex −1 or 1 for the first two classes, then 2, 3 and so on
 * @typedef {[number, number]} Pair
 * @typedef {number[]} Row all the features of one point and then, in regression, its target
 * @typedef {{id: number, at: Row, classIndex: ClassIndex, sampleWeight?: number}} Point the id lasts while the point is moved or relabelled
 * @typedef {{x1: Pair, x2: Pair}} Rectangle
 * @typedef {Rectangle & {stretch?: boolean}} View with `stretch`, each axis has a scale of its own
 * @typedef {Partial<Record<"x1" | "x2" | "target" | "negative" | "positive", string>> & {others?: (string | null)[], features?: string[], image?: Pair}} Names
 *   the user's names for the columns and classes; `image` is the rows and columns of features that are pixels
 * @typedef {{name: string, size: number, noise: number, balance: number, seed: number, noisy_features?: number}} Recipe
 * @typedef {object} ChosenProjection how the points are brought into the plot's plane
 * @property {"margin" | "slice" | "pca" | "predicted"} method
 * @property {Pair} [features] the indices of the slice's two coordinates; in regression, the second is the target's
 * @property {Row} [through] where the slice holds the other features
 * @typedef {object} Model keeps the choices of every space, so that switching back restores them
 * @property {"linear" | "map" | "kernel"} space
 * @property {string} feature_map
 * @property {string} kernel
 * @property {string[]} [features] typed formulas, which override `feature_map`
 * @property {string} [kernel_formula] a typed formula, which overrides `kernel`
 * @property {number} gamma
 * @property {number} degree
 * @property {number} coef0
 * @property {"hard" | "soft"} mode
 * @property {number} C
 * @property {number} [nu] in place of C or, in regression, of ε
 * @property {"hinge" | "squared_hinge"} [loss]
 * @property {number} [epsilon] the tube's half-width
 * @property {boolean} [standardize_target]
 * @property {"plane" | "ball"} [shape] of the region of inliers, in feature space
 * @property {boolean} bias
 * @property {boolean} standardize
 * @property {"balanced" | Record<string, number>} [class_weight]
 * @property {"ovo" | "ovr"} [strategy]
 * @property {[ClassIndex | null, ClassIndex]} [pair] the binary machine to show, with several classes; null means the rest
 * @typedef {object} Scene
 * @property {Task} task
 * @property {Point[]} points
 * @property {Model} model
 * @property {View} view what must be visible; the plot widens it to keep both scales equal
 * @property {ChosenProjection | null} [projection] absent for the default
 * @property {Names} names
 * @property {string | null} [real] the built-in real data set that the points came from
 * @property {Recipe | null} recipe the generator that the points came from, which can draw test points
 * @property {{points: Row[], labels: ClassIndex[]} | null} test the user's own test points
 * @property {Model | null} pinned another model, whose boundary is drawn too
 * @property {boolean} on_line whether new and moved points are held to x₂ = 0
 * @property {string | null} lesson the open lesson's name
 * @property {number} lesson_step counted from 0
 */

/** @type {Rectangle} */
export const DEFAULT_VIEW = { x1: config.scene.view.x1, x2: config.scene.view.x2 };

/** Limits on typed values, well inside what the server accepts. */
export const COORDINATE_RANGE = { min: -1e15, max: 1e15 };
export const PARAMETER_RANGE = { min: 1e-15, max: 1e15 };
export const WEIGHT_RANGE = { min: 1e-4, max: 1e4 };

let lastId = 0;

/** @type {(at: Row, classIndex: ClassIndex) => Point} */
export function newPoint(at, classIndex) {
  lastId += 1;
  return { id: lastId, at, classIndex };
}

/**
 * @param {Row[]} positions
 * @param {ClassIndex[]} classIndices
 * @param {number[] | null} [sampleWeights]
 */
export const pointsFrom = (positions, classIndices, sampleWeights) =>
  positions.map((at, index) => withSampleWeight(newPoint(at, classIndices[index]), sampleWeights?.[index]));

/** @type {(point: Point, sampleWeight?: number) => Point} the default weight of 1 is omitted */
export const withSampleWeight = ({ id, at, classIndex }, sampleWeight = 1) => ({
  id,
  at,
  classIndex,
  ...(sampleWeight !== 1 && { sampleWeight }),
});

/** @type {(one: Row, other: Row) => boolean} */
export const isSameRow = (one, other) => one.every((value, feature) => value === other[feature]);

/** @type {(points: Point[]) => number[] | undefined} undefined if all are 1 */
export const sampleWeightsOf = (points) =>
  points.some(({ sampleWeight }) => sampleWeight !== undefined)
    ? points.map(({ sampleWeight = 1 }) => sampleWeight)
    : undefined;

export { widthOf } from "./tasks.js";

/** @type {(scene: Pick<Scene, "names"> & Partial<Scene>, index: number) => string} the user's name for a coordinate, or x₁, x₂ and so on */
export function featureName(scene, index) {
  const { names, points = [] } = scene;
  if (hasTarget(scene) && index === featureCountOf({ ...scene, points })) return names.target || "y";
  return names.features?.[index] || [names.x1, names.x2][index] || `x${subscript(index + 1)}`;
}

/**
 * Resets the fields that refer to the old classes and columns, for when the points are replaced.
 * @type {(scene: Scene) => Pick<Scene, "model" | "names" | "recipe" | "real" | "projection" | "test" | "on_line">}
 */
export function withoutDatasetFields({ model }) {
  const { pair, class_weight: byClass, ...rest } = model;
  const kept = { ...rest, ...(byClass === "balanced" && { class_weight: byClass }) };
  return {
    model: pair || typeof byClass === "object" ? kept : model,
    names: {},
    recipe: null,
    real: null,
    projection: null,
    test: null,
    on_line: false,
  };
}

/**
 * The name of the feature map in use, or null with a kernel. A typed map is named by its formulas.
 * @param {Model} model
 */
export const featureMapOf = (model) =>
  ({ linear: "identity", map: model.features ? `(${model.features})` : model.feature_map, kernel: null })[
    model.space
  ];

/** @type {(model: Model) => Pick<Model, "features" | "kernel_formula">} the formulas in use, if any */
export const typedFields = ({ space, features, kernel_formula }) => ({
  ...(space === "map" && features && { features }),
  ...(space === "kernel" && kernel_formula && { kernel_formula }),
});

/** @type {(model: Model) => string[]} the names of the parameters that its kernel uses */
export function kernelParameters({ space, kernel, kernel_formula: formula }) {
  if (space !== "kernel") return [];
  if (!formula) return config.kernels[kernel].parameters;
  return /gamma|γ/i.test(formula) ? ["gamma"] : [];
}

/** @param {Model} model */
export const usesGamma = (model) => kernelParameters(model).includes("gamma");

/**
 * Whether two scenes have identical points and model, so that one result serves both.
 * @type {(one: Scene, other: Scene) => boolean}
 */
export const isSameProblem = (one, other) => one.points === other.points && one.model === other.model;

/**
 * Whether one scene's points are an edit of the other's. Ids rise along the points, and new data gets new ones.
 * @type {(one: Scene, other: Scene) => boolean}
 */
export const isSameData = ({ points: one }, { points: other }) =>
  one[0]?.at.length === other[0]?.at.length &&
  one[0]?.id <= other[other.length - 1]?.id &&
  other[0].id <= one[one.length - 1].id;

/** @type {(one: Scene, other: Scene) => boolean} whether nothing has changed that the user could lose */
export const isSameWork = (one, other) =>
  isSameProblem(one, other) &&
  one.test === other.test &&
  one.pinned === other.pinned &&
  one.on_line === other.on_line;
