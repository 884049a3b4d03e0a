/** Labels a stack of coincident points with the count of each class. */

import { classStyleOf, sizesOf } from "../scene/classes.js";
import { projectionInView } from "../shown-projection.js";

/** @import {Area} from "./label-space.js" */

/** Where some stacks have no room for a label, only this many get one. The tooltip counts the others. */
const MAX_IN_A_CROWD = 8;
const MAX_TRIED = 250;
const MAX_POINTS_IN_A_DRAG = 500;

/**
 * Finding stacks among many points would slow a drag, so it waits until the drag ends.
 * @param {State} state
 */
export const canCountStacks = ({ isDragging, scene }) =>
  !isDragging || scene.points.length <= MAX_POINTS_IN_A_DRAG;

/**
 * @param {Point[]} points
 * @param {(point: Point, index: number) => number[]} positionOf
 * @returns {{at: number[], members: Point[]}[]}
 */
function stacksOf(points, positionOf) {
  /** @type {Map<number, number>} the index of the first point at each position */
  const firsts = new Map();
  /** @type {Map<number, {at: number[], members: Point[]}>} */
  const stacks = new Map();
  for (const [index, point] of points.entries()) {
    const at = positionOf(point, index);
    // A number is a much faster key than a string. Positions with equal keys are then compared exactly.
    const key = at[0] * Math.PI + at[1] * Math.E;
    const first = firsts.get(key);
    if (first === undefined) firsts.set(key, index);
    if (first === undefined || String(positionOf(points[first], first)) !== String(at)) continue;
    const stack = stacks.get(key) ?? { at, members: [points[first]] };
    stack.members.push(point);
    stacks.set(key, stack);
  }
  return [...stacks.values()];
}

/** @type {(state: State) => boolean} whether the main plot draws several points at one place */
export function showsStacks(state) {
  const { project, isPending } = projectionInView(state);
  return !isPending && stacksOf(state.scene.points, ({ at }) => project(at)).length > 0;
}

/**
 * A test of whether an area comes near any mark but its own. It looks up cells, since there may be thousands of marks.
 * @type {(marks: Mark[], reach: number) => (area: Area, own: number[]) => boolean}
 */
function crowdingTest(marks, reach) {
  const cell = (/** @type {number} */ length) => Math.round((4 * length) / reach);
  const key = (/** @type {number} */ column, /** @type {number} */ row) => column * 65536 + row;
  const filled = new Set(marks.map(({ at }) => key(cell(at[0]), cell(at[1]))));
  return ({ left, top, width, height }, [x, y]) => {
    const own = key(cell(x), cell(y));
    for (let column = cell(left - reach); column <= cell(left + width + reach); column++)
      for (let row = cell(top - reach); row <= cell(top + height + reach); row++)
        if (key(column, row) !== own && filled.has(key(column, row))) return true;
    return false;
  };
}

/**
 * Labels the stacks that have room beside them. Those that hide a class come first, and then the tallest.
 * @type {(painter: Painter, marks: Mark[], radius: number, size: {width: number, height: number}) => boolean} whether any has a label
 */
export function drawStacks(painter, marks, radius, { width, height }) {
  const { context, style, labels } = painter;
  const stacks = stacksOf(
    marks.map(({ point }) => point),
    (_, index) => marks[index].at,
  )
    .filter(({ at: [x, y] }) => x >= 0 && x <= width && y >= 0 && y <= height)
    .map(({ at, members }) => ({ at, count: members.length, counts: [...sizesOf(members)].reverse() }))
    .sort((a, b) => b.counts.length - a.counts.length || b.count - a.count);
  if (!stacks.length) return false;
  const size = (radius < 4 * style.scale ? 10 : 12) * style.scale;
  const font = `700 ${style.font.replace(/^[\d.]+/, String(size))}`;
  // A label as near to another mark as to its own would be read as that one's.
  const gap = 1.5 * radius;
  const isCrowded = crowdingTest(marks, gap);
  const placed = stacks.slice(0, MAX_TRIED).flatMap(({ at: [x, y], counts }) => {
    // Colour alone must not tell the classes apart.
    const parts = counts.map(([classIndex, count]) => ({
      text: `${counts.length > 1 ? classStyleOf(classIndex).glyph : ""}×${count}`,
      colour: style.classColours[classIndex],
    }));
    const length = painter.widthOf(parts.map(({ text }) => text).join(" "), font);
    const area = [y - gap / 2 - size, y + gap / 2]
      .flatMap((top) =>
        [x + gap, x - gap - length].map((left) => ({ left, top, width: length, height: size })),
      )
      .find((each) => labels.isFree(each) && !isCrowded(each, [x, y]));
    if (area) labels.take(area);
    return area ? [{ parts, ...area }] : [];
  });
  painter.layer = "points";
  context.save();
  Object.assign(context, {
    textAlign: "left",
    textBaseline: "middle",
    strokeStyle: style.colours.surface,
    lineWidth: 3,
  });
  context.setLineDash([]);
  for (const { parts, left, top } of placed.length < stacks.length
    ? placed.slice(0, MAX_IN_A_CROWD)
    : placed) {
    let x = left;
    for (const { text, colour } of parts) {
      context.fillStyle = colour;
      context.strokeText(text, x, top + size / 2);
      context.fillText(text, x, top + size / 2);
      x += painter.widthOf(`${text} `, font);
    }
  }
  context.restore();
  return placed.length > 0;
}
