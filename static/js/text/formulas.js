/** The problem being solved and its answer: which formulas apply, and the numbers to go in them. */

import { isWeighted } from "../scene/classes.js";
import { parsedFormulas } from "../scene/parsed-formulas.js";
import { featureMapOf, typedFields } from "../scene/scene.js";
import { hasClasses, hasTarget, squaresSlack, taskOf, usesNu } from "../scene/tasks.js";
import { line, node, number, part, typeset } from "./mathml.js";
import { formatNumber, ZERO_TOLERANCE } from "./numbers.js";

/** @typedef {(scene: Scene, notation: "C" | "lambda") => Element[][]} Statement returns its lines */

/** @param {Model} model */
const inputOf = (model) => node("mi", model.standardize ? "u" : "x");

/** @param {Model} model */
function holesOf(model) {
  const x = inputOf(model);
  const [left, right] = ["i", "j"].map((index) =>
    part(model.space === "linear" ? "point" : "image", { x, index: node("mi", index) }),
  );
  return { ...model, x, left, right, lambda: 1 / model.C, bias: model.bias && part("bias") };
}

/** @type {(scene: Scene, notation: "C" | "lambda") => Record<"primal" | "constraint" | "dual" | "limits", string>} each the name of a formula */
function formulasOf(scene, notation) {
  const { model } = scene;
  /** @type {(primal: string, constraint: string, dual: string, limits: string) => ReturnType<typeof formulasOf>} */
  const named = (primal, constraint, dual, limits) => ({
    primal: `primal-${primal}`,
    constraint: `constraint-${constraint}`,
    dual,
    limits,
  });
  if (hasTarget(scene))
    return usesNu(scene)
      ? named("nu-tube", "tube", "dual-nu-tube", "limits-nu-tube")
      : named("C", "tube", "dual-tube", "limits-tube");
  if (!hasClasses(scene))
    return model.shape === "ball"
      ? named("ball", "ball", "dual-ball", "limits-outliers")
      : named("plane", "plane", "dual-quadratic", "limits-outliers");
  if (model.mode === "hard") return named("hard", "hard", "dual", "limits-hard");
  if (usesNu(scene)) return named("nu", "nu", "dual-quadratic", "limits-nu");
  const scaled = notation === "lambda" ? "-lambda" : "";
  if (squaresSlack(scene)) return named(notation, "soft", `dual-squared${scaled}`, "limits-hard");
  return named(
    notation,
    "soft",
    `dual${scaled}`,
    `${isWeighted(scene) ? "weighted-" : ""}limits-${notation}`,
  );
}

/** @param {Scene} scene */
function sceneHoles(scene) {
  const [holes, weight] = [holesOf(scene.model), isWeighted(scene) && part("weight")];
  const slack = part(squaresSlack(scene) ? "squared-slack" : "slack");
  const width = hasTarget(scene) && part(usesNu(scene) ? "is-found" : "is-given", holes);
  return { ...holes, weight, share: weight || 1, slack, width };
}

/** @type {Statement} */
export function primal(scene, notation) {
  const { primal, constraint } = formulasOf(scene, notation);
  return [primal, constraint].map((name) => line(name, sceneHoles(scene)));
}

/** @type {Statement} */
export function dual(scene, notation) {
  const [{ model }, names, holes] = [scene, formulasOf(scene, notation), sceneHoles(scene)];
  /** @param {"i" | "j"} index */
  const productWith = (index) =>
    model.space === "kernel"
      ? part("gram", { ...holes, index: node("mi", index) })
      : part("times", { left: holes.left, right: index === "i" ? holes.left : holes.right });
  const pair = part(`pair-${taskOf(scene)}`, { product: productWith("j") });
  const limits = line(names.limits, holes);
  if (model.bias && (hasClasses(scene) || hasTarget(scene))) {
    limits.at(-1)?.append(...part("comma"));
    limits.push(...line(`balance-${taskOf(scene)}`));
  }
  return [line(names.dual, { ...holes, pair, own: productWith("i") }), limits];
}

/** @type {(scene: Scene, epsilon?: number) => Element[]} f, for a task with no classes */
export function functionOf(scene, epsilon) {
  const holes = holesOf(scene.model);
  const input = scene.model.space === "linear" ? holes.x : part("input-image", holes);
  const name = hasTarget(scene) ? "tube" : (scene.model.shape ?? "plane");
  return line(`function-${name}`, { ...holes, input, epsilon });
}

/**
 * What φ or K stands for, if anything.
 * @param {Model} model
 */
export function spaceDefinition(model) {
  const { features, kernel_formula: kernel } = typedFields(model);
  const formulaOf = (/** @type {string} */ text) =>
    typeset(parsedFormulas.get(text)?.mathml ?? ["mtext", text]);
  if (kernel) return [line("typed-kernel", { formula: formulaOf(kernel) })];
  if (features)
    return features.map((text, index) =>
      line("typed-feature", { index: index + 1, formula: formulaOf(text) }),
    );
  const name = model.space === "kernel" ? `kernel-${model.kernel}` : `map-${featureMapOf(model)}`;
  return model.space === "linear" ? [] : [line(name, holesOf(model))];
}

/**
 * The boundary f(x) = 0: multiplied out if it has at most `maxTerms` terms, else through w or the kernel.
 * @param {Model} model
 * @param {{polynomial: Api<"Monomial">[] | null, w: number[] | null, b: number}} fit
 * @param {{digits: number, maxTerms: number}} detail
 * @returns {Element[]} <math> pieces
 */
export function boundary(model, { polynomial, w, b }, { digits, maxTerms }) {
  const x = inputOf(model);
  const isTyped = Boolean(typedFields(model).features);
  // Only two features come with a polynomial.
  const ofFeatures = w && (isTyped || (!polynomial && w.length < maxTerms)) ? w : null;
  const isExpanded = ofFeatures || (polynomial !== null && polynomial.length <= maxTerms);
  const monomials = (isExpanded ? (polynomial ?? []) : []).map(({ coefficient, powers }) => ({
    coefficient,
    factors: powers.flatMap((power, axis) =>
      power ? part(power > 1 ? "power" : "point", { x, index: axis + 1, power }) : [],
    ),
  }));
  const featureTerms = (ofFeatures || []).map((coefficient, index) => ({
    coefficient,
    factors: part(isTyped ? "feature" : "point", { x, index: index + 1 }),
  }));
  const all = monomials.length ? monomials : [...featureTerms, { coefficient: b, factors: [] }];
  const shown = [
    ...all.filter(({ coefficient, factors }) => coefficient && factors.length),
    ...all.filter(({ coefficient, factors }) => !factors.length && Math.abs(coefficient) >= ZERO_TOLERANCE),
  ];
  const terms = shown.map(({ coefficient, factors }, index) => {
    const isUnit = factors.length > 0 && formatNumber(Math.abs(coefficient), digits) === "1";
    const term = isUnit ? factors : [number(Math.abs(coefficient), digits), ...factors];
    if (index > 0 || !isExpanded) return part(coefficient < 0 ? "minus" : "plus", { term });
    if (!isUnit) return [number(coefficient, digits), ...factors];
    return coefficient < 0 ? [node("mrow", node("mo", "−"), ...term)] : term;
  });
  if (!isExpanded) terms.unshift(part(w && model.space === "linear" ? "inner" : "expansion", { x }));
  const last = terms.pop() ?? 0;
  return [...terms.flatMap((term) => line("term", { term })), ...line("is-zero", { term: last })];
}
