/** The one or two parameters that a search runs over, and their values. */

import { kernelParameters, usesGamma } from "../../scene/scene.js";
import { hasClasses, hasTarget, targetOf, usesNu } from "../../scene/tasks.js";
import { spreadsOf } from "../weights/coefficients.js";
import { gammasFor } from "./method.js";

/**
 * @typedef {"C" | "nu" | "epsilon" | "gamma" | "degree"} Searched
 * @typedef {{name: Searched, values: number[]}} Axis
 */

const COSTS = [0.01, 0.1, 1, 10, 100, 1000];
const GAMMAS = [0.01, 0.03, 0.1, 0.3, 1, 3, 10, 30];
const EPSILONS = [0.01, 0.03, 0.1, 0.2, 0.5, 1];
const DEGREES = [1, 2, 3, 4, 5];
const NUS = [0.05, 0.1, 0.2, 0.3, 0.5, 0.7];

/** @type {(scene: Scene, values: number[]) => number[]} a regression's C and ε are in the target's units */
function inTargetUnits(scene, values) {
  const { points, model } = scene;
  if (!hasTarget(scene) || model.standardize_target || !points.length) return values;
  const [spread] = spreadsOf(points.map(({ at }) => [targetOf(at)]));
  const shift = Math.min(Math.max(Math.round(Math.log10(spread || 1)), -25), 25);
  return values.map((value) => Number(`${value}e${shift}`));
}

/** @type {(scene: Scene) => Scene} */
export const softened = (scene) =>
  hasClasses(scene) ? { ...scene, model: { ...scene.model, mode: "soft" } } : scene;

/** @type {(scene: Scene) => Searched[]} those that this model has. A hard margin can be softened. */
export function searchableIn(scene) {
  const hasNu = usesNu(softened(scene));
  const slack = hasTarget(scene) ? ["C", hasNu ? "nu" : "epsilon"] : [hasNu ? "nu" : "C"];
  const own = [...slack, ...kernelParameters(scene.model)];
  return /** @type {Searched[]} */ (Object.keys(SEARCHED).filter((name) => own.includes(name)));
}

/** @type {(state: State) => Axis[]} the one across, and any down: the user's choice, or else the usual ones */
export function axesOf({ scene, panelSettings: { search } }) {
  const searchable = searchableIn(scene);
  const chosen = searchable.filter((name) => search && name in search);
  /** @type {Searched[]} */
  const usual = usesGamma(scene.model) ? [searchable[0], "gamma"] : searchable;
  return (chosen.length ? chosen : usual).map((name) => ({
    name,
    values: search?.[name]?.length ? search[name] : SEARCHED[name].valuesFor(scene),
  }));
}

/** @type {Record<Searched, {symbol: string, field: string, valuesFor: (scene: Scene) => number[]}>} `field` is the request's */
export const SEARCHED = {
  C: { symbol: "C", field: "costs", valuesFor: (scene) => inTargetUnits(scene, COSTS) },
  nu: { symbol: "ν", field: "nus", valuesFor: () => NUS },
  epsilon: { symbol: "ε", field: "epsilons", valuesFor: (scene) => inTargetUnits(scene, EPSILONS) },
  gamma: { symbol: "γ", field: "gammas", valuesFor: (scene) => gammasFor(scene, GAMMAS) },
  degree: { symbol: "degree", field: "degrees", valuesFor: () => DEGREES },
};
