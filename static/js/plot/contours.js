/** The class regions, the band, the boundary and the margins. */

import { LEVELS } from "../api/sketch.js";
import { clip, corners, dot, scaled } from "./geometry.js";

/**
 * @typedef {{bounds: Pair[], contours: Api<"Levels">, regions: Api<"Levels">}} Picture
 * @typedef {Omit<Api<"Level">, "level">} Level where f takes a value, and around where it is greater
 * @typedef {{w: number[], b: number, scaling: Scaling}} Line f = w·(position − mean)/scale + b
 */

/** @type {(paths: (name: keyof Api<"Levels">, level: number) => Pair[][]) => Api<"Levels">} */
const forLevels = (paths) =>
  /** @type {Api<"Levels">} */ (
    Object.fromEntries(LEVELS.map(([name, level]) => [name, paths(name, level)]))
  );

/**
 * @param {Api<"Levels">} levels
 * @param {(position: Pair) => Pair} move
 */
export const mapLevels = (levels, move) => forLevels((name) => levels[name].map((path) => path.map(move)));

/**
 * @param {Line} line
 * @param {number[]} position
 */
export const valueAt = ({ w, b, scaling }, position) => dot(w, scaled(scaling, position)) + b;

/** @type {(line: Line, window: Rectangle, level: number) => Level} */
export function levelOfLine(line, window, level) {
  const { cut, kept } = clip(corners(window), (position) => valueAt(line, position) - level);
  return { lines: [cut], rings: [kept] };
}

/** @type {(bounds: Pair[], levels: Level[]) => Picture} from those of −1, 0 and 1 */
export const pictureOfLevels = (bounds, levels) => ({
  bounds,
  contours: forLevels((_, level) => levels[level + 1].lines),
  regions: forLevels((_, level) => levels[level + 1].rings),
});

/**
 * A straight boundary needs no grid, so it is exact at any zoom and never waits for the server.
 * @param {Line} line
 * @param {Rectangle} window
 * @returns {Picture}
 */
export const pictureOfLine = (line, window) =>
  pictureOfLevels(
    corners(window),
    LEVELS.map(([, level]) => levelOfLine(line, window, level)),
  );

/**
 * With w = 0 one colour covers everything, in any space.
 * @param {Fit} fit
 * @param {Rectangle} window
 * @returns {Picture}
 */
export function pictureOfConstant(fit, window) {
  const bounds = corners(window);
  const regions = forLevels((_, level) => (fit.b > level + 1e-6 ? [bounds] : []));
  return {
    bounds: Math.abs(fit.b) < 1e-6 ? [] : bounds,
    contours: fit.contours,
    regions: Math.abs(fit.b) < 1e-6 ? fit.contours : regions,
  };
}

/** @type {(fit: Fit, traced: Rectangle) => Picture} the inliers' region, on a paler ground */
export const pictureOfInliers = ({ contours, regions }, traced) => ({
  bounds: [],
  contours,
  regions: { ...regions, negative_margin: [corners(traced)], positive_margin: regions.boundary },
});

/** @type {(picture: Picture, layers: ShownModel["layers"]) => Picture} removes hidden lines, and the shading that would reveal them */
export function withoutHiddenLayers({ bounds, contours, regions }, layers) {
  const isShown = (/** @type {string} */ name) => layers[name === "boundary" ? name : "margins"];
  const isTinted = isShown("boundary");
  return {
    bounds: isTinted ? bounds : [],
    contours: forLevels((name) => (isShown(name) ? contours[name] : [])),
    regions: forLevels((name) => (isTinted ? regions[isShown(name) ? name : "boundary"] : [])),
  };
}

/** @type {(painter: Painter, picture: Picture, toPixels: (position: Pair) => Pair) => void} */
export function drawRegions(painter, { bounds, regions }, toPixels) {
  const { colours } = painter.style;
  const rings = mapLevels(regions, toPixels);
  if (bounds.length) {
    const [[left, bottom], , [right, top]] = bounds
      .map(toPixels)
      .map((corner) => corner.map((part) => painter.whole(part)));
    painter.context.fillStyle = colours["negative-region"];
    painter.context.fillRect(left, top, right - left, bottom - top);
  }
  painter.fill(rings.negative_margin, colours["negative-band"]);
  painter.fill(rings.boundary, colours["positive-band"]);
  painter.fill(rings.positive_margin, colours["positive-region"]);
}

export const BOUNDARY_LINE = { width: 2.4 };
const MARGIN_LINE = { width: 1.5, dash: [6, 4] };

/**
 * @param {Painter} painter
 * @param {Api<"Levels">} lines in pixels
 */
export function drawContours(painter, lines) {
  const { colours } = painter.style;
  painter.layer = "margins";
  painter.stroke(lines.negative_margin, { colour: colours.negative, ...MARGIN_LINE });
  painter.stroke(lines.positive_margin, { colour: colours.positive, ...MARGIN_LINE });
  painter.layer = "boundary";
  painter.stroke(lines.boundary, { colour: colours.ink, ...BOUNDARY_LINE });
}
