/** The two parameters that a model's search runs over, and their values. */

import { usesGamma } from "../../scene/scene.js";
import { hasTarget, targetOf, usesNu } from "../../scene/tasks.js";
import { spreadsOf } from "../weights/coefficients.js";
import { gammasFor } from "./method.js";

/** @typedef {"C" | "nu" | "epsilon" | "gamma"} Searched */

const COSTS = [0.01, 0.1, 1, 10, 100, 1000];
const GAMMAS = [0.01, 0.03, 0.1, 0.3, 1, 3, 10, 30];
const EPSILONS = [0.01, 0.03, 0.1, 0.2, 0.5, 1];
const NUS = [0.05, 0.1, 0.2, 0.3, 0.5, 0.7];

/** @type {(scene: Scene, values: number[]) => number[]} a regression's C and ε are in the target's units */
function inTargetUnits(scene, values) {
  const { points, model } = scene;
  if (!hasTarget(scene) || model.standardize_target || !points.length) return values;
  const [spread] = spreadsOf(points.map(({ at }) => [targetOf(at)]));
  const shift = Math.min(Math.max(Math.round(Math.log10(spread || 1)), -25), 25);
  return values.map((value) => Number(`${value}e${shift}`));
}

/** @type {(scene: Scene) => Searched[]} the one across, and the one down */
export function searchedIn(scene) {
  if (!hasTarget(scene)) return [usesNu(scene) ? "nu" : "C", "gamma"];
  return ["C", usesGamma(scene.model) ? "gamma" : usesNu(scene) ? "nu" : "epsilon"];
}

/** @type {Record<Searched, {symbol: string, field: string, valuesFor: (scene: Scene) => number[]}>} `field` is the request's */
export const SEARCHED = {
  C: { symbol: "C", field: "costs", valuesFor: (scene) => inTargetUnits(scene, COSTS) },
  nu: { symbol: "ν", field: "nus", valuesFor: () => NUS },
  epsilon: { symbol: "ε", field: "epsilons", valuesFor: (scene) => inTargetUnits(scene, EPSILONS) },
  gamma: { symbol: "γ", field: "gammas", valuesFor: (scene) => gammasFor(scene, GAMMAS) },
};
