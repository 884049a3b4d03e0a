/** The small picture of one labelling. */

import { dots, lines, svg } from "../../charts/svg.js";
import { Viewport } from "../../plot/viewport.js";

const SIDE = 64;
/** The room that a word needs from the points: half its width and height, and a point's radius. */
const WORD = { across: 20, up: 10, middle: 4 };

/** @param {Pair[]} positions the lowest line on which a centred word covers none of them */
function clearBaseline(positions) {
  const baselines = [SIDE - 3, 11, SIDE / 2 + WORD.middle, SIDE - 16, 24];
  const covers = (/** @type {number} */ baseline) =>
    positions.some(
      ([x, y]) => Math.abs(x - SIDE / 2) < WORD.across && Math.abs(y - baseline + WORD.middle) < WORD.up,
    );
  return baselines.find((baseline) => !covers(baseline)) ?? baselines[0];
}

/**
 * @param {Api<"LabellingReply">} labelling
 * @param {Pair[]} points
 * @param {Rectangle} window
 */
export function tile({ labels, separable, witness, contours, regions }, points, window) {
  const viewport = new Viewport(window, { width: SIDE, height: SIDE });
  const picture = svg("svg", { viewBox: `0 0 ${SIDE} ${SIDE}`, class: "chart", "aria-hidden": "true" });
  if (contours && regions)
    picture.append(
      lines(viewport.pathsToPixels(regions.boundary), "filled positive-region"),
      lines(viewport.pathsToPixels(contours.boundary), "solid"),
    );
  const positions = points.map((at) => viewport.toPixels(at));
  for (const side of [-1, 1]) {
    // Join each class's witness points, to show that their convex hulls intersect.
    const corners = positions.filter((_, index) => labels[index] === side && witness?.weights[index]);
    picture.append(lines([[...corners, ...corners.slice(0, 1)]], side > 0 ? "positive" : "negative"));
  }
  for (const side of [-1, 1])
    picture.append(
      dots(
        positions.filter((_, index) => labels[index] === side),
        side,
        8,
      ),
    );
  if (!separable)
    picture.append(
      svg(
        "text",
        { class: "label", x: SIDE / 2, y: clearBaseline(positions), "text-anchor": "middle" },
        separable === null ? "?" : "none",
      ),
    );
  return picture;
}
