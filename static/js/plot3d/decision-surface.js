/** Draws a kernel's decision function as a surface, cut by the plane f = 0. */

import { config } from "../config.js";
import { clip } from "../plot/geometry.js";
import { drawMarks, markRadius, marksOf } from "../plot/marks.js";
import { resultInThisSpace } from "../plot/projection.js";
import { roundStep } from "../plot/ticks.js";
import { extent, span, visibleWindow } from "../scene/view.js";
import { drawBox, face } from "./box.js";
import { sample } from "./subsample.js";

/** @import {Box, Camera} from "./camera.js" */

const SHADES = 24;
const LIGHT = [-0.45, -0.35, 0.82];

/** @type {WeakMap<PlotStyle, string[][]>} */
const shadesByStyle = new WeakMap();

/**
 * The selected support vector's term, once it has arrived.
 * @param {State} state
 */
export function shownTerm(state) {
  const result = resultInThisSpace(state);
  const term = result?.termOf === state.selected ? result?.fit?.term : null;
  return term?.some((row) => row.some(Boolean)) ? term : null;
}

/**
 * The box's height covers f at the points. A polynomial grows far beyond that, and is clipped.
 * @param {State} state
 * @returns {Box}
 */
export function surfaceBox(state) {
  const result = resultInThisSpace(state);
  const { x1, x2 } =
    result?.window ?? visibleWindow(state.scene.view, state.plotSize ?? { width: 1, height: 1 });
  const heights = shownTerm(state)?.flat().map(Number) ?? [];
  const tallest = Math.max(1.5, ...extent([0, ...(result?.fit?.decision ?? [])]).map(Math.abs));
  const isBump = !state.scene.model.kernel_formula && config.kernels[state.scene.model.kernel].hasBumps;
  const reach = 1.1 * Math.max(tallest, ...(isBump ? extent([0, ...heights]).map(Math.abs) : []));
  const step = roundStep(reach / 5);
  const height = Math.ceil(reach / step) * step;
  return [x1, x2, [-height, height]];
}

/**
 * @param {Painter} painter
 * @param {State} state
 * @param {Camera} camera
 * @param {number} liftProgress 1, or less while the surface is rising
 * @returns {Mark[]}
 */
export function drawSurface(painter, state, camera, liftProgress) {
  const { box } = camera;
  const { colours } = painter.style;
  const [result, term] = [resultInThisSpace(state), shownTerm(state)];
  const fit = result?.fit;
  const toPixels = (/** @type {number[]} */ position) => camera.toPixels(position);
  // When one point's term is shown, draw the points at height 0, since their heights are values of f.
  const heights = state.scene.points.map((point, index) =>
    term ? 0 : liftProgress * (fit?.decision[result?.indexOf(point, index) ?? -1] ?? 0),
  );
  const marks = marksOf(state, (point, index) => toPixels([point.at[0], point.at[1], heights[index]]));
  const isInside = (/** @type {Row} */ at) =>
    at.every((value, axis) => value >= box[axis][0] && value <= box[axis][1]);
  const drawn = sample(marks).filter((index) => isInside(marks[index].point.at));
  const radius = markRadius(marks, 3 * drawn.length, camera.size, painter.style);
  const grid = term ?? fit?.surface;
  // During a drag, draw a quarter of the cells, so as not to slow the input plot.
  const isCoarse = state.isDragging && state.hovered !== null;
  const cells =
    grid && result
      ? cellsFromFar(camera, isCoarse ? everyOther(grid).map(everyOther) : grid, result.window, liftProgress)
      : [];

  drawBox(painter, camera, ["x₁", "x₂", term ? "α y K" : "f"]);
  const boundary = fit?.contours.boundary.map((path) => path.map((at) => toPixels([...at, 0]))) ?? [];
  const farSide = camera.toViewer[2] >= 0 ? -1 : 1;
  for (const side of [farSide, -farSide]) {
    painter.layer = "regions";
    drawHalf(painter, camera, cells, side);
    painter.layer = "boundary";
    const onThisSide = drawn
      .filter((index) => (Math.sign(heights[index]) || -farSide) === side)
      .map((index) => marks[index]);
    if (side !== farSide) painter.stroke(boundary, { colour: colours.ink, width: 1, opacity: 0.3 });
    drawMarks(painter, onThisSide, radius);
    if (side !== farSide) continue;
    const plane = face(box, 2, 0).map(toPixels);
    painter.layer = "boundary";
    painter.fill([plane], colours.surface, 0.42);
    painter.stroke([[...plane, plane[0]]], { colour: colours.muted });
    if (!term) painter.stroke(boundary, { colour: colours.ink, width: 3.2 });
  }
  return marks.filter(({ point }) => isInside(point.at));
}

/**
 * @template T
 * @param {T[]} items
 */
const everyOther = (items) => items.filter((_, index) => index % 2 === 0);

/**
 * The grid's cells, sorted from back to front.
 * @param {Camera} camera
 * @param {(number | null)[][]} grid null where f has no value
 * @param {Rectangle} window
 * @param {number} liftProgress
 */
function cellsFromFar(camera, grid, { x1, x2 }, liftProgress) {
  const last = grid.length - 1;
  const nodes = grid.map((row, j) =>
    row.map((f, i) => [
      x1[0] + (span(x1) * i) / last,
      x2[0] + (span(x2) * j) / last,
      (f ?? Number.NaN) * liftProgress,
    ]),
  );
  const order = (/** @type {number} */ axis) =>
    Array.from({ length: last }, (_, index) => (camera.toViewer[axis] > 0 ? index : last - 1 - index));
  const columns = order(0);
  return order(1).flatMap((j) =>
    columns.map((i) => [nodes[j][i], nodes[j][i + 1], nodes[j + 1][i + 1], nodes[j + 1][i]]),
  );
}

/**
 * The part of the surface on one side of f = 0, in that side's colour.
 * @param {Painter} painter
 * @param {Camera} camera
 * @param {number[][][]} cells
 * @param {number} side
 */
function drawHalf(painter, camera, cells, side) {
  const { context, style } = painter;
  const top = camera.box[2][1];
  const shades = shadesFor(style)[side > 0 ? 1 : 0];
  for (const cell of cells) {
    const [a, b, c, d] = [side * cell[0][2], side * cell[1][2], side * cell[2][2], side * cell[3][2]];
    const [low, high] = [Math.min(a, b, c, d), Math.max(a, b, c, d)];
    if (!(high > 0 && low < top)) continue;
    let polygon = low < 0 ? clip(cell, (position) => side * position[2]).kept : cell;
    if (high > top) polygon = clip(polygon, (position) => top - side * position[2]).kept;

    const slopes = [(b + c - a - d) / (cell[1][0] - cell[0][0]), (c + d - a - b) / (cell[3][1] - cell[0][1])];
    const [p, q] = slopes.map((slope, axis) => (side * slope * camera.stretch[2]) / camera.stretch[axis] / 2);
    const lit = (LIGHT[2] - p * LIGHT[0] - q * LIGHT[1]) / Math.hypot(p, q, 1);
    const strength = 0.6 * Math.min((low + high) / 2 / top, 1) + 0.32 * (1 - lit);
    context.fillStyle = shades[Math.min(Math.max(Math.round(strength * SHADES), 0), SHADES - 1)];
    context.beginPath();
    for (const position of polygon) context.lineTo(...camera.toPixels(position));
    context.fill();
  }
}

/**
 * For each class, from a light tint to nearly its full colour.
 * @param {PlotStyle} style
 */
function shadesFor(style) {
  const channels = (/** @type {string} */ colour) => (colour.match(/[\d.]+/g) ?? []).slice(0, 3).map(Number);
  const ground = channels(style.colours.surface);
  const shades =
    shadesByStyle.get(style) ??
    [style.colours.negative, style.colours.positive].map((colour) =>
      Array.from({ length: SHADES }, (_, index) => {
        const share = 0.16 + (0.62 * index) / SHADES;
        return `rgb(${channels(colour).map((value, part) => Math.round(ground[part] + (value - ground[part]) * share))})`;
      }),
    );
  shadesByStyle.set(style, shades);
  return shades;
}
