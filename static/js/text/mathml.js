/**
 * Typesetting with MathML, from a terse notation: words apart by spaces, `x_i` and `x^2` for scripts,
 * `a/b` for a fraction, `~` for a wide space and "double quotes" for text. Holes take numbers and
 * other formulas.
 */

import { scientific } from "./numbers.js";

/** @typedef {Element | number | false | Element[]} Hole */

const DIGITS = 4;
const TIGHT = new Set(["(", ")", "‖", "·"]);

/**
 * @param {string} tag
 * @param {...(Node | string)} children
 */
function node(tag, ...children) {
  const created = document.createElementNS("http://www.w3.org/1998/Math/MathML", tag);
  created.append(...children);
  return created;
}

/**
 * @param {Element} target
 * @param {Record<string, string>} attributes
 */
function having(target, attributes) {
  for (const [name, value] of Object.entries(attributes)) target.setAttribute(name, value);
  return target;
}

/**
 * @param {number} value
 * @returns {Element}
 */
export function number(value, digits = DIGITS) {
  const { mantissa, exponent } = scientific(value, digits);
  if (exponent === 0) return node("mn", mantissa);
  const power = node("msup", node("mn", "10"), number(exponent));
  return mantissa === "1" ? power : node("mrow", node("mn", mantissa), word("·"), power);
}

/**
 * @param {string} text
 * @returns {Element}
 */
function word(text) {
  if (text === "~") return having(node("mspace"), { width: "0.6em" });
  if (text.startsWith('"')) return node("mtext", text.slice(1, -1).replaceAll(" ", "\u00a0"));
  const [, base, below, above] = /** @type {RegExpMatchArray} */ (
    text.match(/^(.+?)(?:_(.+?))?(?:\^(.+))?$/u)
  );
  if (below && above) return node("msubsup", word(base), word(below), word(above));
  if (below || above) return node(below ? "msub" : "msup", word(base), word(below ?? above));
  if (text.includes("/"))
    return having(node("mfrac", ...text.split("/").map(word)), { displaystyle: "false" });
  if (/^\d+$/.test(text)) return node("mn", text);
  if (/^\p{L}+$/u.test(text)) return node("mi", text);
  if (text.length > 1) return node("mrow", ...[...text].map(word));
  const spacing = text === "·" ? "0.12em" : "0";
  return having(
    node("mo", text),
    TIGHT.has(text) ? { stretchy: "false", lspace: spacing, rspace: spacing } : {},
  );
}

/**
 * @param {TemplateStringsArray} parts
 * @param {...Hole} holes
 * @returns {Element[]}
 */
export function tex(parts, ...holes) {
  return parts.flatMap((part, index) => {
    const hole = holes[index] ?? false;
    const words = (part.match(/"[^"]*"|\S+/g) ?? []).map(word);
    return words.concat(typeof hole === "number" ? number(hole) : hole || []);
  });
}

/**
 * One piece of a formula. MathML never wraps, so a long formula is several pieces.
 * @param {Element[]} content
 */
export const math = (content) => node("math", ...content);

/**
 * @param {"+" | "−"} sign
 * @returns {Element} an operator that keeps its spacing at the start of a piece
 */
export const infix = (sign) => having(word(sign), { form: "infix" });
