/** The same model, stated by another parameter, so that switching to or from ν keeps the picture. */

import { classWeightOf, sideIn } from "../scene/classes.js";
import { isSameProblem } from "../scene/scene.js";
import { hasTarget } from "../scene/tasks.js";
import { roundedDown, roundedUp } from "../text/numbers.js";

const DIGITS = 4;
const USUAL_NU = 0.5;

/** @type {(values: number[]) => number} */
const sum = (values) => values.reduce((total, value) => total + value, 0);

/** @type {(state: State) => Result | null} */
const currentFit = ({ result, scene }) =>
  result?.totals && isSameProblem(result.scene, scene) ? result : null;

/** @type {(scene: Scene, machine: import("./result.js").Machine) => {nu: number, greatest: number}} the α sum to νmC */
function nuOf(scene, { classes, indices, alphas }) {
  const { mode, C } = scene.model;
  const points = indices.map((index) => scene.points[index]);
  const sides = points.map(({ classIndex }) => sideIn(classes, classIndex));
  const weights = points.map(
    ({ classIndex, sampleWeight = 1 }, at) => sides[at] && sampleWeight * classWeightOf(scene, classIndex),
  );
  const [mass, positive] = [sum(weights), sum(weights.filter((_, at) => sides[at] > 0))];
  if (hasTarget(scene)) return { nu: sum(alphas.map(Math.abs)) / (C * mass), greatest: 1 };
  // A hard margin is the soft one with any C that no α reaches.
  const cost = mode === "soft" ? C : 2 * Math.max(...alphas.map((alpha, at) => alpha && alpha / weights[at]));
  return { nu: sum(alphas) / (cost * mass), greatest: (2 * Math.min(positive, mass - positive)) / mass };
}

/** @type {(state: State) => Partial<Model>} several machines share one ν, so they get the greatest that all allow */
export function statedByNu(state) {
  const each = currentFit(state)?.machines.map((machine) => nuOf(state.scene, machine)) ?? [];
  const wanted = roundedUp(Math.max(0, ...each.map(({ nu }) => nu)), DIGITS) || USUAL_NU;
  const greatest = roundedDown(Math.min(1, ...each.map(({ greatest }) => greatest)), DIGITS);
  return { nu: Math.min(wanted, greatest), mode: "soft", loss: undefined };
}

/** @type {(state: State) => Partial<Model>} by C or, in regression, by ε */
export function statedWithoutNu(state) {
  const { scene } = state;
  if (scene.model.nu === undefined) return {};
  const [name, field] = /** @type {const} */ ([
    ["C", "equivalent_C"],
    ["epsilon", "epsilon"],
  ])[Number(hasTarget(scene))];
  const [before, found] = [scene.model[name] ?? 0, currentFit(state)?.fit?.[field] ?? undefined];
  // There and back again gives the round number that the user had.
  const isSame = found === undefined || Math.abs(found - before) <= 0.01 * before;
  return { nu: undefined, [name]: isSame ? before : Number(found.toPrecision(DIGITS)) };
}
