/** Draws the points' marks. Each kind is rendered once as a sprite, which keeps thousands of points fast. */

import { config } from "../config.js";
import { element } from "../dom.js";
import { CLASS_INDICES, pairOf, sideOf } from "../scene/classes.js";
import { shownModel, shownStatusOf } from "../shown-model.js";
import { cross } from "./geometry.js";
import { Painter } from "./painter.js";
import { traceShape } from "./shapes.js";

/**
 * @import {SupportStatus} from "../api/result.js"
 * @typedef {{point: Point, at: Pair, supportStatus: SupportStatus, side: number}} Mark `side` is its label y in the shown machine
 */

/** As a multiple of a mark's radius. */
const RING = 1.95;

/** @type {WeakMap<PlotStyle, Map<string, HTMLCanvasElement>>} */
const stampsByStyle = new WeakMap();

/**
 * Marks shrink in steps as the plot gets crowded, and where sample weights would enlarge most of them.
 * @param {Mark[]} marks
 * @param {number} count how crowded the plot is, as a number of points
 * @param {{width: number, height: number}} size
 * @param {PlotStyle} style
 */
export function markRadius(marks, count, { width, height }, style) {
  const room = Math.min(width, height) / Math.sqrt(count || 1) / style.scale;
  const usual = Math.min(Math.round(room / 3.2) / 2 + 1, 5.5);
  const meanSize = marks.reduce((sum, { point }) => sum + sizeOf(point), 0) / (marks.length || 1);
  return Math.max(Math.round((2 * usual) / Math.max(meanSize, 1)) / 2, 1.5) * style.scale;
}

/**
 * @param {State} state
 * @param {(point: Point, index: number) => Pair} positionOf in pixels
 * @returns {Mark[]}
 */
export function marksOf(state, positionOf) {
  const [{ scene }, shown] = [state, shownModel(state)];
  const pair = pairOf(scene);
  return scene.points.map((point, index) => {
    const side = pair ? sideOf(pair, point) : 0;
    const isAbsent = pair ? !side : point.sampleWeight === 0;
    const supportStatus = isAbsent ? "absent" : shownStatusOf(shown, point, index);
    return { point, at: positionOf(point, index), supportStatus, side };
  });
}

/**
 * A mark's relative radius, from its sample weight. It is rounded to keep the number of sprites small.
 * @param {Point} point
 */
export function sizeOf({ sampleWeight }) {
  const [least, most] = config.markSizes;
  return sampleWeight ? Math.round(10 * Math.min(Math.max(Math.sqrt(sampleWeight), least), most)) / 10 : 1;
}

/**
 * The mark nearest to a position, within reach.
 * @param {Mark[]} marks
 * @param {Pair} position
 * @param {number} reach
 */
export function markNear(marks, [x, y], reach) {
  let [nearest, least] = [/** @type {Mark | null} */ (null), reach ** 2];
  for (const mark of marks) {
    const distance = (mark.at[0] - x) ** 2 + (mark.at[1] - y) ** 2;
    if (distance <= least) [nearest, least] = [mark, distance];
  }
  return nearest;
}

/**
 * Free support vectors and witness points keep a minimum size, to stay visible among many points.
 * @param {number} radius
 * @param {PlotStyle} style
 */
const decisiveRadius = (radius, style) => Math.max(radius, 3 * style.scale);

/**
 * The furthest that any mark extends from its centre.
 * @param {number} radius
 * @param {PlotStyle} style
 */
export const markReach = (radius, style) => 2.6 * decisiveRadius(radius, style) + 4 * style.scale;

/** @param {Mark} mark */
export const isDecisive = ({ supportStatus }) => supportStatus === "free" || supportStatus === "witness";

/** @type {(painter: Painter, marks: Mark[], radius: number) => void} */
export function drawMarks(painter, marks, radius) {
  // A figure may hide the support vectors, so size and drawing order must not reveal them.
  if (painter.recorder) return stampAll(painter, marks, radius);
  stampAll(
    painter,
    marks.filter((mark) => !isDecisive(mark)),
    radius,
  );
  stampAll(painter, marks.filter(isDecisive), decisiveRadius(radius, painter.style));
}

/**
 * Redraws the selected and hovered points on top, with a halo.
 * @param {Painter} painter
 * @param {Mark[]} marks
 * @param {Pick<State, "selected" | "hovered">} attention
 */
export function drawHighlighted(painter, marks, { selected, hovered }) {
  const { scale, colours } = painter.style;
  const highlighted = marks.filter(({ point }) => point.id === selected || point.id === hovered);
  painter.layer = "panel";
  for (const { at, point } of highlighted) {
    const inner = 12 * Math.max(sizeOf(point), 1) * scale;
    painter.disc(at, inner, colours.surface);
    painter.disc(at, inner + 7 * scale, colours.halo);
    if (point.id === selected) painter.disc(at, inner + 3 * scale, colours.halo);
  }
  stampAll(painter, highlighted, 5.5 * scale);
}

/** @type {(painter: Painter, marks: Mark[], radius: number) => void} */
function stampAll(painter, marks, radius) {
  if (painter.recorder) return recordMarks(painter, marks, radius);
  const { context, style } = painter;
  const { e: left, f: top } = context.getTransform();
  const stamps = CLASS_INDICES.map((classIndex) => stampsFor(style, classIndex, radius));
  // Whole device pixels keep the stamps sharp.
  context.save();
  context.resetTransform();
  for (const { point, at, supportStatus } of marks) {
    const unweighted = stamps[Math.max(point.classIndex, 0)];
    const stamp = (
      point.sampleWeight ? stampsFor(style, point.classIndex, radius * sizeOf(point)) : unweighted
    )(supportStatus);
    const half = stamp.width / 2;
    context.drawImage(
      stamp,
      Math.round(left + at[0] * style.density - half),
      Math.round(top + at[1] * style.density - half),
    );
  }
  context.restore();
}

/** @type {(painter: Painter, marks: Mark[], radius: number) => void} records each kind of mark once, with its positions */
function recordMarks(painter, marks, radius) {
  /** @type {(kindOf: (mark: Mark) => unknown[], paint: (context: CanvasRenderingContext2D, mark: Mark, radius: number) => void) => void} */
  const repeat = (kindOf, paint) => {
    const kinds = marks.map((mark) => String([sizeOf(mark.point), ...kindOf(mark)]));
    for (const kind of [...new Set(kinds)].sort()) {
      const alike = marks.filter((_, index) => kinds[index] === kind);
      const positions = alike.map(({ at }) => at);
      painter.recorder?.repeat(positions, (context) =>
        paint(context, alike[0], radius * sizeOf(alike[0].point)),
      );
    }
  };
  painter.layer = "points";
  repeat(
    ({ point, supportStatus }) => [point.classIndex, supportStatus === "absent"],
    (context, { point, supportStatus }, size) =>
      paintMark(context, painter.style, point.classIndex, size, supportStatus === "absent"),
  );
  painter.layer = "support";
  repeat(
    ({ supportStatus }) => [supportStatus],
    (context, { supportStatus }, size) => paintSupportStatus(context, painter.style, size, supportStatus),
  );
}

/** @type {(style: PlotStyle, classIndex: number, radius: number) => (supportStatus: SupportStatus) => HTMLCanvasElement} */
function stampsFor(style, classIndex, radius) {
  const stamps = stampsByStyle.get(style) ?? new Map();
  stampsByStyle.set(style, stamps);
  /** @type {Partial<Record<SupportStatus, HTMLCanvasElement>>} */
  const found = {};
  return (supportStatus) => {
    if (!found[supportStatus]) {
      const key = `${classIndex} ${radius} ${supportStatus}`;
      if (!stamps.has(key)) stamps.set(key, drawStamp(style, classIndex, radius, supportStatus));
      found[supportStatus] = stamps.get(key);
    }
    return /** @type {HTMLCanvasElement} */ (found[supportStatus]);
  };
}

/**
 * @param {PlotStyle} style
 * @param {number} classIndex
 * @param {number} radius
 * @param {SupportStatus} supportStatus
 */
function drawStamp(style, classIndex, radius, supportStatus) {
  const ring = RING * radius;
  const hasRing = !["plain", "plain_wrong", "plain_outlier", "absent"].includes(supportStatus);
  const bare = classIndex > 1 ? 1.6 * radius : radius;
  const half = Math.ceil(
    (hasRing ? ring * (supportStatus === "witness" ? 1.3 : 1) : bare) +
      Math.max(1.5 * style.scale, radius / 4),
  );
  const canvas = element("canvas");
  const { context } = new Painter(canvas, { width: 2 * half, height: 2 * half }, style);
  context.translate(canvas.width / style.density / 2, canvas.height / style.density / 2);
  paintMark(context, style, classIndex, radius, supportStatus === "absent");
  paintSupportStatus(context, style, radius, supportStatus);
  return canvas;
}

/** @type {(context: CanvasRenderingContext2D, style: PlotStyle, classIndex: ClassIndex, radius: number, isAbsent: boolean) => void} centred on the origin */
export function paintMark(context, style, classIndex, radius, isAbsent) {
  context.beginPath();
  traceShape(context, classIndex, [0, 0], radius);
  if (isAbsent) context.globalAlpha = 0.3;
  context.strokeStyle = style.colours.surface;
  context.lineWidth = radius * 0.4;
  context.stroke();
  context.fillStyle = style.classColours[classIndex];
  context.fill();
}

/** @type {(context: CanvasRenderingContext2D, style: PlotStyle, radius: number, supportStatus: SupportStatus) => void} draws the support vector's ring, a cross if it is misclassified, and an outlier's own mark */
function paintSupportStatus(context, style, radius, supportStatus) {
  if (supportStatus === "plain" || supportStatus === "absent") return;
  const ring = RING * radius;
  const isBounded = ["bounded", "wrong", "outlier"].includes(supportStatus);
  if (supportStatus.endsWith("outlier")) paintMark(context, style, -1, radius, false);
  if (supportStatus.endsWith("wrong")) {
    context.beginPath();
    for (const [from, to] of cross([0, 0], 0.45 * radius)) {
      context.moveTo(...from);
      context.lineTo(...to);
    }
    context.strokeStyle = style.colours.surface;
    context.lineWidth = radius * 0.28;
    context.stroke();
  }
  if (supportStatus.startsWith("plain")) return;

  context.beginPath();
  if (supportStatus === "witness") {
    context.rotate(Math.PI / 4);
    context.roundRect(-0.92 * ring, -0.92 * ring, 1.84 * ring, 1.84 * ring, radius / 3);
  } else {
    context.arc(0, 0, ring, 0, 2 * Math.PI);
  }
  context.strokeStyle = style.colours.ink;
  context.lineWidth = radius * (isBounded ? 0.25 : 0.3);
  if (isBounded) {
    context.setLineDash([(Math.PI * ring) / 9]);
    context.globalAlpha = Math.min(radius / style.scale / 4.5, 1);
  }
  context.stroke();
}
