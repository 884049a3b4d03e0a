/** The status message for a scene, such as "Not separable", and the remedies to offer. */

import { config } from "../config.js";
import { hidesAdvice } from "../lessons/state.js";
import { classesOf, isWeighted, nextClass } from "../scene/classes.js";
import { rangesOf } from "../scene/slice.js";
import {
  featuresOf,
  hasClasses,
  hasTarget,
  isAgainstOrigin,
  isSolvable,
  targetOf,
  usesNu,
  widthOf,
} from "../scene/tasks.js";
import { extent, span } from "../scene/view.js";
import { shownModel } from "../shown-model.js";
import { formatNumber, roundedDown, roundedUp } from "../text/numbers.js";
import { classTitle, pairTitle, TASK_WORDS } from "../text/words.js";
import { pictureIsBehind } from "./formula-draft.js";

/**
 * @typedef {{label: string, model?: Partial<Model>, classIndex?: ClassIndex, panel?: string, settings?: Partial<PanelSettings>, point?: number, retry?: boolean}} Remedy
 * @typedef {{text: string, remedy?: Remedy}} Advice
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

/** @type {Remedy} */
const BALL = { label: "Use the smallest ball", model: { shape: "ball" } };
/** @satisfies {Remedy} */
export const REDUCED_HULLS = { label: "See the reduced hulls", panel: "dual", settings: { chart: "hulls" } };

/** @type {Record<Task, string>} */
const FIRST_POINTS = {
  classify: "Add some of each class, and the boundary appears.",
  regress: "With two or more, the curve and its tube appear.",
  outliers: "Draw a cloud, and a boundary closes round it.",
};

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
  if (!obstacle && !tells.boundary)
    return { state: verdict.state, title: `The ${TASK_WORDS[state.scene.task].line} is hidden` };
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
      text: FIRST_POINTS[scene.task],
      remedies: config.panels.points ? [{ label: "Type in coordinates", panel: "points" }] : [],
    };
  }
  if (!isSolvable(scene) && !hasClasses(scene))
    return { state: "one_point", title: "Only one point so far", text: FIRST_POINTS[scene.task] };
  if (!isSolvable(scene)) {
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
  if (weightless && !hasClasses(scene))
    return { state: "refused", title: "No point has a weight", text: "Select one, and give it a weight." };
  if (weightless) {
    const text = `Every point of class ${classTitle(scene, weightless)} has the weight 0. Select one, and give it a weight.`;
    return { state: "refused", title: "A class has no weight", text };
  }
  if (failure?.reply.code === "nu_too_large") {
    const limit = roundedDown(failure.reply.limit ?? 1, 2);
    const share =
      classesOf(scene).length > 2 ? "the smaller side’s share in each machine" : "the smaller class’s share";
    return {
      state: "nu_too_large",
      title: "ν is too large",
      text: `It may be at most twice ${share}, which here makes ${formatNumber(roundedDown(failure.reply.limit ?? 1, 3))}.`,
      remedies: [{ label: `Lower ν to ${formatNumber(limit)}`, model: { nu: limit } }],
    };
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
function verdictOfResult(result, separatingMap) {
  const { reply, fit, witness, pair, machines, scene } = result;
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
  if (reply.status === "no_margin" && !hasClasses(scene)) {
    return {
      state: "no_margin",
      title: "No boundary",
      text: "One class is a plane that parts the points from the origin, and here they surround it.",
      remedies: [BALL, ...richerSpaces(model, null)],
    };
  }
  if (reply.status === "no_margin") {
    const raised = raisingNu(reply.nu_range);
    const reason = `The classes’ reduced hulls ${raised.length ? "still overlap" : "overlap at every ν"}, so w = 0.`;
    return {
      state: "no_margin",
      title: raised.length ? "ν is too small for a margin" : "No margin",
      text: offender ? `For ${pairTitle(scene, offender.classes)}: ${reason}` : reason,
      remedies: [
        ...raised,
        ...(pair && witness?.hulls ? [REDUCED_HULLS] : []),
        ...richerSpaces(model, separatingMap),
      ].slice(0, 2),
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
    const remedies = [...(model.standardize ? [] : [STANDARDIZE]), ...softening(scene, reply.nu_range)];
    return { state: "inexact", title: "Not proved optimal", text, remedies };
  }
  if (hasTarget(scene) && fit?.tube && !fit.support_vectors.length) {
    const narrower = roundedDown(
      Math.max(...scene.points.map((point) => Math.abs(result.statsOf(point)?.residual ?? 0))) /
        (fit.target_scaling?.scale ?? 1) /
        4,
      1,
    );
    return {
      state: "flat",
      title: "The tube holds every point",
      text: "None pulls on the curve, so it is flat.",
      remedies: narrower ? [{ label: "Narrow the tube", model: { epsilon: narrower, nu: undefined } }] : [],
    };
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

/** @typedef {Result["reply"]["nu_range"]} NuRange */

/** @type {(range: NuRange) => Remedy[]} a little way into the range that has a margin, if there is one */
function raisingNu(range) {
  const { least = null, greatest = 1 } = range ?? {};
  const wanted = least === null ? greatest : least + (greatest - least) / 5;
  const nu = [2, 3, 4]
    .map((digits) => Math.min(roundedUp(wanted, digits), roundedDown(greatest, digits)))
    .find((each) => each > (least ?? 0));
  return nu ? [{ label: `Raise ν to ${formatNumber(nu, 4)}`, model: { nu } }] : [];
}

/** @type {(scene: Scene, range: NuRange) => Remedy[]} makes the problem easier to solve exactly */
function softening(scene, range) {
  const { mode, C, nu = 0 } = scene.model;
  if (usesNu(scene) && !hasTarget(scene)) return raisingNu({ greatest: range?.greatest ?? 1, least: nu });
  return [hasClasses(scene) && mode === "hard" ? SOFTEN : { label: "Lower C", model: { C: C / 100 } }];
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
/** The first few clicks say nothing about a scale. */
const FEW_POINTS = 5;

/** @type {(spans: number[]) => boolean} */
function differGreatly(spans) {
  const [least, most] = extent(spans.filter(Boolean));
  return most > GREAT_SCALE_RATIO * least;
}

/** @type {(scene: Scene) => Required<Advice> | null} */
function adviceOnScales(scene) {
  const { model, view, names, points } = scene;
  const spans = widthOf(scene) === 2 && !hasTarget(scene) ? null : rangesOf(points).map(span);
  const isUneven = spans ? !names.image && differGreatly(featuresOf(scene, spans)) : view.stretch;
  if (isUneven && !model.standardize)
    return { text: "The columns differ greatly in scale.", remedy: STANDARDIZE };
  if (!spans || !hasTarget(scene) || points.length < FEW_POINTS) return null;
  if (!model.standardize && model.space === "kernel" && spans.length === 2 && differGreatly([spans[0], 1]))
    return { text: "The kernel expects a feature of about unit scale.", remedy: STANDARDIZE };
  if (model.standardize_target || !differGreatly([targetOf(spans), 1])) return null;
  return {
    text: "ε and C are in the target’s units.",
    remedy: { label: "Standardize it", model: { standardize_target: true } },
  };
}

/** @type {(svm: Result | null) => Required<Advice> | null} while ν is under one point's share, even a far point is an inlier */
function adviceOnFewPoints(svm) {
  if (!svm?.fit || svm.scene.task !== "outliers" || isWeighted(svm.scene)) return null;
  const [count, { nu = 1 }] = [svm.scene.points.length, svm.scene.model];
  if (count < FEW_POINTS || nu * count >= 1) return null;
  // The first outlier comes when α's bound, 1/(νm), falls below the largest α.
  const raised = Math.min(roundedUp(1.1 / (count * extent(svm.fit.alphas)[1]), 1), 1);
  return {
    text: "ν allows less than one outlier.",
    remedy: { label: `Raise ν to ${formatNumber(raised)}`, model: { nu: raised } },
  };
}

/** @type {(state: State) => Advice | null} a few words beside the numbers */
export function adviceOf(state) {
  const [{ scene }, { svm, candidate, isWhole }] = [state, shownModel(state)];
  if (pictureIsBehind(state)) return { text: pictureIsBehind(state) };
  if (verdictOf(state).text) return null;
  if (candidate) return candidate.fields.advice ?? null;
  const advice = isAgainstOrigin(scene)
    ? { text: "With no kernel, one class is a plane against the origin.", remedy: BALL }
    : (adviceOnScales(scene) ?? adviceOnFewPoints(svm));
  if (advice) return hidesAdvice(state) ? { text: advice.text } : advice;
  if (!svm || !isWhole || !hasClasses(scene)) return null;
  const totals = svm.scene.model.space === "map" && scene.model.space === "map" && svm.totals;
  if (totals && totals.errors > 0.35 * totals.points) return { text: "This map does not suit these points." };
  return svm.fit?.alphas_unique === false ? { text: "More points touch the margin than it needs." } : null;
}
