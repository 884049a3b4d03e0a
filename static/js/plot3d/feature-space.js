/** A three-dimensional feature map: the lifted points, the fitted plane and its margins. */

import { between, clip, dot } from "../plot/geometry.js";
import { drawMarks, markRadius, marksOf } from "../plot/marks.js";
import { featureProjection, resultInThisSpace, showsEveryFeature } from "../plot/projection.js";
import { sideColour } from "../plot/style.js";
import { extent, span } from "../scene/view.js";
import { drawBox, face, roundedOut } from "./box.js";
import { sample } from "./subsample.js";

/** @import {Box, Camera} from "./camera.js" */

const MESH = { lines: 10, segments: 20 };

/** @type {(state: State) => Box} */
export function liftedBox(state) {
  const projection = featureProjection(state);
  const lifted = state.scene.points.map((point) => projection.project(point.at));
  return [0, 1, 2].map((axis) =>
    roundedOut(extent(lifted.map((position) => position[axis]).filter((part) => Math.abs(part) < 1e100))),
  );
}

/**
 * @param {Painter} painter
 * @param {State} state
 * @param {Camera} camera
 * @param {number} liftProgress 1, or less while the points are rising from the floor
 * @returns {Mark[]}
 */
export function drawLifted(painter, state, camera, liftProgress) {
  const { box } = camera;
  const { points } = state.scene;
  const [projection, fit] = [
    featureProjection(state),
    showsEveryFeature(state) ? resultInThisSpace(state)?.fit : null,
  ];
  const sheet = [0, 1].map((axis) => roundedOut(extent(points.map((point) => point.at[axis]))));
  /** @param {Row} at */
  const lift = (at) => {
    if (liftProgress === 1) return projection.project(at);
    const onFloor = [0, 1].map(
      (axis) => box[axis][0] + ((at[axis] - sheet[axis][0]) / span(sheet[axis])) * span(box[axis]),
    );
    return between([...onFloor, box[2][0]], projection.project(at), liftProgress);
  };
  /** @param {Pair[][]} paths in input space */
  const inBox = (paths) =>
    paths
      .flatMap((path) => runsInside(box, path.map(lift)))
      .map((run) => run.map((position) => camera.toPixels(position)));

  drawBox(painter, camera, projection.axisNames);
  painter.stroke(inBox(mesh(sheet)), { colour: painter.style.colours.axis, opacity: 0.55 });

  const positions = points.map((point) => lift(point.at));
  const marks = marksOf(state, (_, index) => camera.toPixels(positions[index]));
  const order = sample(marks).sort((a, b) => camera.nearness(positions[a]) - camera.nearness(positions[b]));
  const radius = markRadius(marks, 2 * order.length, camera.size, painter.style);
  const w = fit?.margin ? fit.w : null;
  const draw = (/** @type {number[]} */ some) =>
    drawMarks(
      painter,
      some.map((index) => marks[index]),
      radius,
    );
  if (!fit || !w) {
    draw(order);
    return marks;
  }

  // Parallel planes cut space into slabs, so drawing slab by slab from the far side is exact.
  const side = camera.facesPositiveSide(w) ? 1 : -1;
  const heightOf = (/** @type {number} */ index) => side * (dot(w, positions[index]) + fit.b) + 1e-4;
  let floor = -Infinity;
  for (const ceiling of [-1, 0, 1, Infinity]) {
    draw(order.filter((index) => heightOf(index) >= floor && heightOf(index) < ceiling));
    painter.layer = ceiling ? "margins" : "boundary";
    if (ceiling < Infinity)
      painter.faded(liftProgress ** 4, () => drawPlane(painter, camera, w, fit.b, side * ceiling));
    if (ceiling === 0)
      painter.stroke(inBox(fit.contours.boundary), { colour: painter.style.colours.ink, width: 2.2 });
    floor = ceiling;
  }
  return marks;
}

/** @type {(painter: Painter, camera: Camera, w: number[], b: number, level: number) => void} */
function drawPlane(painter, camera, w, b, level) {
  const { box } = camera;
  const edges = box
    .flatMap((ends, axis) =>
      ends.map((value) => clip(face(box, axis, value), (position) => dot(w, position) + b - level).cut),
    )
    .filter((cut) => cut.length)
    .map((cut) => cut.map((position) => camera.toPixels(position)));
  const ends = edges.flat();
  const [x, y] = [0, 1].map((axis) => ends.reduce((sum, end) => sum + end[axis], 0) / ends.length);
  const outline = ends.toSorted((p, q) => Math.atan2(p[1] - y, p[0] - x) - Math.atan2(q[1] - y, q[0] - x));
  const colour = level ? sideColour(painter.style, level) : painter.style.colours.ink;
  painter.fill([outline], colour, level ? 0.07 : 0.11);
  painter.stroke(edges, level ? { colour, width: 1.2, dash: [6, 4] } : { colour, width: 1.4 });
}

/**
 * A grid over input space, whose image shows how the map bends the plane.
 * @param {Pair[]} sheet
 * @returns {Pair[][]}
 */
function mesh(sheet) {
  const steps = (/** @type {number} */ axis, /** @type {number} */ count) =>
    Array.from({ length: count + 1 }, (_, index) => sheet[axis][0] + (span(sheet[axis]) * index) / count);
  return [
    ...steps(0, MESH.lines).map((x) => steps(1, MESH.segments).map((y) => /** @type {Pair} */ ([x, y]))),
    ...steps(1, MESH.lines).map((y) => steps(0, MESH.segments).map((x) => /** @type {Pair} */ ([x, y]))),
  ];
}

/**
 * The stretches of a path that lie inside the box, each cut at its walls.
 * @param {Box} box
 * @param {number[][]} path
 */
function runsInside(box, path) {
  const depths = path.map(
    (position) =>
      Math.min(
        ...box.map((ends, axis) => Math.min(position[axis] - ends[0], ends[1] - position[axis]) / span(ends)),
      ) + 1e-9,
  );
  /** @type {number[][][]} */
  const runs = [[]];
  path.forEach((position, index) => {
    const [before, depth] = [depths[index - 1], depths[index]];
    if (!Number.isFinite(depth)) runs.push([]);
    else if (Number.isFinite(before) && before < 0 !== depth < 0) {
      if (before < 0) runs.push([]);
      runs[runs.length - 1].push(between(path[index - 1], position, before / (before - depth)));
    }
    if (depth >= 0) runs[runs.length - 1].push(position);
  });
  return runs;
}
