/** The walls, ticks and axis names around a 3D view. */

import { between, corners } from "../plot/geometry.js";
import { inItalics } from "../plot/painter.js";
import { roundStep, tickLabel, ticks } from "../plot/ticks.js";
import { middle, span } from "../scene/view.js";

/** @import {Camera} from "./camera.js" */

/**
 * Rounds a range outwards, so that small edits do not resize the box.
 * @param {Pair} ends
 * @returns {Pair}
 */
export function roundedOut([low, high]) {
  if (!(low <= high)) return [-2, 2];
  const room = Math.max(high - low, 1e-6 * Math.abs(high)) || 1;
  const step = roundStep(room / 10);
  return [Math.floor(low / step - 0.2) * step, Math.ceil(high / step + 0.2) * step];
}

/**
 * The face of the box where one axis has a given value.
 * @param {Pair[]} box
 * @param {number} axis
 * @param {number} value
 */
export function face(box, axis, value) {
  const [first, second] = [(axis + 1) % 3, (axis + 2) % 3];
  const square = corners({ x1: box[first], x2: box[second] });
  return square.map(([u, v]) => [0, 0, 0].with(axis, value).with(first, u).with(second, v));
}

/**
 * Draws only the three far walls, so that nothing hides the data.
 * @param {Painter} painter
 * @param {Camera} camera
 * @param {string[]} names
 */
export function drawBox(painter, camera, names) {
  const { box } = camera;
  const { colours, scale, mathFont } = painter.style;
  const toPixels = (/** @type {number[]} */ position) => camera.toPixels(position);
  const far = box.map((ends, axis) => ends[camera.toViewer[axis] >= 0 ? 0 : 1]);
  const near = box.map((ends, axis) => ends[camera.toViewer[axis] >= 0 ? 1 : 0]);
  const steps = box.map((ends, axis) => {
    const [from, to] = [far, far.with(axis, near[axis])].map(toPixels);
    const count = Math.hypot(to[0] - from[0], to[1] - from[1]) / (24 * scale);
    return roundStep(span(ends) / Math.min(Math.max(count, 4), 6));
  });

  const grid = box.flatMap((ends, axis) =>
    ticks(ends, steps[axis]).map((value) => {
      const [corner, first, second] = [far.with(axis, value), (axis + 1) % 3, (axis + 2) % 3];
      return [corner.with(first, near[first]), corner, corner.with(second, near[second])].map(toPixels);
    }),
  );
  const walls = far.map((value, axis) => face(box, axis, value).map(toPixels));
  painter.layer = "axes";
  painter.stroke(grid, { colour: colours.grid });
  painter.stroke(
    walls.map((wall) => [...wall, wall[0]]),
    { colour: colours.border },
  );

  // Ticks go on the two near edges of the floor, and on the leftmost vertical edge.
  const verticals = [far.with(0, near[0]), far.with(1, near[1])];
  const edges = [
    near.with(2, far[2]),
    near.with(2, far[2]),
    verticals.toSorted((a, b) => toPixels(a)[0] - toPixels(b)[0])[0],
  ];
  edges.forEach((edge, axis) => {
    const at = (/** @type {number} */ value) => toPixels(edge.with(axis, value));
    const [low, high] = box[axis].map(at);
    if (Math.hypot(high[0] - low[0], high[1] - low[1]) < 70 * scale) return;
    // Seen edge on, the floor's two scales would run into each other.
    const isFlat = axis < 2 && Math.abs(camera.toViewer[2]) < 0.15;
    const centre = at(middle(box[axis]));
    const outward = axis === 2 ? [-1, 0] : awayFrom(toPixels(camera.centre), low, high);
    /** @type {(from: Pair, length: number) => Pair} */
    const beside = (from, length) => [
      from[0] + outward[0] * length * scale,
      from[1] + outward[1] * length * scale,
    ];
    const textStyle = { font: mathFont, colour: colours.ink };
    if (axis === 2)
      painter.text(inItalics(names[axis]), [Math.max(high[0] - 24 * scale, 6), high[1] - 20 * scale], {
        ...textStyle,
        align: "left",
      });
    else
      painter.text(
        inItalics(names[axis]),
        beside(centre, (isFlat ? 16 : 32) + 3 * names[axis].length * Math.abs(outward[0])),
        textStyle,
      );
    for (const value of isFlat ? [] : ticks(box[axis], steps[axis]))
      painter.textIfFree(tickLabel(value, steps[axis]), beside(at(value), axis === 2 ? 6 : 13), {
        align: axis === 2 ? "right" : "center",
      });
  });
}

/**
 * The unit normal of an edge that points away from the centre.
 * @param {Pair} centre
 * @param {Pair} from
 * @param {Pair} to
 */
function awayFrom(centre, from, to) {
  const [x, y] = between(from, to, 0.5);
  const normal = [from[1] - to[1], to[0] - from[0]];
  const side = Math.sign(normal[0] * (x - centre[0]) + normal[1] * (y - centre[1]));
  return normal.map((part) => (side * part) / Math.hypot(...normal));
}
