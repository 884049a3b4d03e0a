/** The two convex hulls, their closest points and the bisector. */

import { byId, setText } from "../../dom.js";
import { pictureOfLine } from "../../plot/contours.js";
import { between, dot, unscaled } from "../../plot/geometry.js";
import { sideColour } from "../../plot/style.js";
import { formatNumber, formatPercent } from "../../text/numbers.js";

/** @import {Hulls} from "../dual.js" */

/** @type {(hulls: Hulls, scene: Scene) => void} */
export function describeHulls({ distance, share }, { model }) {
  setText(byId("dual-distance"), formatNumber(distance));
  setText(byId("dual-share"), formatPercent(share));
  setText(
    byId("dual-hulls"),
    model.mode === "hard"
      ? "The boundary is the bisector of the hulls’ closest points, and the band is as wide as the gap between them."
      : "C limits what one point may give to a mixture, so the hulls shrink as C falls. The boundary is parallel to the dotted bisector of their closest points.",
  );
}

/** @type {(hulls: Hulls, painter: Painter, axes: Axes, layers: ShownModel["layers"]) => void} */
export function drawHulls({ negative, positive }, painter, { viewport, solverScaling: scaling }, layers) {
  if (!scaling) return;
  const { colours, scale } = painter.style;
  const toPixels = (/** @type {Pair} */ position) => viewport.toPixels(unscaled(scaling, position));
  const closed = (/** @type {Pair[]} */ ring) => [[...ring, ring[0]].map(toPixels)];
  for (const [index, { whole, reduced }] of [negative, positive].entries()) {
    const colour = sideColour(painter.style, index ? 1 : -1);
    painter.stroke(closed(whole), { colour, opacity: 0.55 });
    painter.fill(closed(reduced), colour, 0.25);
    painter.stroke(closed(reduced), { colour, width: 2 });
  }
  const w = positive.closest.map((part, axis) => part - negative.closest[axis]);
  const b = -dot(w, between(negative.closest, positive.closest, 0.5));
  const [bisector] = pictureOfLine({ w, b, scaling }, viewport.window).contours.boundary;
  if (layers.boundary)
    painter.stroke([bisector.map((at) => viewport.toPixels(at))], {
      colour: colours.ink,
      width: 1.5,
      dash: [2, 4],
    });
  // The shortest link is as long as the band is wide.
  if (!layers.margins) return;
  const ends = [negative.closest, positive.closest].map(toPixels);
  painter.stroke([ends], { colour: colours.ink, width: 2.4 });
  for (const end of ends) {
    painter.disc(end, 5 * scale, colours.surface);
    painter.disc(end, 3.5 * scale, colours.ink);
  }
}
