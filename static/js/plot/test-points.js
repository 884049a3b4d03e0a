/** Test points, hollow so that they cannot be taken for the training points. A cross marks each mistake. */

import { classColour } from "./look.js";

/**
 * @import {Pair} from "../scene/scene.js"
 * @import {Pen} from "./pen.js"
 * @typedef {{points: Pair[], labels: number[], predicted: number[], indices: number[] | null}} Tested
 */

/**
 * @param {Pen} pen
 * @param {Tested} tested
 * @param {(at: Pair) => Pair} toPixels
 * @param {number} markRadius
 */
export function drawTestPoints(pen, { points, labels, predicted, indices }, toPixels, markRadius) {
  const { context, look } = pen;
  // A held-out point is one of the user's own, whose mark this one has to cover.
  const radius = indices ? markRadius : 2.4 * look.scale;
  const places = points.map(toPixels);
  for (const sign of [-1, 1]) {
    context.beginPath();
    for (const [x, y] of places.filter((_, index) => labels[index] === sign)) {
      context.moveTo(x + radius, y);
      if (sign > 0) context.arc(x, y, radius, 0, 2 * Math.PI);
      else context.rect(x - 0.9 * radius, y - 0.9 * radius, 1.8 * radius, 1.8 * radius);
    }
    context.fillStyle = look.colours.surface;
    context.strokeStyle = classColour(look, sign);
    context.lineWidth = (indices ? 1.5 : 0.9) * look.scale;
    context.setLineDash([]);
    context.fill();
    context.stroke();
  }
  const arm = radius + look.scale;
  const crosses = places
    .filter((_, index) => labels[index] !== predicted[index])
    .flatMap(([x, y]) =>
      [arm, -arm].map(
        (rise) =>
          /** @type {Pair[]} */ ([
            [x - arm, y - rise],
            [x + arm, y + rise],
          ]),
      ),
    );
  pen.stroke(crosses, { colour: look.colours.ink, width: 1.1 });
}
