/** The status message for a scene, such as "Not separable", and the remedies to offer. */

import { config } from "../config.js";
import { hidesAdvice } from "../lessons/state.js";
import { classesOf, nextClass } from "../scene/classes.js";
import { hasBothClasses, widthOf } from "../scene/scene.js";
import { rangesOf } from "../scene/slice.js";
import { extent, span } from "../scene/view.js";
import { shownModel } from "../shown-model.js";
import { classTitle, pairTitle } from "../text/words.js";
import { pictureIsBehind } from "./formula-draft.js";

/**
 * @typedef {{label: string, model?: Partial<Model>, classIndex?: ClassIndex, panel?: string, settings?: Partial<PanelSettings>, point?: number, retry?: boolean}} Remedy
 * @typedef {object} Verdict
 * @property {string} state the solver's, whatever is shown: a name for the stylesheet and for scripts
 * @property {string} title
 * @property {string} [text]
 * @property {Remedy[]} [remedies]
 */

/** @type {Remedy} */
const SOFTEN = { label: "Use a soft margin", model: { mode: "soft" } };
/** @type {Remedy} */
const STANDARDIZE = { label: "Standardize", model: { standardize: true } };

/** @type {Remedy} a step beyond the end of a trace shows its last */
const SMO_STOP = {
  label: "See where SMO stops",
  panel: "steps",
  settings: { method: "smo", step: 1000, chart: null },
};

/** @type {(state: State) => Verdict} */
export function verdictOf(state) {
  const { result } = state;
  const obstacle = obstacleOf(state);
  const verdict = obstacle ?? (result && verdictOfResult(result, state.separatingMap));
  if (!verdict) return { state: "waiting", title: "Solving…" };
  const { candidate, tells } = shownModel(state);
  if (!obstacle && !tells.boundary) return { state: verdict.state, title: "The boundary is hidden" };
  if (!obstacle && candidate) {
    const { name, standing } = candidate.fields;
    return { state: verdict.state, title: standing ? `${name}: ${standing}` : name };
  }
  if (!hidesAdvice(state)) return verdict;
  return {
    ...verdict,
    // The solver's own sentence ends in advice.
    ...(verdict.state === "not_separable" && { text: "No boundary of this kind separates the classes." }),
    remedies: verdict.remedies?.filter(({ model }) => !model),
  };
}

/** @type {(state: State) => Verdict | null} why there is nothing to solve, or no answer */
function obstacleOf({ scene, failure }) {
  const { points, model } = scene;
  if (!points.length) {
    return {
      state: "empty",
      title: "No points yet",
      text: "Add some of each class, and the boundary appears.",
      remedies: config.panels.points ? [{ label: "Type in coordinates", panel: "points" }] : [],
    };
  }
  if (!hasBothClasses(points)) {
    const classIndex = nextClass(scene, points[0].classIndex);
    return {
      state: "one_class",
      title: "Only one class so far",
      text: `An SVM separates two. Add a point of class ${classTitle(scene, classIndex)}.`,
      remedies: [{ label: `Switch to class ${classTitle(scene, classIndex)}`, classIndex }],
    };
  }
  if (failure?.kind === "unreachable") {
    return {
      state: "unreachable",
      title: failure.message.replace(/\.$/, ""),
      text: "Your points are safe, and you can go on editing. The page keeps trying.",
      remedies: [{ label: "Try now", retry: true }],
    };
  }
  const weightless =
    failure &&
    classesOf(scene).find((classIndex) =>
      points.every((point) => point.classIndex !== classIndex || point.sampleWeight === 0),
    );
  if (weightless) {
    const text = `Every point of class ${classTitle(scene, weightless)} has the weight 0. Select one, and give it a weight.`;
    return { state: "refused", title: "A class has no weight", text };
  }
  const offender = failure?.reply.code === "undefined" && points[Number(failure.reply.field?.match(/\d+/))];
  if (offender) {
    const [number, { reason = "" }] = [points.indexOf(offender) + 1, failure.reply];
    if (reason.includes("where x = z")) return { state: "refused", title: "Undefined", text: reason };
    const remedies = [{ label: `Select point ${number}`, point: offender.id }];
    return {
      state: "refused",
      title: `Undefined at point ${number}`,
      text: reason[0].toUpperCase() + reason.slice(1),
      remedies,
    };
  }
  if (failure?.reply.code === "needs_plane") {
    const remedies = [{ label: "Use the linear space", model: { space: /** @type {const} */ ("linear") } }];
    return { state: "refused", title: "This needs two features", text: failure.message, remedies };
  }
  if (failure) {
    const remedies = model.standardize ? [] : [STANDARDIZE];
    return { state: "refused", title: "This cannot be solved as it stands", text: failure.message, remedies };
  }
  return null;
}

/** @type {(result: Result, separatingMap: string | null) => Verdict} */
function verdictOfResult({ reply, fit, witness, pair, machines, scene }, separatingMap) {
  const { model } = scene;
  const offender = pair ? null : machines.find(({ status }) => status === reply.status);
  const text = offender ? `For ${pairTitle(scene, offender.classes)}: ${offender.message}` : reply.message;
  if (reply.status === "not_separable") {
    const remedies = [
      ...(offender ? [{ label: "Show that machine", model: { pair: offender.classes } }] : []),
      ...(model.bias ? [] : [{ label: "Add the bias", model: { bias: true } }]),
      ...richerSpaces(model, separatingMap),
    ];
    return {
      state: "not_separable",
      title: "Not separable",
      text,
      remedies: [SOFTEN, ...(witness?.contradiction ? [] : remedies.slice(0, 2))],
    };
  }
  if (reply.status === "not_a_kernel") {
    const remedies = [
      { label: "See its eigenvalues", panel: "matrix", settings: { chart: "eigenvalues" } },
      { ...SMO_STOP, ...(offender && { model: { pair: offender.classes } }) },
      ...richerSpaces(model, null),
    ];
    const marked =
      "The marked points would make up something of negative squared length, so no answer can be proved the best.";
    return { state: "not_a_kernel", title: "Not a kernel here", text: offender ? text : marked, remedies };
  }
  if (reply.status === "inexact") {
    const softer = model.mode === "hard" ? SOFTEN : { label: "Lower C", model: { C: model.C / 100 } };
    const remedies = [...(model.standardize ? [] : [STANDARDIZE]), softer];
    return { state: "inexact", title: "Not proved optimal", text, remedies };
  }
  if (fit?.margin === null) {
    return {
      state: "flat",
      title: "No boundary: w = 0",
      text: "Nothing in this space does better than giving every point the same score, so there is no margin to draw.",
      remedies: richerSpaces(model, separatingMap),
    };
  }
  return { state: "optimal", title: "Proved optimal" };
}

/**
 * @param {Model} model
 * @param {string | null} featureMap one that is known to separate the points
 * @returns {Remedy[]}
 */
function richerSpaces({ space, kernel, kernel_formula: formula }, featureMap) {
  /** @type {Remedy[]} */
  const remedies = [];
  if (featureMap) {
    const label = `Try (${config.featureMaps[featureMap].map((feature) => feature.label).join(", ")})`;
    remedies.push({ label, model: { space: "map", feature_map: featureMap } });
  }
  if (space !== "kernel" || kernel !== "rbf" || formula)
    remedies.push({ label: "Try the RBF kernel", model: { space: "kernel", kernel: "rbf" } });
  return remedies;
}

/** Among many features some differ by chance, so it takes a greater ratio of spans than stretches a plot. */
const GREAT_SCALE_RATIO = 50;

/** @param {Scene} scene */
function differsInScale(scene) {
  if (widthOf(scene) === 2) return scene.view.stretch;
  const [least, most] = extent(rangesOf(scene.points).map(span).filter(Boolean));
  return !scene.names.image && most > GREAT_SCALE_RATIO * least;
}

/** @type {(state: State) => {text: string, remedy?: Remedy} | null} a few words beside the numbers */
export function adviceOf(state) {
  const [{ scene }, { svm, candidate, isWhole }] = [state, shownModel(state)];
  if (pictureIsBehind(state)) return { text: pictureIsBehind(state) };
  if (verdictOf(state).text) return null;
  if (candidate) return candidate.fields.advice ?? null;
  if (!scene.model.standardize && differsInScale(scene)) {
    const text = "The columns differ greatly in scale.";
    return hidesAdvice(state) ? { text } : { text, remedy: STANDARDIZE };
  }
  if (!svm || !isWhole) return null;
  const totals = svm.scene.model.space === "map" && scene.model.space === "map" && svm.totals;
  if (totals && totals.errors > 0.35 * totals.points) return { text: "This map does not suit these points." };
  return svm.fit?.alphas_unique === false ? { text: "More points touch the margin than it needs." } : null;
}
