/** The classes' shapes on a canvas. */

import { classStyleOf } from "../scene/classes.js";

/**
 * Adds a class's shape to the current path.
 * @type {(context: CanvasRenderingContext2D, classIndex: ClassIndex, at: Pair, radius: number) => void}
 */
export function traceShape(context, classIndex, [x, y], radius) {
  const { outline } = classStyleOf(classIndex);
  if (classIndex < 0)
    return context.roundRect(x - 0.9 * radius, y - 0.9 * radius, 1.8 * radius, 1.8 * radius, radius / 5);
  const [first = [1, 0], ...others] = outline;
  context.moveTo(x + first[0] * radius, y + first[1] * radius);
  if (!outline.length) context.arc(x, y, radius, 0, 2 * Math.PI);
  for (const [across, down] of others) context.lineTo(x + across * radius, y + down * radius);
  context.closePath();
}
