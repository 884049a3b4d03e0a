/** Highlights a cell's two points on the plot, and shades the plot by kernel similarity to the selected point. */

import { element } from "../../dom.js";
import { drawLabel } from "../../plot/annotations.js";
import { largestIn, paintValues } from "./map.js";

/** @type {WeakMap<object, HTMLCanvasElement>} */
const shadings = new WeakMap();

/** @param {Api<"MatrixReply">} reply */
function shadingOf(reply) {
  if (reply.similarity && !shadings.has(reply)) {
    const canvas = element("canvas");
    paintValues(canvas, reply.similarity.toReversed(), largestIn(reply.matrix), 0.8);
    shadings.set(reply, canvas);
  }
  return shadings.get(reply);
}

/** @type {(shown: import("../matrix.js").Shown, pair: (number | null)[], isShaded: boolean) => Overlay} */
export function similarityOverlay({ reply, window, tracedIn }, pair, isShaded) {
  const shading = isShaded ? shadingOf(reply) : null;
  return {
    // Along w cannot be shown without the SVM.
    svm: shading ? (tracedIn === "margin" ? "faint" : "hidden") : "whole",
    draw(painter, { viewport, marks, isInput, projection }) {
      const { colours, scale } = painter.style;
      if (shading && window && isInput && projection?.name === tracedIn) {
        const [[left, top], [right, bottom]] = [0, 1].map((end) =>
          viewport.toPixels([window.x1[end], window.x2[1 - end]]),
        );
        // Each pixel's centre is a node of the grid.
        const inner = shading.width - 1;
        painter.context.drawImage(shading, 0.5, 0.5, inner, inner, left, top, right - left, bottom - top);
      }
      const ends = pair.flatMap((id) => marks.filter(({ point }) => point.id === id).map(({ at }) => at));
      if (ends.length < 2) return;
      painter.stroke([ends], { colour: colours.ink, width: 1.2, dash: [2, 3] });
      for (const [side, [x, y]] of (pair[0] === pair[1] ? ends.slice(1) : ends).entries()) {
        for (const radius of [17, 14]) painter.disc([x, y], radius * scale, colours.halo);
        const around = [
          [1, -1],
          [-1, -1],
          [1, 1],
          [-1, 1],
        ].map(([dx, dy]) => /** @type {Pair} */ ([x + 24 * dx * scale, y + 22 * dy * scale]));
        drawLabel(painter, viewport, marks, "xz"[side], around);
      }
    },
  };
}
