/** Whether a lesson's task is done. app/web/lessons/conditions.py lists the facts that it may name. */

import { config } from "../config.js";
import { featureMapOf } from "../scene/scene.js";
import { formatNumber, formatPercent } from "../text/numbers.js";

/**
 * @import {State} from "../store.js"
 * @typedef {{fact: string, relation: keyof typeof RELATIONS, value: number | string}} Condition
 */

/** @satisfies {Record<string, (fact: any, value: any) => boolean>} */
const RELATIONS = {
  "==": (fact, value) => fact === value,
  "!=": (fact, value) => fact !== value,
  "<": (fact, value) => fact < value,
  "<=": (fact, value) => fact <= value,
  ">": (fact, value) => fact > value,
  ">=": (fact, value) => fact >= value,
};

/**
 * Only an answer to this very scene counts.
 * @param {State} state
 * @returns {Record<string, unknown>}
 */
function factsOf({ scene: { points, model }, result, findings }) {
  const answer = result?.scene.points === points && result.scene.model === model ? result : null;
  return {
    ...model,
    bias: String(model.bias),
    standardize: String(model.standardize),
    feature_map: featureMapOf(model) ?? "identity",
    kernel: model.space === "kernel" ? model.kernel : "linear",
    points: points.length,
    status: answer?.reply.status,
    margin: answer?.fit?.margin,
    support_vectors: answer?.fit?.support_vectors.length,
    misclassified: answer?.fit?.roles.filter((role) => role === "misclassified").length,
    ...findings,
  };
}

/** @type {(conditions: Condition[], state: State) => boolean} */
export function allHold(conditions, state) {
  const facts = factsOf(state);
  return conditions.every(
    ({ fact, relation, value }) => (facts[fact] ?? null) !== null && RELATIONS[relation](facts[fact], value),
  );
}

/**
 * The numbers that a task is about, as they stand. On a phone their own place may be off the screen.
 * @param {Condition[]} conditions
 * @param {State} state
 * @returns {string | null} null while one of them is being measured
 */
export function progress(conditions, state) {
  const facts = factsOf(state);
  const names = [...new Set(conditions.map(({ fact }) => fact))].filter((name) => config.facts[name].title);
  const parts = names.map((name) => {
    const [{ title, isShare }, value] = [config.facts[name], facts[name]];
    if (typeof value !== "number") return null;
    return `${title}: ${isShare ? formatPercent(value) : formatNumber(value)}`;
  });
  return parts.includes(null) ? null : parts.map((part) => part?.replaceAll(" ", "\u00a0")).join(", ");
}
