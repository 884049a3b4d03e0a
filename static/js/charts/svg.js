/** Builds SVG elements. They are styled by CSS classes, so they follow the theme. */

import { classStyleOf } from "../scene/classes.js";

/**
 * @param {string} tag
 * @param {Record<string, string | number>} [attributes]
 * @param {...(Node | string)} children
 */
export function svg(tag, attributes = {}, ...children) {
  const node = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, String(value));
  node.append(...children);
  return node;
}

/** @param {Pair} at clamped, since browsers drop a path with a huge coordinate */
const coordinates = (at) => at.map((part) => Math.min(Math.max(part, -1e5), 1e5).toFixed(1)).join(" ");

/** @type {(paths: Pair[][], cssClass: string) => SVGElement} */
export const lines = (paths, cssClass) =>
  svg("path", {
    class: cssClass,
    d: paths.map((path) => (path.length ? `M${path.map(coordinates).join("L")}` : "")).join(""),
  });

/**
 * One path for all of a class's marks. Discs and squares are line caps, and duplicates are drawn once.
 * @type {(positions: Pair[], classIndex: number, size: number) => SVGElement}
 */
export function dots(positions, classIndex, size) {
  const { letter, outline } = classStyleOf(classIndex);
  /** @param {Pair} at */
  const shape = ([x, y]) =>
    outline.length
      ? `M${outline.map(([across, down]) => coordinates([x + (across * size) / 2, y + (down * size) / 2])).join("L")}z`
      : `M${coordinates([x, y])}h.01`;
  const path = svg("path", {
    class: outline.length ? "dots shaped" : "dots",
    "data-class": letter,
    d: [...new Set(positions.map(([x, y]) => shape([Math.round(2 * x) / 2, Math.round(2 * y) / 2])))].join(
      "",
    ),
  });
  path.style.strokeWidth = String(outline.length ? 0 : classIndex > 0 ? size : 0.88 * size);
  return path;
}
