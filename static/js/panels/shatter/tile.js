/** The small picture of one labelling. */

import { dots, lines, svg } from "../../charts/svg.js";
import { Viewport } from "../../plot/viewport.js";

/** @import {Labelling} from "../shatter.js" */

const SIDE = 64;

/**
 * @param {Labelling} labelling
 * @param {Point[]} points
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
  const positions = points.map((point) => viewport.toPixels(point.at));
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
        { class: "label", x: SIDE / 2, y: SIDE - 3, "text-anchor": "middle" },
        separable === null ? "?" : "none",
      ),
    );
  return picture;
}
