/** How the test error is measured, and over which values of γ. */

import { generatorOf, sceneFields, userTestFields } from "../../api/fields.js";
import { rangesOf } from "../../scene/slice.js";
import { featureCountOf, hasTarget } from "../../scene/tasks.js";
import { span } from "../../scene/view.js";
import { formatNumber, formatPercent } from "../../text/numbers.js";

const USUAL_FOLDS = 5;
const USUAL_SPAN = 4;

/** @typedef {"own" | "fresh" | "split" | "k_fold"} Method */

/** @type {(scene: Scene) => Method[]} those that this scene allows, the best first */
export function methodsFor(scene) {
  const isPossible = {
    own: scene.test && userTestFields(scene),
    fresh: generatorOf(scene),
    split: true,
    k_fold: true,
  };
  return /** @type {Method[]} */ (Object.keys(isPossible)).filter((method) => isPossible[method]);
}

/** @param {State} state */
export function methodOf({ scene, panelSettings }) {
  const methods = methodsFor(scene);
  return methods.find((method) => method === panelSettings.test_method) ?? methods[0];
}

/**
 * What an error is in this task.
 * @typedef {{name: string, title: string, format: (error: number) => string, tick: (error: number) => string, spread: (deviation: number) => string, unit: (best: number) => number}} Measure
 * `unit` is the size by which a rise from the best error is judged
 * @type {(scene: Scene) => Measure}
 */
export const measureOf = (scene) =>
  hasTarget(scene)
    ? {
        name: "RMSE",
        title: "RMSE",
        format: (error) => formatNumber(error),
        tick: (error) => formatNumber(error),
        spread: (deviation) => formatNumber(deviation, 2),
        unit: (best) => 4 * best,
      }
    : {
        name: "error",
        title: "share misclassified",
        format: (error) => formatPercent(error),
        tick: (share) => `${formatNumber(100 * share)}%`,
        spread: (deviation) => (100 * deviation).toFixed(1),
        unit: () => 1,
      };

/** @param {State} state */
export const seedOf = (state) => state.panelSettings.test_seed ?? 0;

/** @param {State} state */
export const foldsOf = (state) => state.panelSettings.folds ?? USUAL_FOLDS;

/** @param {State} state all that an evaluation depends on, but for the model */
export const sampleInputs = (state) => [
  state.scene.points,
  state.scene.test,
  methodOf(state),
  seedOf(state),
  foldsOf(state),
];

/** @param {State} state */
export const testInputs = (state) => [...sampleInputs(state), state.scene.model];

/** @param {State} state */
export function testFields(state) {
  const method = methodOf(state);
  const extra = {
    own: userTestFields(state.scene),
    fresh: { dataset: state.scene.recipe },
    split: {},
    k_fold: { folds: foldsOf(state) },
  };
  return { ...sceneFields(state.scene), test_method: method, seed: seedOf(state), ...extra[method] };
}

/**
 * γ has units of 1/length², so shift its range by powers of ten to match the data's scale.
 * @type {(scene: Scene, gammas: number[]) => number[]}
 */
export function gammasFor(scene, gammas) {
  const { points, model } = scene;
  const squares = rangesOf(points)
    .slice(0, featureCountOf(scene))
    .map((range) => (model.standardize ? USUAL_SPAN : span(range)) ** 2);
  // A squared distance adds up over the features, and the usual range is for two.
  const squared =
    squares.length > 2 ? squares.reduce((sum, each) => sum + each) / 2 : Math.max(0, ...squares);
  const shift = squared ? Math.round(Math.log10(USUAL_SPAN ** 2 / squared)) : 0;
  return gammas.map((gamma) => Number(`${gamma}e${Math.min(Math.max(shift, -13), 13)}`));
}
