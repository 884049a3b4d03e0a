/** The two convex hulls, their closest points and the bisector. */

import { byId, setText } from "../../dom.js";
import { pictureOfLine } from "../../plot/contours.js";
import { between, dot, unscaled } from "../../plot/geometry.js";
import { sideColour } from "../../plot/style.js";
import { usesNu } from "../../scene/tasks.js";
import { formatNumber, formatPercent } from "../../text/numbers.js";

const PARALLEL = "The boundary is parallel to the dotted bisector of their closest points.";

/** @type {(distance: number, scene: Scene) => string} */
function meaningOf(distance, scene) {
  if (scene.model.mode === "hard")
    return "The boundary is the bisector of the hulls’ closest points, and the band is as wide as the gap between them.";
  if (!usesNu(scene))
    return `C limits what one point may give to a mixture, so the hulls shrink as C falls. ${PARALLEL}`;
  const limit = "Of m points, each may give at most 2/(νm) to a mixture, so the hulls shrink as ν rises.";
  return `${limit} ${distance ? PARALLEL : "At this ν they still overlap: the marked place lies in both, so there is no margin. Raise ν to part them."}`;
}

/** @type {(hulls: Api<"HullsReply">, scene: Scene) => void} */
export function describeHulls({ distance, share }, scene) {
  setText(byId("dual-distance"), formatNumber(distance));
  setText(byId("dual-share"), formatPercent(share));
  setText(byId("dual-hulls"), meaningOf(distance, scene));
}

/** @type {(hulls: Api<"HullsReply">, painter: Painter, axes: Axes, layers: ShownModel["layers"]) => void} */
export function drawHulls(
  { negative, positive, distance },
  painter,
  { viewport, solverScaling: scaling },
  layers,
) {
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
  if (layers.boundary && distance) {
    const [bisector] = pictureOfLine({ w, b, scaling }, viewport.window).contours.boundary;
    painter.stroke(viewport.pathsToPixels([bisector]), { colour: colours.ink, width: 1.5, dash: [2, 4] });
  }
  // The shortest link is as long as the band is wide.
  if (!layers.margins || !distance) return;
  const ends = [negative.closest, positive.closest].map(toPixels);
  painter.stroke([ends], { colour: colours.ink, width: 2.4 });
  for (const end of ends) {
    painter.disc(end, 5 * scale, colours.surface);
    painter.disc(end, 3.5 * scale, colours.ink);
  }
}
