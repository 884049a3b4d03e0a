/** Whether a lesson's task is done. app/svm_playground/course/lessons/conditions.py lists the facts that it may name. */

import { config } from "../config.js";
import { classesOf } from "../scene/classes.js";
import { featureMapOf, isSameProblem } from "../scene/scene.js";
import { featureCountOf, hasClasses, hasTarget, squaresSlack, usesNu } from "../scene/tasks.js";
import { chosenMethod } from "../shown-projection.js";
import { formatNumber, formatPercent } from "../text/numbers.js";
import { featureLabels } from "../text/words.js";

/** @typedef {Record<string, unknown>} Facts one that has no value is null, and one not yet measured is absent */

/** @satisfies {Record<string, (fact: any, value: any) => boolean>} */
const RELATIONS = {
  "==": (fact, value) => String(fact) === String(value),
  "!=": (fact, value) => String(fact) !== String(value),
  "<": (fact, value) => fact < value,
  "<=": (fact, value) => fact <= value,
  ">": (fact, value) => fact > value,
  ">=": (fact, value) => fact >= value,
};

/** @type {(task: Task) => (result: Result) => unknown} `totals` has one count for what each task gives up on */
const errorsIn =
  (task) =>
  ({ scene, totals }) =>
    scene.task === task ? totals?.errors : null;

/** @type {Record<string, (result: Result) => unknown>} */
const SOLVED_FACTS = {
  status: ({ reply }) => reply.status,
  margin: ({ totals }) => totals?.margin,
  support_vectors: ({ totals }) => totals?.support,
  misclassified: errorsIn("classify"),
  outside_tube: errorsIn("regress"),
  outliers: errorsIn("outliers"),
  tube: ({ fit }) => fit?.tube,
  rmse: ({ fit }) => fit?.rmse,
  r2: ({ fit }) => fit?.r2,
  largest_slack: ({ fit }) => fit?.slacks.reduce((most, slack) => Math.max(most, slack), 0),
  violating_share: ({ fit }) => fit?.nu_shares?.violating,
  support_share: ({ fit }) => fit?.nu_shares?.support,
  equivalent_C: ({ fit }) => fit?.equivalent_C,
};

/** @type {(scene: Scene) => string} */
const pointsText = ({ points }) =>
  JSON.stringify(points.map(({ at, classIndex, sampleWeight }) => [at, classIndex, sampleWeight]));

/** @type {(scene: Scene) => string} */
const modelText = ({ model }) =>
  JSON.stringify(
    Object.entries(model)
      .filter(([, value]) => (value ?? null) !== null)
      .sort(),
  );

/**
 * The facts that the student sets, which need no solving.
 * @param {Pick<Setup, "scene" | "panelSettings">} setup
 * @param {Setup} start how the step begins
 * @returns {Facts}
 */
function settingsOf({ scene, panelSettings }, start) {
  const { task, points, model } = scene;
  // The fact `loss` is the Losses panel's, so the model's own goes by another name.
  const { loss: _, ...parameters } = model;
  return {
    ...parameters,
    task,
    squared_hinge: squaresSlack(scene),
    nu: usesNu(scene) ? model.nu : null,
    C: hasTarget(scene) || (hasClasses(scene) && !usesNu(scene)) ? model.C : null,
    epsilon: hasTarget(scene) && !usesNu(scene) ? model.epsilon : null,
    strategy: model.strategy ?? "ovo",
    class_weight: typeof model.class_weight === "object" ? "own" : (model.class_weight ?? "none"),
    classes: classesOf(scene).length,
    feature_map: featureMapOf(model) ?? "identity",
    kernel: model.space === "kernel" ? (model.kernel_formula ?? model.kernel) : "linear",
    features: { linear: featureCountOf(scene), map: featureLabels(model).length, kernel: null }[model.space],
    points: points.length,
    projection: chosenMethod(scene),
    method: panelSettings.method ?? "smo",
    lambda: panelSettings.lambda,
    // A getter, since most tasks never ask, and a drag would pay for it on every frame.
    get same_points() {
      return pointsText(scene) === pointsText(start.scene);
    },
    same_model: modelText(scene) === modelText(start.scene),
  };
}

/**
 * The values that conditions test. A result counts only if it is for the current scene.
 * @param {State} state
 * @param {Setup} start
 * @returns {Facts}
 */
export function factsOf(state, start) {
  const { scene, result, findings } = state;
  const answer = result && isSameProblem(result.scene, scene) ? result : null;
  const facts = settingsOf(state, start);
  if (answer) for (const [name, read] of Object.entries(SOLVED_FACTS)) facts[name] = read(answer) ?? null;
  // Once the solver or the panel has had its say, what it has not measured has no value.
  for (const name of Object.keys(config.facts)) {
    const isSettled = name in SOLVED_FACTS ? state.failure?.kind === "refused" : findings;
    if (isSettled && !(name in facts)) facts[name] = null;
  }
  return Object.assign(facts, findings);
}

/** @type {(condition: Api<"ConditionReply">, facts: Facts) => boolean} */
const holds = ({ fact, relation, value }, facts) =>
  (facts[fact] ?? null) !== null && RELATIONS[relation](facts[fact], value);

/** @type {(conditions: Api<"ConditionReply">[], facts: Facts) => boolean | null} null while the measurements that decide it are awaited */
export function allHold(conditions, facts) {
  const unmet = conditions.filter((condition) => !holds(condition, facts));
  if (!unmet.length) return true;
  return unmet.some(({ fact }) => fact in facts) ? false : null;
}

/** @type {(conditions: Api<"ConditionReply">[], start: Setup) => Api<"ConditionReply">[]} those that only ask to leave a setting as the step begins with it */
export const premisesOf = (conditions, start) =>
  conditions.filter((condition) => condition.relation === "==" && holds(condition, settingsOf(start, start)));

/**
 * The current values of the numbers that a task tests, as text.
 * @param {Api<"ConditionReply">[]} conditions
 * @param {Facts} facts
 * @returns {string | null} null while one of them is being measured
 */
export function progress(conditions, facts) {
  const names = [...new Set(conditions.map(({ fact }) => fact))].filter((name) => config.facts[name].title);
  const parts = names.map((name) => {
    const [{ title, isShare }, value] = [config.facts[name], facts[name]];
    if (value === undefined) return null;
    // A line with a point on its wrong side has no margin. A dash, since "none" would read as a count of 0.
    if (typeof value !== "number" || (name.startsWith("own_margin") && value < 0)) return `${title}:\u00a0–`;
    return `${title}:\u00a0${isShare ? formatPercent(value) : formatNumber(value)}`;
  });
  return parts.includes(null) ? null : parts.join(", ");
}
