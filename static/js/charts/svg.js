/** Building SVG. Its look comes from classes, so that it follows the theme by itself. */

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

/** @param {Pair} at far-off places are pulled in, since browsers drop a path with a huge coordinate */
const place = (at) => at.map((part) => Math.min(Math.max(part, -1e5), 1e5).toFixed(1)).join(" ");

/** @type {(paths: Pair[][], look: string) => SVGElement} */
export const lines = (paths, look) =>
  svg("path", {
    class: look,
    d: paths.map((path) => (path.length ? `M${path.map(place).join("L")}` : "")).join(""),
  });

/**
 * A class's marks as one path, whose line ends are discs or squares. Places that coincide are drawn once.
 * @type {(places: Pair[], sign: number, size: number) => SVGElement}
 */
export function dots(places, sign, size) {
  const path = svg("path", {
    class: `dots ${sign > 0 ? "positive" : "negative"}`,
    d: [
      ...new Set(places.map(([x, y]) => `M${place([Math.round(2 * x) / 2, Math.round(2 * y) / 2])}h.01`)),
    ].join(""),
  });
  path.style.strokeWidth = String(sign > 0 ? size : 0.88 * size);
  return path;
}
