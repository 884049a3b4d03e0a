/** Converts a scene to request fields. */

import { config } from "../config.js";
import {
  CLASS_INDICES,
  classesOf,
  classWeightOf,
  isDefaultPair,
  isMulticlass,
  pairOf,
  sideIn,
} from "../scene/classes.js";
import { featureMapOf, kernelParameters, sampleWeightsOf, typedFields } from "../scene/scene.js";
import { columnsOf, hasClasses, hasTarget, squaresSlack, toColumns, usesNu } from "../scene/tasks.js";

/** @param {Model} model */
export function spaceFields(model) {
  const [featureMap, typed] = [featureMapOf(model), typedFields(model)];
  const parameters = /** @type {(keyof Model)[]} */ (kernelParameters(model));
  const builtIn = featureMap ? { feature_map: featureMap } : { kernel: model.kernel };
  return {
    bias: model.bias,
    standardize: model.standardize,
    ...(Object.keys(typed).length ? typed : builtIn),
    ...Object.fromEntries(parameters.map((name) => [name, model[name]])),
  };
}

/** @import {ClassPair, Problem} from "../scene/classes.js" */

/** @type {(scene: Problem) => ClassPair | null} the shown pair of classes, if requests must relabel them as ±1 */
function restatedPair(scene) {
  const pair = pairOf(scene);
  return pair && (isMulticlass(scene) || !isDefaultPair(pair)) ? pair : null;
}

/** @type {(scene: Problem) => Record<string, number>} */
const classWeightsOf = (scene) =>
  Object.fromEntries(classesOf(scene).map((classIndex) => [classIndex, classWeightOf(scene, classIndex)]));

/** @param {Problem} scene */
function allClassFields(scene) {
  const { points, model } = scene;
  return {
    labels: points.map((point) => point.classIndex),
    sample_weight: sampleWeightsOf(points),
    class_weight: typeof model.class_weight === "object" ? classWeightsOf(scene) : model.class_weight,
    strategy: isMulticlass(scene) ? model.strategy : undefined,
  };
}

/**
 * Other classes get sample weight 0, so that indices, scaling and class balance match the whole scene.
 * Class weights stay apart from the points' own, which alone count towards probabilities.
 * @param {Problem} scene
 * @param {ClassPair} pair
 */
function pairFields(scene, pair) {
  const [{ points }, byClass] = [scene, classWeightsOf(scene)];
  /** @param {number} side "the rest" may hold classes of several weights */
  const meanWeight = (side) => {
    const all = points.flatMap(({ classIndex }) =>
      sideIn(pair, classIndex) === side ? byClass[classIndex] : [],
    );
    return new Set(all).size > 1 ? all.reduce((sum, each) => sum + each) / all.length : (all[0] ?? 1);
  };
  const bySide = Object.fromEntries([-1, 1].map((side) => [side, meanWeight(side)]));
  const unusual = Object.entries(bySide).filter(([, weight]) => weight !== 1);
  return {
    labels: points.map(({ classIndex }) => sideIn(pair, classIndex) || -1),
    sample_weight: points.map(({ classIndex, sampleWeight = 1 }) => {
      const side = sideIn(pair, classIndex);
      return side && sampleWeight * (byClass[classIndex] / bySide[side]);
    }),
    class_weight: unusual.length ? Object.fromEntries(unusual) : undefined,
  };
}

/** @type {(scene: Problem, pair?: ClassPair | null) => import("../scene/tasks.js").Columns} the points and the space, without the margin or the tube */
export function sampleFields(scene, pair = restatedPair(scene)) {
  const [sample, space] = [columnsOf(scene), spaceFields(scene.model)];
  if (hasClasses(scene))
    return { ...sample, ...(pair ? pairFields(scene, pair) : allClassFields(scene)), ...space };
  // One class has no bias, and its route's default kernel is RBF.
  const { bias, ...unbiased } = space;
  const own = {
    sample_weight: sampleWeightsOf(scene.points),
    ...(hasTarget(scene)
      ? space
      : { kernel: scene.model.space === "kernel" ? undefined : "linear", ...unbiased }),
  };
  return { ...sample, ...own };
}

/** @type {(scene: Problem) => Partial<Model>} what trades a simple model against slack */
export function slackFields(scene) {
  const { mode, C, nu, loss, epsilon, shape, standardize_target } = scene.model;
  if (hasTarget(scene)) return { C, ...(usesNu(scene) ? { nu } : { epsilon }), standardize_target };
  if (!hasClasses(scene)) return { nu, shape };
  if (mode === "hard") return { mode };
  return usesNu(scene) ? { mode, nu } : { mode, C, ...(squaresSlack(scene) && { loss }) };
}

/** @type {typeof sampleFields} for the shown machine, or for all classes if `pair` is null */
export const sceneFields = (scene, pair) => ({ ...sampleFields(scene, pair), ...slackFields(scene) });

/** @type {(scene: Scene, pair?: ClassPair | null) => {test_points: Row[], test_labels?: ClassIndex[], test_targets?: number[]} | null} */
export function userTestFields(scene, pair = restatedPair(scene)) {
  if (!hasClasses(scene)) {
    const { points, targets } = toColumns(scene, scene.test?.points ?? [], []);
    return targets?.length ? { test_points: points, test_targets: targets } : null;
  }
  const [{ points = [], labels = [] }, classes] = [scene.test ?? {}, classesOf(scene)];
  const kept = [...labels.keys()].filter(
    (at) => classes.includes(labels[at]) && (!pair || sideIn(pair, labels[at])),
  );
  if (!kept.length) return null;
  return {
    test_points: kept.map((at) => points[at]),
    test_labels: kept.map((at) => (pair ? sideIn(pair, labels[at]) : labels[at])),
  };
}

/**
 * The scene's generator, if it produces exactly the classes in the request.
 * @param {Scene} scene
 */
export function generatorOf(scene) {
  if (!hasClasses(scene)) return scene.recipe;
  const count = scene.recipe && config.datasets[scene.recipe.name].class_count;
  const drawn = CLASS_INDICES.slice(0, count ?? 0);
  return !restatedPair(scene) && String(drawn) === String(classesOf(scene)) ? scene.recipe : null;
}

/**
 * The source of a theory panel's test points.
 * @param {Scene} scene
 */
export const testSourceFields = (scene) => ({ dataset: generatorOf(scene), ...userTestFields(scene) });

/**
 * A cache key that ignores `mode` and `C`.
 * @param {Model} model
 */
export const spaceKey = (model) =>
  JSON.stringify([spaceFields(model), model.class_weight, model.strategy, model.pair]);
