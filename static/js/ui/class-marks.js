/** Shows a class in the DOM, as a swatch or as a menu option. */

import { element } from "../dom.js";
import { classStyleOf } from "../scene/classes.js";
import { classTitle } from "../text/words.js";

/** The outlines reach this far, in radii. */
const REACH = 1.4;

/**
 * Gives it the class's colour as `--own`, and any shape but a disc or a square as `--shape`.
 * @type {<T extends HTMLElement>(node: T, classIndex: ClassIndex) => T}
 */
export function markAs(node, classIndex) {
  const { letter, outline } = classStyleOf(classIndex);
  if (node.dataset.class === letter) return node;
  const corners = outline.map((corner) => corner.map((part) => `${50 + (50 * part) / REACH}%`).join(" "));
  node.dataset.class = letter;
  node.style.setProperty("--shape", corners.length ? `polygon(${corners})` : "none");
  return node;
}

/** @param {ClassIndex} classIndex */
export const swatch = (classIndex) => markAs(element("span", { class: "swatch" }), classIndex);

/** @type {(scene: Scene, classIndices: ClassIndex[]) => [string, string][]} */
export const classOptions = (scene, classIndices) =>
  classIndices.map((classIndex) => [String(classIndex), classTitle(scene, classIndex)]);
