/** Draws a row of features as a picture. It is SVG, so that it follows the theme and stays sharp in figures. */

import { svg } from "../../charts/svg.js";
import { extent } from "../../scene/view.js";

const SHADES = 16;
/** Weights of these shares of the largest get their sign: always, and in a grey figure. */
const [STRONG, FAINT] = [0.5, 0.1];
/** In a finer picture, no sign could be read. */
const MAX_SIGNED_COLUMNS = 16;

/** @type {WeakMap<Point[], Pair>} */
const inkRanges = new WeakMap();

/** @type {(points: Point[]) => Pair} the values of paper and of full ink */
export function inkRangeOf(points) {
  const range = inkRanges.get(points) ?? extent(points.flatMap((point) => extent(point.at)));
  inkRanges.set(points, range);
  return range;
}

/** @type {(shares: number[], columns: number, cssClass: string) => SVGElement[]} one path for each shade above 0 */
function shaded(shares, columns, cssClass) {
  const paths = Array(SHADES + 1).fill("");
  for (const [at, share] of shares.entries())
    if (share > 0)
      paths[Math.round(SHADES * Math.min(share, 1))] +=
        `M${at % columns} ${Math.floor(at / columns)}h1v1h-1z`;
  return paths.flatMap((d, shade) =>
    d && shade ? [svg("path", { d, class: cssClass, "fill-opacity": shade / SHADES })] : [],
  );
}

/** @type {(shape: Pair, parts: SVGElement[]) => SVGElement} */
const picture = ([rows, columns], parts) =>
  svg("svg", { class: "pixels", viewBox: `0 0 ${columns} ${rows}`, "aria-hidden": "true" }, ...parts);

/** @type {(row: Row, shape: Pair, inkRange: Pair) => SVGElement} in the colour of the class that it stands in */
export function inkPicture(row, shape, [paper, ink]) {
  const shares = row.map((value) => (value - paper) / (ink - paper || 1));
  return picture(shape, shaded(shares, shape[1], "ink"));
}

/** @type {(weights: number[], shape: Pair, isSmall?: boolean) => SVGElement} a small one has deeper colours, and no signs */
export function weightPicture(weights, shape, isSmall = false) {
  const [columns, largest] = [shape[1], Math.max(...extent(weights).map(Math.abs)) || 1];
  const shares = weights.map((weight) => weight / (isSmall ? STRONG * largest : largest));
  /** @type {(low: number, high: number, cssClass: string) => SVGElement} */
  const signs = (low, high, cssClass) => {
    const marks = shares.map((share, at) => {
      if (Math.abs(share) < low || Math.abs(share) >= high) return "";
      const [x, y] = [(at % columns) + 0.5, Math.floor(at / columns) + 0.5];
      return `M${x - 0.17} ${y}h.34${share > 0 ? `M${x} ${y - 0.17}v.34` : ""}`;
    });
    return svg("path", { d: marks.join(""), class: cssClass });
  };
  const against = shares.map((share) => -share);
  return picture(shape, [
    ...shaded(shares, columns, "for"),
    ...shaded(against, columns, "against"),
    ...(!isSmall && columns <= MAX_SIGNED_COLUMNS
      ? [signs(STRONG, Infinity, "sign"), signs(FAINT, STRONG, "sign faint")]
      : []),
  ]);
}
