/** Subsamples the points for a 3D view, where too many would hide the shape of the data. */

import { isDecisive } from "../plot/marks.js";

export const MAX_MARKS = 300;

/**
 * An even sample that does not change from frame to frame, with the free support vectors among it.
 * @param {Mark[]} marks
 * @returns {number[]} their indices
 */
export function sample(marks) {
  const decisive = marks.filter(isDecisive).length;
  const share = MAX_MARKS / marks.length;
  // Multiples of the golden ratio spread evenly, whatever pattern the classes follow.
  const isDrawn = (/** @type {Mark} */ mark) =>
    (mark.point.id * 0.6180339887) % 1 < share || (decisive <= MAX_MARKS && isDecisive(mark));
  return [...marks.keys()].filter((index) => isDrawn(marks[index]));
}
