/** Which keys a legend needs for the shown model. The page's legend and a figure's both follow it. */

import { classesOf, isLettered } from "../scene/classes.js";
import { hasClasses, hasTarget, squaresSlack, usesNu, widthOf } from "../scene/tasks.js";
import { shownModel, shownStatusOf } from "../shown-model.js";
import { followsFit, projectionInView } from "../shown-projection.js";
import { companionOf } from "./projection.js";
import { testPointsOf } from "./test-points.js";

/** @type {(scene: Scene) => ClassIndex[]} */
export const classesInLegend = (scene) =>
  !hasClasses(scene) ? [] : isLettered(scene) ? classesOf(scene) : [1, -1];

/** @type {(state: State) => Record<string, unknown>} by their `data-when` in key.html: truthy if the key applies, in the tasks that have it */
export function legendKeys(state) {
  const [{ scene, panelSettings }, shown] = [state, shownModel(state)];
  const { svm, candidate, isFaint, layers, tells, isWhole, overlay } = shown;
  const fit = svm?.totals && !isFaint;
  const doubts = layers.boundary && panelSettings.show_doubts ? svm?.reply.doubts : null;
  const hasRings = layers.support && (fit || candidate?.fields.alphas);
  const isBounded = (/** @type {Point} */ point, /** @type {number} */ index) =>
    ["bounded", "wrong", "outlier"].includes(shownStatusOf(shown, point, index));
  const isSoft = hasRings && scene.points.some(isBounded);
  const hasSlacks = fit && isWhole && svm.pair && !overlay?.isAboutFit;
  const { method, name, unproject } = projectionInView(state);
  const isMeasured =
    followsFit(method) ||
    (method === "slice" &&
      widthOf(scene) <= 2 &&
      (hasTarget(scene) || scene.model.space === "linear" || companionOf(state) === "flat"));
  const hasWitness =
    !svm?.totals && scene.points.some((point, index) => shownStatusOf(shown, point, index) === "witness");
  return {
    fit: layers.boundary && (fit || overlay?.picture),
    margin:
      layers.margins &&
      !overlay?.shade &&
      (fit ? svm.pair && svm.fit?.tube !== 0 : overlay && candidate?.fields.hasMargins),
    optimum: layers.boundary && isFaint && svm?.totals,
    rings: hasRings,
    weights: overlay && candidate?.fields.weights,
    soft: isSoft,
    slack: (isSoft || squaresSlack(scene)) && hasSlacks && isMeasured,
    inliers: tells.boundary && fit,
    errors: tells.boundary && shown.model?.totals?.errors,
    tested: testPointsOf(state),
    mistakes: tells.boundary && state.tested,
    ...doubts,
    lines: doubts && scene.model.space === "linear",
    witness: hasWitness && !svm?.isIndefinite,
    concave: hasWitness && svm?.isIndefinite,
    [usesNu(scene) ? "reduced" : "hulls"]: hasWitness && svm?.witness?.hulls,
    pinned: layers.boundary && unproject && scene.pinned,
    probability: overlay?.hasProbabilityLines,
    bayes: overlay?.hasBayes && unproject,
    own: name === "plain" && state.userBoundary,
    undefined: layers.boundary && svm?.tracedIn === name && svm?.reply.undefined?.length,
  };
}
