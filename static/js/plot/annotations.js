/** Annotations for a straight boundary: the slacks, the vector w, the margin's width and the witness. */

import { sideIn } from "../scene/classes.js";
import { formatNumber } from "../text/numbers.js";
import { valueAt } from "./contours.js";
import { between, cross, dot } from "./geometry.js";
import { markNear } from "./marks.js";
import { inItalics } from "./painter.js";
import { sideColour } from "./style.js";

/** @import {Line} from "./contours.js" */

/** In pixels. This far from every point, the arrow and its letter keep off the rings. */
const ROOM_FOR_W = 34;

/**
 * Draws a label at the first position that is visible and covers no point, or else over the fewest.
 * @param {Painter} painter
 * @param {Viewport} viewport
 * @param {Mark[]} marks
 * @param {string} text
 * @param {Pair[]} positions
 */
export function drawLabel(painter, viewport, marks, text, positions) {
  const { scale, colours } = painter.style;
  const [halfWidth, halfHeight] = [(3.2 * text.length + 6) * scale, 11 * scale];
  const inView = positions.filter(
    ([x, y]) =>
      viewport.shows([x - halfWidth, y], halfHeight / 2) &&
      viewport.shows([x + halfWidth, y], 0) &&
      viewport.shows([x, y], halfHeight),
  );
  let [best, fewest] = [inView[0], Infinity];
  for (const [x, y] of inView) {
    const covered = marks.filter(
      ({ at }) => Math.abs(at[0] - x) < halfWidth + 7 * scale && Math.abs(at[1] - y) < halfHeight + 7 * scale,
    ).length;
    if (covered < fewest) [best, fewest] = [[x, y], covered];
    if (!covered) break;
  }
  if (best) painter.text(text, best, { colour: colours.ink, hasBackground: true, isOnTop: fewest > 0 });
}

/**
 * Projects a position along w on to the line f = level.
 * @param {Line} line
 * @param {Pair} position
 * @param {number} level
 * @returns {Pair}
 */
function footOn(line, position, level) {
  const steps = (level - valueAt(line, position)) / dot(line.w, line.w);
  const moved = (/** @type {number} */ axis) =>
    position[axis] + steps * line.w[axis] * line.scaling.scale[axis];
  return [moved(0), moved(1)];
}

/** @type {(painter: Painter, marks: Mark[], footOf: (mark: Mark) => Pair | null) => void} from each mark to where it would have no slack */
export function drawSlackLines(painter, marks, footOf) {
  // With many points, draw an even sample, so that the lines do not merge into a solid block.
  const stride = 2 ** Math.max(Math.ceil(Math.log2(marks.length / 120)), 0);
  const isCrowded = marks.length > 40;
  for (const side of [1, -1]) {
    const segments = marks.flatMap((mark) => {
      const foot = mark.side === side && mark.point.id % stride === 0 && footOf(mark);
      return foot ? [[mark.at, foot]] : [];
    });
    const width = isCrowded ? 1 / painter.style.density / painter.style.scale : 1.6;
    painter.stroke(segments, {
      colour: sideColour(painter.style, side),
      width,
      opacity: isCrowded ? 0.45 : 1,
    });
  }
}

/**
 * Draws a segment from each point with slack to its class's margin.
 * @param {Painter} painter
 * @param {Viewport} viewport
 * @param {Line} line
 * @param {Mark[]} marks
 * @param {boolean} isSquared with the squared hinge, every support vector has slack, and none is bounded
 */
export function drawSlacks(painter, viewport, line, marks, isSquared) {
  const statuses = isSquared ? ["free", "free_wrong"] : ["bounded", "wrong"];
  const slack = marks.filter(({ supportStatus }) => statuses.includes(supportStatus));
  drawSlackLines(painter, slack, ({ at, side }) => {
    const position = viewport.fromPixels(at);
    return side * valueAt(line, position) < 1 ? viewport.toPixels(footOn(line, position, side)) : null;
  });
}

/**
 * @param {Painter} painter
 * @param {Viewport} viewport
 * @param {Line} line
 * @param {Pair[]} boundary its visible part, in the plot's units
 * @param {Mark[]} marks to keep clear of
 */
export function drawMeasures(painter, viewport, line, boundary, marks) {
  if (boundary.length < 2) return;
  const stride = Math.ceil(marks.length / 250);
  const obstacles = marks.filter((_, index) => index % stride === 0);
  const { scale, colours, mathFont } = painter.style;
  const [low, high] = boundary.toSorted((a, b) => a[1] - b[1] || a[0] - b[0]);
  const [start, end] = [viewport.toPixels(low), viewport.toPixels(high)];
  if (distance(start, end) < 140 * scale || viewport.height < 200 * scale) return;
  const label = { font: mathFont, colour: colours.ink };
  /** @type {(share: number, level: number) => Pair} */
  const across = (share, level) => viewport.toPixels(footOn(line, between(low, high, share), level));
  /** @param {Pair[]} positions */
  const isClear = (positions) =>
    positions.every((at) => viewport.shows(at, 14 * scale) && !markNear(obstacles, at, 18 * scale));

  /** @type {(share: number, length: number) => Pair} */
  const alongW = (share, length) => toward(across(share, 0), across(share, 1), length * scale);
  const arrowShares = [0.82, 0.74, 0.9, 0.66, 0.58, 0.5, 0.42, 0.34, 0.26];
  const inView = arrowShares.filter((share) => viewport.shows(alongW(share, 58), 10 * scale));
  /** @param {number} share */
  const roomAt = (share) => {
    const parts = [20, 42, 56].map((length) => alongW(share, length));
    const gaps = obstacles.flatMap(({ at }) => parts.map((part) => distance(at, part)));
    return Math.min(ROOM_FOR_W * scale, ...gaps);
  };
  const rooms = inView.map(roomAt);
  const arrowAt = inView[rooms.indexOf(Math.max(...rooms))] ?? 0.5;
  drawArrow(painter, across(arrowAt, 0), alongW(arrowAt, 44), 1.8);
  painter.text(inItalics("w"), alongW(arrowAt, 56), label);

  const text = `margin ${formatNumber(1 / Math.hypot(...line.w))}`;
  const [halfText, halfHeight] = [(3.6 * text.length + 4) * scale, 12 * scale];
  /** @param {number} share */
  const gaugeAt = (share) => {
    const [centre, ...sides] = [0, -1, 1].map((level) => across(share, level));
    const reach = distance(centre, sides[0]);
    const beyond = sides.map((side) => {
      const [dx, dy] = [(side[0] - centre[0]) / reach, (side[1] - centre[1]) / reach];
      return toward(centre, side, reach + 5 + Math.abs(dx) * halfText + Math.abs(dy) * halfHeight);
    });
    const labelAt = beyond.find(
      (at, side) =>
        !markNear(obstacles, sides[side], 18 * scale) &&
        painter.labels.isFree(painter.areaOf(text, at, { ...label, hasBackground: true })) &&
        isClear([-1, -0.5, 0, 0.5, 1].map((part) => [at[0] + part * (halfText - 10 * scale), at[1]])),
    );
    return { centre, sides, reach, labelAt };
  };
  // Use the first position along the band where the label covers nothing. If there is none, omit the label.
  const chosen =
    [0.2, 0.28, 0.12, 0.36, 0.06, 0.44, 0.52, 0.6, 0.7, 0.8].find(
      (along) => Math.abs(along - arrowAt) > 0.12 && gaugeAt(along).labelAt,
    ) ?? (arrowAt < 0.4 ? 0.1 : 0.2);
  const { centre, sides, reach, labelAt } = gaugeAt(chosen);
  // The margin runs from the boundary to one side, so the gauge spans the half of the band that has the label.
  const edge = sides.reduce((a, b) => (distance(a, labelAt ?? a) <= distance(b, labelAt ?? a) ? a : b));
  if (reach > 18 * scale)
    for (const tip of [centre, edge]) drawArrow(painter, between(centre, edge, 0.5), tip, 1.1);
  else painter.stroke([[centre, edge]], { colour: colours.ink, width: 1.1 });
  if (labelAt) return painter.text(text, labelAt, { colour: colours.ink, hasBackground: true });
  // Inside a band too narrow for it, rotate the label parallel to the boundary, so as not to cover it.
  const isUpright = Math.abs(end[0] - start[0]) < 0.5;
  const slant = isUpright ? -Math.PI / 2 : Math.atan((end[1] - start[1]) / (end[0] - start[0]));
  const [run, rise] = [Math.cos(slant), Math.abs(Math.sin(slant))];
  const isLevel = 2 * (halfText * rise + halfHeight * run) < reach;
  const [tilt, halfAlong] = isLevel ? [0, halfText * run + halfHeight * rise] : [slant, halfText + 4 * scale];
  /** @type {(from: Pair, length: number, angle: number) => Pair} */
  const slid = ([x, y], length, angle) => [x + length * Math.cos(angle), y + length * Math.sin(angle)];
  /** @type {(at: Pair) => import("./label-space.js").Area} */
  const slantedArea = ([x, y]) => {
    const [cos, sin] = [Math.cos(tilt), Math.abs(Math.sin(tilt))];
    const [width, height] = [2 * halfText * cos + 16 * scale * sin, 2 * halfText * sin + 16 * scale * cos];
    return { left: x - width / 2, top: y - height / 2, width, height };
  };
  const inBand = [1, -1]
    .map((way) => slid(between(centre, edge, 0.5), way * halfAlong, slant))
    .find(
      (at) =>
        reach > 2 * halfHeight &&
        painter.labels.isFree(slantedArea(at)) &&
        isClear([-0.8, -0.4, 0, 0.4, 0.8].map((part) => slid(at, part * halfText, tilt))),
    );
  if (!inBand) return;
  painter.labels.take(slantedArea(inBand));
  painter.context.save();
  painter.context.translate(...inBand);
  painter.context.rotate(tilt);
  painter.write(text, [0, 0], { colour: colours.ink });
  painter.context.restore();
}

/**
 * Draws both convex hulls, and spokes to the point that lies in both.
 * @param {Painter} painter
 * @param {Result} result
 * @param {(at: Row) => Pair} toPixels from input space
 * @param {Pair} common in pixels
 */
export function drawHulls(painter, { witness, scene, pair }, toPixels, common) {
  if (!witness?.hulls || !pair) return;
  const positionOf = (/** @type {number} */ index) => toPixels(scene.points[index].at);
  for (const [side, members] of /** @type {const} */ ([
    [-1, witness.hulls.negative],
    [1, witness.hulls.positive],
  ])) {
    const [colour, ring] = [sideColour(painter.style, side), [...members, members[0]].map(positionOf)];
    painter.fill([ring], colour, 0.13);
    painter.stroke([ring], { colour, width: 1.5 });
    const spokes = witness.weights.flatMap((weight, index) =>
      weight > 0 && sideIn(pair, scene.points[index].classIndex) === side
        ? [[common, positionOf(index)]]
        : [],
    );
    painter.stroke(spokes, { colour, width: 1.3, dash: [2, 3] });
  }
}

/**
 * @param {Painter} painter
 * @param {Viewport} viewport
 * @param {Pair} place in pixels
 * @param {string} text
 * @param {Mark[]} marks to keep clear of
 */
export function drawNamedPlace(painter, viewport, place, text, marks) {
  const { colours, scale } = painter.style;
  const [x, y] = place;
  const spots = [36, 60, 90].flatMap((reach) =>
    [-0.7, -2.44, 0.7, 2.44, -1.57, 1.57].map(
      (angle) =>
        /** @type {Pair} */ ([
          x + (reach + 30) * scale * Math.cos(angle),
          y + reach * scale * Math.sin(angle),
        ]),
    ),
  );
  const under = (/** @type {Pair} */ at) =>
    [-30, 0, 30].map((dx) => /** @type {Pair} */ ([at[0] + dx * scale, at[1]]));
  const inView = spots.filter((at) => under(at).every((position) => viewport.shows(position, 14 * scale)));
  const spot =
    inView.find((at) => under(at).every((position) => !markNear(marks, position, 22 * scale))) ?? inView[0];
  if (spot) {
    painter.stroke([[toward(place, spot, 9 * scale), spot]], { colour: colours.ink });
    painter.text(text, spot, { colour: colours.ink, hasBackground: true });
  }
  // The place is often a data point, which a cross would hide.
  if (markNear(marks, place, 1)) return;
  const strokes = cross(place, 5 * scale);
  painter.stroke(strokes, { colour: colours.surface, width: 5.5 });
  painter.stroke(strokes, { colour: colours.ink, width: 2.4 });
}

/**
 * @param {Pair} from
 * @param {Pair} to
 */
const distance = (from, to) => Math.hypot(to[0] - from[0], to[1] - from[1]);

/**
 * @param {Pair} from
 * @param {Pair} to
 * @param {number} length
 */
export const toward = (from, to, length) => between(from, to, length / distance(from, to));

/** @type {(painter: Painter, from: Pair, to: Pair, width: number, colour?: string) => void} */
export function drawArrow(painter, from, to, width, colour = painter.style.colours.ink) {
  const neck = toward(to, from, (4 + 3 * width) * painter.style.scale);
  const [dx, dy] = [(to[1] - neck[1]) * 0.42, (neck[0] - to[0]) * 0.42];
  painter.stroke([[from, neck]], { colour, width });
  painter.fill([[to, [neck[0] + dx, neck[1] + dy], [neck[0] - dx, neck[1] - dy]]], colour);
}
