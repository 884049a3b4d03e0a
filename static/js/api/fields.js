/** A scene as the API's fields. */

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

/** @type {(scene: Problem) => ClassPair | null} the pair on show, if requests must restate its classes as ±1 */
function restatedPair(scene) {
  const pair = pairOf(scene);
  return pair && (isMulticlass(scene) || !isDefaultPair(pair)) ? pair : null;
}

/** @param {Problem} scene */
function allClassFields(scene) {
  const { points, model } = scene;
  const byClass = classesOf(scene).map((classIndex) => [classIndex, classWeightOf(scene, classIndex)]);
  return {
    labels: points.map((point) => point.classIndex),
    sample_weight: sampleWeightsOf(points),
    class_weight: typeof model.class_weight === "object" ? Object.fromEntries(byClass) : model.class_weight,
    strategy: isMulticlass(scene) ? model.strategy : undefined,
  };
}

/**
 * The other classes stay, with no weight. So indices, scaling and balance are those of the whole scene.
 * @param {Problem} scene
 * @param {ClassPair} pair
 */
const pairFields = (scene, pair) => ({
  labels: scene.points.map(({ classIndex }) => sideIn(pair, classIndex) || -1),
  sample_weight: scene.points.map(
    ({ classIndex, sampleWeight = 1 }) =>
      sideIn(pair, classIndex) && sampleWeight * classWeightOf(scene, classIndex),
  ),
});

/** @type {(scene: Problem, pair?: ClassPair | null) => {labels: ClassIndex[]}} without its margin and C */
export const sampleFields = (scene, pair = restatedPair(scene)) => ({
  points: scene.points.map((point) => point.at),
  ...(pair ? pairFields(scene, pair) : allClassFields(scene)),
  ...spaceFields(scene.model),
});

/** @type {typeof sampleFields} for the machine on show; with a null pair, for all the classes */
export const sceneFields = (scene, pair) => ({
  ...sampleFields(scene, pair),
  mode: scene.model.mode,
  ...(scene.model.mode === "soft" && { C: scene.model.C }),
});

/** @type {(scene: Scene, pair?: ClassPair | null) => {test_points: Pair[], test_labels: ClassIndex[]} | null} */
export function userTestFields(scene, pair = restatedPair(scene)) {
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
 * The scene's generator, as long as it draws the very classes that are asked about.
 * @param {Scene} scene
 */
export function generatorOf(scene) {
  const count = scene.recipe && config.datasets[scene.recipe.name].class_count;
  const drawn = CLASS_INDICES.slice(0, count ?? 0);
  return !restatedPair(scene) && String(drawn) === String(classesOf(scene)) ? scene.recipe : null;
}

/** @param {Scene} scene where a theory panel's test points come from */
export const testSourceFields = (scene) => ({ dataset: generatorOf(scene), ...userTestFields(scene) });

/**
 * Equal for models that differ only in their margin and C.
 * @param {Model} model
 */
export const spaceKey = (model) =>
  JSON.stringify([spaceFields(model), model.class_weight, model.strategy, model.pair]);
