/** Whether a lesson's task is done. app/svm_playground/course/lessons/conditions.py lists the facts that it may name. */

import { config } from "../config.js";
import { classesOf } from "../scene/classes.js";
import { featureMapOf, isSameProblem } from "../scene/scene.js";
import { formatNumber, formatPercent } from "../text/numbers.js";
import { featureLabels } from "../text/words.js";

/** @typedef {{fact: string, relation: keyof typeof RELATIONS, value: number | string}} Condition */

/** @satisfies {Record<string, (fact: any, value: any) => boolean>} */
const RELATIONS = {
  "==": (fact, value) => String(fact) === String(value),
  "!=": (fact, value) => String(fact) !== String(value),
  "<": (fact, value) => fact < value,
  "<=": (fact, value) => fact <= value,
  ">": (fact, value) => fact > value,
  ">=": (fact, value) => fact >= value,
};

/**
 * The values that conditions test. A result counts only if it is for the current scene.
 * @param {State} state
 * @returns {Record<string, unknown>}
 */
export function factsOf({ scene, result, findings }) {
  const { points, model } = scene;
  const answer = result && isSameProblem(result.scene, scene) ? result : null;
  const totals = answer?.totals;
  return {
    ...model,
    strategy: model.strategy ?? "ovo",
    class_weight: typeof model.class_weight === "object" ? "own" : (model.class_weight ?? "none"),
    classes: classesOf(scene).length,
    feature_map: featureMapOf(model) ?? "identity",
    kernel: model.space === "kernel" ? (model.kernel_formula ?? model.kernel) : "linear",
    features: { linear: 2, map: featureLabels(model).length, kernel: undefined }[model.space],
    points: points.length,
    status: answer?.reply.status,
    margin: totals?.margin,
    support_vectors: totals?.support,
    misclassified: totals?.errors,
    ...findings,
  };
}

/** @type {(conditions: Condition[], facts: Record<string, unknown>) => boolean} */
export function allHold(conditions, facts) {
  return conditions.every(
    ({ fact, relation, value }) => (facts[fact] ?? null) !== null && RELATIONS[relation](facts[fact], value),
  );
}

/**
 * The current values of the numbers that a task tests, as text.
 * @param {Condition[]} conditions
 * @param {Record<string, unknown>} facts
 * @returns {string | null} null while one of them is being measured
 */
export function progress(conditions, facts) {
  const names = [...new Set(conditions.map(({ fact }) => fact))].filter((name) => config.facts[name].title);
  const parts = names.map((name) => {
    const [{ title, isShare }, value] = [config.facts[name], facts[name]];
    if (typeof value !== "number") return null;
    return `${title}:\u00a0${isShare ? formatPercent(value) : formatNumber(value)}`;
  });
  return parts.includes(null) ? null : parts.join(", ");
}
