/** The problem being solved and its answer, typeset with the current numbers. */

import { config } from "../config.js";
import { featureMapOf } from "../scene/scene.js";
import { infix, math, number, tex } from "./mathml.js";

/**
 * @import {Monomial} from "../api/result.js"
 * @import {Model, Pair} from "../scene/scene.js"
 * @typedef {"C" | "lambda"} Notation
 * @typedef {Element[][]} Lines each line is a list of <math> pieces
 */

/** @param {...(Element[] | false)} contents */
const line = (...contents) => contents.filter((content) => content !== false).map(math);

/** @param {Model} model */
const inputName = (model) => (model.standardize ? "u" : "x");

/**
 * @param {string} text built from this module's own names, never from what a user typed
 */
const notation = (text) => tex(Object.assign([text], { raw: [text] }));

/**
 * @param {Model} model
 * @param {string} index
 */
function image(model, index) {
  const point = `${inputName(model)}_${index}`;
  return notation(model.space === "linear" ? point : `φ ( ${point} )`);
}

/**
 * @param {Model} model
 * @param {Notation} style
 * @returns {Lines}
 */
export function primal(model, style) {
  const norm = tex`‖ w ‖^2`;
  const score = tex`y_i ( w · ${image(model, "i")} ${model.bias && tex`+ b`} )`;
  if (model.mode === "hard") return [line(tex`"min" ~ 1/2 ${norm}`), line(tex`${score} ≥ 1`)];
  const objective = style === "C" ? tex`1/2 ${norm} + C ∑_i ξ_i ,` : tex`λ/2 ${norm} + ∑_i ξ_i ,`;
  const value = style === "C" ? tex`~ C = ${model.C}` : tex`~ λ = ${1 / model.C}`;
  return [line(tex`"min" ~ ${objective}`, value), line(tex`${score} ≥ 1 − ξ_i ,`, tex`~ ξ_i ≥ 0`)];
}

/**
 * @param {Model} model
 * @param {Notation} style
 * @returns {Lines}
 */
export function dual(model, style) {
  const x = inputName(model);
  const product =
    model.space === "kernel"
      ? notation(`K ( ${x}_i , ${x}_j )`)
      : tex`${image(model, "i")} · ${image(model, "j")}`;
  const isScaled = model.mode === "soft" && style === "lambda";
  const limit = isScaled ? tex`1/λ = ${model.C}` : tex`C = ${model.C}`;
  return [
    line(
      tex`"max" ~ ${isScaled && tex`λ (`} ∑_i α_i`,
      tex`${infix("−")} 1/2 ∑_i,j α_i α_j y_i y_j ${product} ${isScaled && tex`)`}`,
    ),
    line(
      tex`${model.mode === "hard" ? tex`α_i ≥ 0` : tex`0 ≤ α_i ≤ ${limit}`} ${model.bias && tex`,`}`,
      model.bias && tex`~ ∑_i α_i y_i = 0`,
    ),
  ];
}

/**
 * What φ or K stands for, if anything.
 * @param {Model} model
 * @returns {Lines}
 */
export function spaceDefinition(model) {
  const featureMap = featureMapOf(model);
  const x = inputName(model);
  if (featureMap === "identity") return [];
  if (featureMap === null) {
    // A whole exponent is part of its word. Other numbers may need typesetting of their own.
    const text = config.kernels[model.kernel].typeset
      .replaceAll("{x}", x)
      .replaceAll("{degree}", String(model.degree));
    const value = text
      .split(/[{}]/)
      .flatMap((part, index) =>
        index % 2 ? number(Number(model[/** @type {keyof Model} */ (part)])) : notation(part),
      );
    return [line(tex`${notation(`K ( ${x} , z ) =`)} ${value}`)];
  }
  const features = config.featureMaps[featureMap].flatMap(({ scale, powers }, index) => {
    const sum = notation(powers.map((power) => monomial(x, power)).join(" + "));
    return tex`${index > 0 && tex`,`} ${scale !== 1 && tex`"√" ${scale ** 2}`} ${sum}`;
  });
  return [line(tex`${notation(`φ ( ${x} ) = (`)} ${features} )`)];
}

/**
 * @param {string} x
 * @param {Pair} powers
 */
const monomial = (x, powers) =>
  powers.map((power, axis) => (power ? `${x}_${axis + 1}${power > 1 ? `^${power}` : ""}` : "")).join(" ");

/**
 * The boundary f(x) = 0: multiplied out if it has at most `mostTerms` terms, else through the kernel.
 * @param {Model} model
 * @param {{polynomial: Monomial[] | null, b: number}} fit
 * @param {{digits: number, mostTerms: number}} detail
 * @returns {Element[]} <math> pieces
 */
export function boundary(model, { polynomial, b }, { digits, mostTerms }) {
  const x = inputName(model);
  /** @type {(coefficient: number, factor: string, isFirst: boolean) => Element[]} */
  const term = (coefficient, factor, isFirst) => {
    const size = number(isFirst ? coefficient : Math.abs(coefficient), digits);
    return tex`${!isFirst && infix(coefficient < 0 ? "−" : "+")} ${size} ${notation(factor)}`;
  };
  /** @param {number} constant */
  const isShown = (constant) => Math.abs(constant) >= 1e-11;
  if (!polynomial || polynomial.length > mostTerms) {
    return line(notation(`∑_i α_i y_i K ( ${x}_i , ${x} )`), isShown(b) && term(b, "", false), tex`= 0`);
  }
  const isConstant = (/** @type {Monomial} */ { powers }) => powers[0] + powers[1] === 0;
  const terms = [
    ...polynomial.filter((entry) => !isConstant(entry)),
    ...polynomial.filter((entry) => isConstant(entry) && isShown(entry.coefficient)),
  ];
  const pieces = terms.map(({ coefficient, powers }, index) =>
    term(coefficient, monomial(x, powers), index === 0),
  );
  return line(...pieces.slice(0, -1), tex`${pieces.at(-1) ?? 0} = 0`);
}
