/** Draws a multiclass fit: each class's region, and the regions where the machines tie or disagree. */

import { pictureOfLine } from "./contours.js";
import { simplified } from "./geometry.js";

/**
 * @import {Line} from "./contours.js"
 * @import {Affine} from "../scene/plane.js"
 */

const TINT = 0.16;
const HATCH_PIXELS = 7;
/** How far an outline may stray in mid-drag. Filling and stroking cost by the vertex, and this drops two in three. */
const STRAY_PIXELS = 1 / 3;

/** @type {(paths: Pair[][], result: Result, viewport: Viewport) => Pair[][]} in pixels */
const outlines = (paths, { isDragUpdate }, viewport) =>
  viewport.pathsToPixels(paths).map((path) => (isDragUpdate ? simplified(path, STRAY_PIXELS) : path));

/** @type {(painter: Painter, result: Result, viewport: Viewport) => void} */
export function drawClassRegions(painter, result, viewport) {
  const { classes, regions } = result.reply;
  for (const [index, rings] of (regions ?? []).entries())
    painter.fill(outlines(rings, result, viewport), painter.style.classColours[classes[index]], TINT);
}

/** @type {(painter: Painter, result: Result, viewport: Viewport, showsDoubts: boolean) => void} */
export function drawBorders(painter, result, viewport, showsDoubts) {
  const { borders, doubts } = result.reply;
  for (const [kind, rings] of Object.entries((showsDoubts && doubts) || {}))
    hatch(painter, outlines(rings, result, viewport), viewport, kind === "contested" ? [1, -1] : [1]);
  painter.stroke(outlines(borders ?? [], result, viewport), {
    colour: painter.style.colours.ink,
    width: 2.2,
  });
}

/**
 * Each machine's f = 0, in a plane where that is a line.
 * @type {(painter: Painter, result: Result, viewport: Viewport, lineOf: (f: Affine) => Line | null) => void}
 */
export function drawMachineLines(painter, { machines }, viewport, lineOf) {
  const lines = machines.flatMap(({ w, b, margin }) => {
    const line = w && margin && lineOf({ w, b });
    return line ? pictureOfLine(line, viewport.window).contours.boundary : [];
  });
  painter.stroke(viewport.pathsToPixels(lines), {
    colour: painter.style.colours.ink,
    width: 1.1,
    dash: [2, 3],
  });
}

/** @type {(painter: Painter, rings: Pair[][], viewport: Viewport, slopes: number[]) => void} */
function hatch(painter, rings, { width, height }, slopes) {
  if (!rings.length) return;
  const { context, style } = painter;
  /** @type {Pair[][]} */
  const lines = [];
  for (let x = -height; x < width; x += HATCH_PIXELS * style.scale)
    for (const slope of slopes)
      lines.push([
        [x, slope > 0 ? height : 0],
        [x + height, slope > 0 ? 0 : height],
      ]);
  context.save();
  painter.fill(rings, style.colours.surface, 0.45);
  context.clip("evenodd");
  painter.stroke(lines, { colour: style.colours.ink, width: 0.8, opacity: 0.4 });
  context.restore();
}
