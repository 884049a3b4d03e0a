/** What the shown model makes of a point, or of the probed position, in words. */

import { isLettered, sideIn, sizesOf } from "../scene/classes.js";
import { isSameRow } from "../scene/scene.js";
import { hasClasses, hasTarget, usesNu } from "../scene/tasks.js";
import { shownModel } from "../shown-model.js";
import { projectionInView } from "../shown-projection.js";
import { formatNumber, formatPercent, formatScore } from "../text/numbers.js";
import { className, classTitle, limitName, pairTitle, ROLE_NAMES } from "../text/words.js";

const LIST = new Intl.ListFormat("en-GB");

/** @type {(scene: Scene, stats: PointStats) => string} */
const describeStats = (scene, { alpha, weight, slack, signedMargin, value, residual, isBounded }) =>
  [
    alpha !== undefined &&
      `weight ${hasTarget(scene) ? "β" : "α"} = ${isBounded ? limitName(scene, alpha) : ""}${formatNumber(alpha)}`,
    weight !== undefined && `weight ${formatNumber(weight)}`,
    slack !== undefined && `slack ξ = ${formatNumber(slack)}`,
    hasClasses(scene)
      ? signedMargin !== undefined && `y·f = ${formatScore(signedMargin)}`
      : !hasTarget(scene) && value !== undefined && `f = ${formatScore(value)}`,
    residual !== undefined && `y − f = ${formatScore(residual)}`,
  ]
    .filter(Boolean)
    .join(", ");

/** @type {(shown: Pick<ShownModel, "overlay">, f: number | undefined) => string[]} what the open panel makes of the SVM's f */
const addedTo = ({ overlay }, f) => (overlay?.describe && f !== undefined ? [overlay.describe(f)] : []);

/** @type {(result: Result, point: Point, index: number) => string[]} such as "B against A" */
export const supportedMachines = (result, point, index) =>
  result.machinesSupportedBy(point, index).map(({ classes }) => pairTitle(result.scene, classes));

/** @type {(result: Result, point: Point, index: number) => string} beyond two, with what their names share said once */
function nameMachines(result, point, index) {
  const pairs = result.machinesSupportedBy(point, index).map(({ classes }) => classes);
  if (pairs.length <= 2) return LIST.format(supportedMachines(result, point, index)) || "no machine";
  const titles = (/** @type {(ClassIndex | null)[]} */ classes) =>
    LIST.format(classes.map((classIndex) => classTitle(result.scene, classIndex)));
  if (pairs[0][0] === null) return `${titles(pairs.map(([, positive]) => positive))}, each against the rest`;
  const rivals = pairs.flat().filter((classIndex) => classIndex !== point.classIndex);
  return `${titles([point.classIndex])} against each of ${titles(rivals)}`;
}

/** @type {(scene: Scene, result: Result | null, point: Point, index: number) => string} for a point that has no α or slack in a binary fit */
function describeWithoutStats(scene, result, point, index) {
  const at = result?.indexOf(point, index) ?? -1;
  const name = hasClasses(scene) ? `class ${classTitle(scene, point.classIndex)}` : "";
  if (point.sampleWeight === 0) return `${name && `${name}, `}left out by its weight of 0`;
  if (result?.pair && at >= 0 && !sideIn(result.pair, point.classIndex))
    return `${name}, no part of this machine`;
  const weight = (scene.task === "outliers" ? result?.machines[0].alphas : result?.witness?.weights)?.[at];
  const whole =
    hasClasses(scene) && scene.model.bias
      ? `its class’s mix that lies in both ${usesNu(scene) ? "reduced " : ""}hulls`
      : "the mix that rules out a boundary";
  if (weight && !result?.fit) return `${formatPercent(weight, 0)} of ${whole}`;
  const along = result?.reply.direction?.[at];
  if (along) return `its part of the direction: v = ${formatNumber(along)}`;
  const fitted = result?.reply.fitted?.[at];
  if (!fitted) return name;
  return `${name}, predicted ${classTitle(scene, fitted)}. It supports ${nameMachines(result, point, index)}`;
}

/**
 * @param {State} state
 * @param {number | null} id
 */
export function describePoint(state, id) {
  const { scene } = state;
  const index = id === null ? -1 : scene.points.findIndex((point) => point.id === id);
  if (index < 0) return null;
  const [point, shown] = [scene.points[index], shownModel(state)];
  // Any one of a point's numbers says something of every layer.
  const model = Object.values(shown.tells).every(Boolean) ? shown.model : null;
  const stats = model?.statsOf(point, index);
  const { project } = projectionInView(state);
  const place = project(point.at);
  const here = scene.points.filter(({ at }) => isSameRow(project(at), place));
  const classIndices = isLettered(scene) ? [...sizesOf(here).keys()] : [1, -1];
  const counts = classIndices.map(
    (classIndex) => `${sizesOf(here).get(classIndex) ?? 0} of ${className(scene, classIndex)}`,
  );
  const coincident =
    here.length > 1 && `${here.length} points here${hasClasses(scene) ? `: ${counts.join(", ")}` : ""}`;
  const detail = stats
    ? (shown.candidate ? `${shown.candidate.name}: ` : "") +
      [describeStats(scene, stats), ...addedTo(shown, stats.value)].join(", ")
    : describeWithoutStats(scene, model && !shown.candidate ? shown.svm : null, point, index);
  return {
    point,
    title: `Point ${index + 1}${stats ? `, ${ROLE_NAMES[stats.role]}` : ""}`,
    detail: [detail, coincident].filter(Boolean).join(". "),
  };
}

/** @type {(shown: Pick<ShownModel, "svm" | "candidate" | "layers" | "overlay">) => string[]} what the SVM predicts at the probe, and then f there */
export function describeProbe({ svm, candidate, layers, overlay }) {
  const predictions = svm?.reply.predictions;
  if (!svm?.probe || !predictions || !layers.boundary) return [];
  const { scene, pair, machines } = svm;
  const [[label], [decision]] = [predictions.labels, predictions.decision];
  const title = candidate ? "The SVM predicts" : "Predicted";
  if (hasTarget(scene)) return [`${title}: ${formatScore(decision[0], 4)}`];
  if (!hasClasses(scene))
    return [`${title}: ${label === 1 ? "inlier" : "outlier"}`, `f = ${formatNumber(decision[0])}`];
  const lines = machines.flatMap(({ classes }, index) => {
    // With many machines, list only those that involve the predicted class.
    if (machines.length > 6 && label && !sideIn(classes, label)) return [];
    return `${pair ? "" : `${pairTitle(scene, classes)}: `}f = ${formatScore(decision[index])}`;
  });
  return [`${title}: ${classTitle(scene, label)}`, ...lines, ...addedTo({ overlay }, decision[0])];
}
