/** The problem being solved and its answer: which formulas apply, and the numbers to go in them. */

import { isWeighted } from "../scene/classes.js";
import { parsedFormulas } from "../scene/parsed-formulas.js";
import { featureMapOf, typedFields } from "../scene/scene.js";
import { line, node, number, part, typeset } from "./mathml.js";
import { formatNumber, ZERO_TOLERANCE } from "./numbers.js";

/**
 * @import {Monomial} from "../api/result.js"
 * @typedef {(scene: Scene, notation: "C" | "lambda") => Element[][]} Statement returns its lines
 */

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

/** @type {Statement} */
export function primal(scene, notation) {
  const { model } = scene;
  const names = [`primal-${model.mode === "hard" ? "hard" : notation}`, `constraint-${model.mode}`];
  return names.map((name) => line(name, { ...holesOf(model), weight: isWeighted(scene) && part("weight") }));
}

/** @type {Statement} */
export function dual(scene, notation) {
  const { model } = scene;
  const [holes, style] = [holesOf(model), model.mode === "hard" ? "hard" : notation];
  const pair = part("pair", { product: part(model.space === "kernel" ? "gram" : "times", holes) });
  const limits = `${style !== "hard" && isWeighted(scene) ? "weighted-" : ""}limits-${style}`;
  return [
    line(style === "lambda" ? "dual-lambda" : "dual", { pair }),
    model.bias ? line("balanced", { limits: part(limits, holes) }) : line(limits, holes),
  ];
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
 * @param {{polynomial: Monomial[] | null, w: number[] | null, b: number}} fit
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
