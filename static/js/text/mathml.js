/** Fills in the MathML templates from app/svm_playground/pages/formulas.py. */

import { find } from "../dom.js";
import { scientific } from "./numbers.js";

/** @typedef {Element | Element[] | number | false} Filling */

/** @type {(tag: "mi" | "mn" | "mo" | "mrow", ...children: (Element | string)[]) => Element} */
export function node(tag, ...children) {
  const created = document.createElementNS("http://www.w3.org/1998/Math/MathML", tag);
  created.append(...children);
  return created;
}

/** @type {(described: any[]) => Element} a typed formula, from the API's `mathml` */
export const typeset = ([tag, ...children]) =>
  node(tag, ...children.map((child) => (typeof child === "string" ? child : typeset(child))));

/**
 * MathML never wraps, so a long formula is several <math> pieces.
 * @type {(name: string, holes?: Record<string, unknown>) => Element[]} each hole takes a `Filling`
 */
export function line(name, holes = {}) {
  const copy = document.importNode(find(`#formula-${name}`, HTMLTemplateElement).content, true);
  for (const hole of copy.querySelectorAll("[data-hole]")) {
    const filling = /** @type {Filling} */ (holes[hole.getAttribute("data-hole") ?? ""]);
    const parts = typeof filling === "number" ? [number(filling)] : [filling || []].flat();
    hole.replaceWith(...parts.map((part) => part.cloneNode(true)));
  }
  return [...copy.children];
}

/** @type {typeof line} like `line`, but for nesting in another formula */
export const part = (name, holes) => [...line(name, holes)[0].children];

/** @type {(value: number, digits?: number) => Element} */
export function number(value, digits = 4) {
  const { mantissa, exponent } = scientific(value, digits);
  if (exponent === 0) return node("mn", mantissa);
  const power = part("power-of-ten", { exponent });
  return node(
    "mrow",
    ...(mantissa === "1" ? power : part("times", { left: node("mn", mantissa), right: power })),
  );
}
