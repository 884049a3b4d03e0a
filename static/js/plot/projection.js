/** Projects points to a plot's coordinates: unchanged, or through the feature map. */

import { config } from "../config.js";
import { pairOf } from "../scene/classes.js";
import { featureValue, parsedFormulas } from "../scene/parsed-formulas.js";
import { NO_SCALING } from "../scene/plane.js";
import { featureMapOf, widthOf } from "../scene/scene.js";
import { hasClasses } from "../scene/tasks.js";
import { span } from "../scene/view.js";
import { subscript } from "../text/numbers.js";
import { featureLabels } from "../text/words.js";
import { inPlane, scaled } from "./geometry.js";
import { preimage } from "./preimage.js";

/**
 * @typedef {object} Projection
 * @property {string[]} axisNames with only one, the plot is a number line
 * @property {(at: Row) => number[]} project
 * @property {((position: Pair, near?: Row) => Row) | null} unproject returns the preimage on the same side as `near`
 */

export { NO_SCALING };

/** @type {{key: string, known: WeakMap<Row, number[]>}} cached, since a drag moves only one point */
let images = { key: "", known: new WeakMap() };

export const MAX_SHOWN_FEATURES = 3;
const MAX_AXIS_NAME_LENGTH = 26;

/** @param {Model} model */
const featureCount = ({ features, feature_map: name }) => (features ?? config.featureMaps[name]).length;

/** @type {(state: State) => number[]} the indices of the features on the feature plot's axes */
export function shownFeatures({ scene: { model }, panelSettings }) {
  const all = [...Array(featureCount(model)).keys()];
  const chosen =
    all.length > MAX_SHOWN_FEATURES
      ? (panelSettings.shown_features ?? []).filter((index) => index in all)
      : [];
  return chosen.length ? [...new Set(chosen)] : all.slice(0, MAX_SHOWN_FEATURES);
}

/**
 * Whether the second plot has every feature, so that the boundary can be drawn in it.
 * @param {State} state
 */
export const showsEveryFeature = ({ scene }) => featureCount(scene.model) <= MAX_SHOWN_FEATURES;

/** @type {(scene: Scene) => boolean} only such points have a second plot */
const areClassesInPlane = (scene) => hasClasses(scene) && widthOf(scene) === 2;

/** @param {State} state */
export const hasWholePlane = ({ scene }) =>
  areClassesInPlane(scene) && scene.model.space === "map" && featureCount(scene.model) === 2;

/**
 * Whether the boundary is a line in some plane.
 * @param {State} state
 */
export const hasPlane = (state) =>
  (state.scene.model.space === "linear" && areClassesInPlane(state.scene)) || hasWholePlane(state);

/** @type {(model: Model) => ((u: number, v: number) => number)[]} a typed feature is 0 until it has been parsed */
const featuresOf = (model) =>
  model.features?.map((text) => featureValue.bind(null, parsedFormulas.get(text)?.tree ?? 0)) ??
  config.featureMaps[model.feature_map].map(
    ({ scale, powers }) =>
      (u, v) =>
        scale * powers.reduce((sum, [i, j]) => sum + u ** i * v ** j, 0),
  );

/**
 * @param {State} state with a feature map
 * @returns {Projection}
 */
export function featureProjection(state) {
  const [{ scene, result }, shown] = [state, shownFeatures(state)];
  const [all, labels, { standardize, features: typed }] = [
    featuresOf(scene.model),
    featureLabels(scene.model),
    scene.model,
  ];
  const { mean, scale } = (standardize && result?.scaling) || NO_SCALING;
  const key = `${typed ?? scene.model.feature_map} ${state.formulaVersion} ${shown} ${mean} ${scale}`;
  if (images.key !== key) images = { key, known: new WeakMap() };
  const { known } = images;
  const names = shown.map((index) =>
    labels[index].length > MAX_AXIS_NAME_LENGTH ? `φ${subscript(index + 1)}` : labels[index],
  );
  return {
    axisNames: names.map((name) => (standardize ? name.replace(/x(?=[₁₂])/g, "u") : name)),
    project(at) {
      const cached = known.get(at);
      if (cached) return cached;
      const values = shown.map((index) => all[index](...scaled({ mean, scale }, at)));
      const position = values.length > 1 ? values : inPlane(values);
      known.set(at, position);
      return position;
    },
    unproject(position, near = [Infinity, Infinity]) {
      if (typed) return searchPreimage(this, position, near, scene);
      // Of the built-in maps, only (x₁², x₂²) is two-dimensional.
      const root = (/** @type {number} */ axis) =>
        mean[axis] +
        scale[axis] * Math.sqrt(Math.max(position[axis], 0)) * (near[axis] < mean[axis] ? -1 : 1);
      return [root(0), root(1)];
    },
  };
}

/** @type {(projection: Projection, position: Pair, near: Row, scene: Scene) => Pair} for a new point, starts from the point with the nearest image */
function searchPreimage({ axisNames, project }, position, near, { points, view, on_line: isOnLine }) {
  const target = inPlane(position.slice(0, axisNames.length));
  const residualOf = (/** @type {Row} */ at) =>
    Math.hypot(...project(at).map((part, axis) => part - target[axis])) || 0;
  const starts = Number.isFinite(near[0]) ? [near] : points.map(({ at }) => at);
  const start = starts.reduce(
    (best, at) => (residualOf(at) < residualOf(best) ? at : best),
    starts[0] ?? [1, isOnLine ? 0 : 1],
  );
  return preimage(project, target, inPlane(start), [span(view.x1), isOnLine ? 0 : span(view.x2)]);
}

/**
 * The latest result, if it was computed in the space that is now chosen.
 * @param {State} state
 * @returns {Result | null}
 */
export function resultInThisSpace({ scene, result }) {
  const solved = result?.scene.model;
  const isSame =
    solved &&
    featureMapOf(solved) === featureMapOf(scene.model) &&
    solved.standardize === scene.model.standardize;
  return isSame ? result : null;
}

/**
 * Which view of the model's space is shown beside the input plot.
 * @param {State} state
 * @returns {"none" | "flat" | "lifted" | "surface"}
 */
export function companionOf(state) {
  const { scene } = state;
  const { model } = scene;
  if (model.space === "linear" || !areClassesInPlane(scene)) return "none";
  // A multiclass fit has no single f to draw.
  if (model.space === "kernel") return pairOf(scene) ? "surface" : "none";
  return shownFeatures(state).length <= 2 ? "flat" : "lifted";
}
