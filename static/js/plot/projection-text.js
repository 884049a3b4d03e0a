/** What is true in each view of the points, and what its axes are. */

import { projectedBy } from "../scene/projected.js";
import { featureName } from "../scene/scene.js";
import { slicePair } from "../scene/slice.js";
import { featureCountOf, hasTarget, widthOf } from "../scene/tasks.js";
import { shownModel } from "../shown-model.js";
import { chosenMethod, followsFit, methodInView, obstacleToView } from "../shown-projection.js";
import { formatCount, formatShare } from "../text/numbers.js";

/** @type {Record<import("../shown-projection.js").Obstacle, string>} */
const OBSTACLES = {
  one_class: "With one class there is no w to look along.",
  several: "Each machine has its own w. To look along one, choose it under “Showing”.",
  hidden: "Looking along w would give the boundary away.",
  panel: "This panel draws on the two features, and not along w.",
  no_w: "There is no w to look along.",
  refused: "The view along w cannot be worked out.",
};

/** @type {Record<import("../shown-projection.js").Method, string>} what is shown instead */
const FALLBACKS = {
  margin: "",
  predicted: "",
  pca: " These are the principal axes.",
  slice: " This is the input space.",
};

/** @type {(scene: Scene) => string} */
export const cannotPlace = (scene) =>
  hasTarget(scene)
    ? "Points cannot be placed here: the model decides how far across they lie."
    : "Points cannot be placed here: most places in feature space belong to no input.";

/** @type {(scene: Scene) => string} such as "the other 8 at their medians" */
function heldFeatures(scene) {
  const count = widthOf(scene) - 2;
  const others = count === 1 ? "the other feature" : `the other ${formatCount(count)}`;
  return `${others} ${scene.projection?.through ? "held still" : count === 1 ? "at its median" : "at their medians"}`;
}

/** @type {(state: State) => string} */
function regressionSentence(state) {
  const [{ scene }, count] = [state, featureCountOf(state.scene)];
  if (methodInView(state) === "predicted")
    return `${count > 1 ? `Fitted on all ${formatCount(count)} features. ` : ""}A point’s height above the diagonal is its error.`;
  if (count === 1 || !scene.points.length) return "";
  return `An exact slice, with ${heldFeatures(scene)}. Points lie off it: trust the rings, not the tube.`;
}

/** @type {(state: State) => string} empty for the plain plot of two features */
export function projectionSentence(state) {
  const [{ scene }, method] = [state, methodInView(state)];
  if (hasTarget(scene)) return regressionSentence(state);
  const width = widthOf(scene);
  const obstacle = followsFit(chosenMethod(scene)) && obstacleToView(state);
  const { candidate, layers } = shownModel(state);
  if (obstacle === "hidden" && layers.boundary && method === "pca")
    return "This panel sets the SVM aside. These are the principal axes, and the points lie off their plane.";
  if (!scene.points.length) return "";
  if (obstacle && (method !== "slice" || width <= 2)) return OBSTACLES[obstacle] + FALLBACKS[method];
  if (method === "margin") {
    const { space, standardize } = scene.model;
    const where = space !== "linear" ? ", in feature space" : standardize ? ", in standardized units" : "";
    const other =
      space === "linear" ? "is drawn only where it cuts this plane" : "cannot be drawn in this view";
    if (candidate && (width > 2 || space !== "linear"))
      return `Left to right is the distance from the SVM’s boundary. The panel’s own boundary ${other}.`;
    const fitted = width > 2 && !scene.lesson ? `Fitted on all ${formatCount(width)} features. ` : "";
    return `${fitted}Left to right is each point’s true distance from the boundary${where}.`;
  }
  if (width === 1) return "With one feature, the points lie on a line.";
  if (width === 2)
    return method === "pca" ? "The plane is turned, with the points’ widest direction across." : "";
  const caveat = "Points lie off it: trust the marks, not the shading.";
  if (method === "pca") return `The plane of widest spread. ${caveat}`;
  return `An exact slice, with ${heldFeatures(scene)}. ${caveat}`;
}

/** @type {(state: State) => Pick<Names, "x1" | "x2">} the main plot's axes, in words where they have any */
export function axisWords(state) {
  const [{ scene }, method] = [state, methodInView(state)];
  const { margin, isTurned, explained } = projectedBy(state, method) ?? {};
  if (method === "margin")
    return {
      x1: margin === null ? "along the last w" : "distance from the boundary",
      x2: isTurned ? "a direction across w" : "widest other direction",
    };
  if (method === "pca") {
    const [x1, x2] = ["widest direction", "next widest"].map((name, axis) =>
      explained ? `${name}: ${formatShare(explained[axis])} of the variance` : name,
    );
    return { x1, x2 };
  }
  const { x1: feature = scene.names.features?.[0], target } = scene.names;
  if (method === "predicted") return { x1: `predicted ${target ?? "y"}`, x2: `true ${target ?? "y"}` };
  if (hasTarget(scene) && widthOf(scene) === 2) return { x1: feature, x2: target };
  if (widthOf(scene) <= 2) return { x1: scene.names.features?.[0], ...scene.names };
  const [x1, x2] = slicePair(scene).map((index) => featureName(scene, index));
  return { x1, x2 };
}
