/** Test points, hollow so that they cannot be taken for the training points. A cross marks each mistake. */

import { shownModel } from "../shown-model.js";
import { cross } from "./geometry.js";
import { traceShape } from "./shapes.js";

/**
 * @typedef {object} Tested
 * @property {Row[]} points
 * @property {ClassIndex[]} labels
 * @property {boolean[]} [isWrong]
 * @property {number[] | null} [indices] of held-out points, among the scene's
 */

/** Up to this many are drawn nearly as large as the training points. */
const FEW = 400;

/** @type {(painter: Painter, tested: Tested, toPixels: (at: Row) => Pair, markRadius: number) => void} */
export function drawTestPoints(painter, { points, labels, isWrong, indices }, toPixels, markRadius) {
  const { context, style } = painter;
  // A held-out point must cover the training mark at the same position.
  const radius = indices
    ? markRadius
    : points.length <= FEW
      ? Math.max(0.8 * markRadius, 2.4 * style.scale)
      : 2.4 * style.scale;
  painter.layer = "points";
  const positions = points.map(toPixels);
  for (const classIndex of new Set(labels)) {
    context.beginPath();
    for (const at of positions.filter((_, index) => labels[index] === classIndex))
      traceShape(context, classIndex, at, radius);
    context.fillStyle = style.colours.surface;
    context.strokeStyle = style.classColours[classIndex];
    context.lineWidth = (radius > 3 * style.scale ? 1.5 : 0.9) * style.scale;
    context.setLineDash([]);
    context.fill();
    context.stroke();
  }
  const mistakes = positions.filter((_, index) => isWrong?.[index]);
  const crosses = mistakes.flatMap((at) => cross(at, radius + style.scale));
  painter.layer = "support";
  painter.stroke(crosses, { colour: style.colours.ink, width: 1.1 });
}

/** @type {(state: State) => Tested | null} the user's test points are shown even when the Test panel is closed */
export function testPointsOf(state) {
  const { tested, scene, panelSettings } = state;
  // The crosses on the mistakes would outline a hidden boundary.
  const measured = shownModel(state).tells.boundary ? tested : null;
  return measured ?? (panelSettings.show_tested === false ? null : scene.test);
}
