/** Test points, hollow so that they cannot be taken for the training points. A cross marks each mistake. */

import { cross } from "./geometry.js";
import { classColour } from "./look.js";

/** @typedef {{points: Pair[], labels: number[], predicted: number[], indices: number[] | null}} Tested */

/** @type {(pen: Pen, tested: Tested, toPixels: (at: Pair) => Pair, markRadius: number) => void} */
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
  const mistakes = places.filter((_, index) => labels[index] !== predicted[index]);
  const crosses = mistakes.flatMap((at) => cross(at, radius + look.scale));
  pen.stroke(crosses, { colour: look.colours.ink, width: 1.1 });
}
