/** Labels a stack of coincident points with the count of each class. */

import { classStyleOf, sizesOf } from "../scene/classes.js";

/** More labels than this would cover the plot, so only the tallest stacks get one. */
const MAX_LABELS = 250;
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
export function stacksOf(points, positionOf) {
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

/** @type {(painter: Painter, marks: Mark[], radius: number, size: {width: number, height: number}) => void} */
export function drawStacks(painter, marks, radius, { width }) {
  const { context, style } = painter;
  const stacks = stacksOf(
    marks.map(({ point }) => point),
    (_, index) => marks[index].at,
  );
  stacks.sort((a, b) => b.members.length - a.members.length);
  painter.layer = "points";
  const size = (radius < 4 * style.scale ? 10 : 12) * style.scale;
  context.save();
  context.font = `700 ${style.font.replace(/^[\d.]+/, String(size))}`;
  Object.assign(context, {
    textAlign: "left",
    textBaseline: "middle",
    strokeStyle: style.colours.surface,
    lineWidth: 3,
  });
  context.setLineDash([]);
  for (const { at, members } of stacks.slice(0, MAX_LABELS)) {
    // Colour alone must not tell the classes apart.
    const counts = [...sizesOf(members)].reverse();
    const parts = counts.map(
      ([classIndex, count], index) =>
        `${index ? " " : ""}${counts.length > 1 ? classStyleOf(classIndex).glyph : ""}×${count}`,
    );
    const [gap, length] = [1.6 * radius, context.measureText(parts.join("")).width];
    let x = at[0] + gap + length < width ? at[0] + gap : at[0] - gap - length;
    const y = at[1] + (at[1] > gap + size ? -1 : 1) * (gap + size / 3);
    for (const [index, text] of parts.entries()) {
      context.fillStyle = style.classColours[counts[index][0]];
      context.strokeText(text, x, y);
      context.fillText(text, x, y);
      x += context.measureText(text).width;
    }
  }
  context.restore();
}
