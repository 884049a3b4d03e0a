/** Draws each point's projection on to the normal ŵ of the user's line. */

import { drawArrow, drawLabel, toward } from "../../plot/annotations.js";
import { dot, scaled, unscaled } from "../../plot/geometry.js";
import { sideColour } from "../../plot/style.js";

/** With more points, only an even sample is projected. */
const MAX_PROJECTED = 120;

/** @type {(painter: Painter, axes: Axes, line: {normal: Pair, pivot: Pair}, nearest: number | undefined) => void} `nearest` is a point's id */
export function drawProjection(
  painter,
  { viewport, solverScaling: scaling, marks },
  { normal, pivot },
  nearest,
) {
  if (!scaling) return;
  const { colours, scale } = painter.style;
  const onAxis = (/** @type {number} */ distance) =>
    viewport.toPixels(
      unscaled(
        scaling,
        pivot.map((part, axis) => part + distance * normal[axis]),
      ),
    );
  const footOf = (/** @type {Mark} */ { at }) =>
    onAxis(dot(normal, scaled(scaling, viewport.fromPixels(at))) - dot(normal, pivot));
  const [centre, reach] = [onAxis(0), viewport.width + viewport.height];
  painter.stroke([[-reach, reach].map((length) => toward(centre, onAxis(1), length))], {
    colour: colours.muted,
    width: 1.5,
  });
  const stride = Math.ceil(marks.length / MAX_PROJECTED);
  for (const mark of marks.filter(({ side }, index) => side && index % stride === 0)) {
    const [foot, colour] = [footOf(mark), sideColour(painter.style, mark.side)];
    painter.stroke([[mark.at, foot]], { colour, opacity: 0.4 });
    painter.disc(foot, 2.5 * scale, colour);
  }
  const least = marks.find(({ point }) => point.id === nearest);
  if (!least) return;
  const foot = footOf(least);
  painter.stroke([[least.at, foot]], { colour: colours.ink, width: 1.8 });
  painter.disc(foot, 4.5 * scale, colours.ink);
  for (const radius of [17, 17, 13]) painter.disc(least.at, radius * scale, colours.halo);
  if (Math.hypot(foot[0] - centre[0], foot[1] - centre[1]) > 12 * scale)
    drawArrow(painter, centre, foot, 2.6);
  /** @type {Pair[]} */
  const beside = [-26, 26].map((shift) => [least.at[0], least.at[1] + shift * scale]);
  drawLabel(painter, viewport, marks, "the least", beside);
}
