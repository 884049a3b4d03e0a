/** Caches a 2D plot's marks on a canvas, so that a drag redraws only those that change. */

import { element } from "../dom.js";
import { drawMarks, markReach, sizeOf } from "./marks.js";
import { Painter } from "./painter.js";

/** Below this, stamping every mark is quicker than copying a layer. */
export const MANY_MARKS = 150;
const MAX_PATCHES = 40;

export class MarkLayer {
  #canvas = element("canvas");
  /** @type {{painter: Painter, marks: Mark[], key: string} | null} */
  #drawn = null;

  /**
   * @param {Painter} target
   * @param {Mark[]} marks
   * @param {number} radius
   * @param {{width: number, height: number}} size
   */
  draw(target, marks, radius, size) {
    if (marks.length < MANY_MARKS || target.recorder) return drawMarks(target, marks, radius);
    const { style } = target;
    const key = `${radius} ${size.width} ${size.height} ${marks.length}`;
    const kept = this.#drawn?.key === key && this.#drawn.painter.style === style ? this.#drawn : null;
    const changes = kept && changedPositions(kept.marks, marks);
    const painter = kept && changes ? kept.painter : new Painter(this.#canvas, size, style);
    if (!changes) drawMarks(painter, marks, radius);
    else if (changes.length) patch(painter, changes, marks, radius);
    this.#drawn = { painter, marks, key };
    target.stamp(this.#canvas);
  }
}

/**
 * @param {Mark[]} before
 * @param {Mark[]} after of the same length
 * @returns {Pair[] | null} null if there are too many to patch
 */
function changedPositions(before, after) {
  const positions = [];
  for (let index = 0; index < after.length; index++) {
    const [old, now] = [before[index], after[index]];
    const hasMoved = old.at[0] !== now.at[0] || old.at[1] !== now.at[1];
    if (hasMoved) positions.push(old.at);
    if (hasMoved || old.supportStatus !== now.supportStatus || old.point.classIndex !== now.point.classIndex)
      positions.push(now.at);
    if (old.point.sampleWeight !== now.point.sampleWeight) return null;
    if (positions.length > MAX_PATCHES) return null;
  }
  return positions;
}

/** @type {(painter: Painter, positions: Pair[], marks: Mark[], radius: number) => void} */
function patch(painter, positions, marks, radius) {
  const { context, style } = painter;
  const reach =
    markReach(radius, style) * marks.reduce((most, { point }) => Math.max(most, sizeOf(point)), 1);
  for (const [x, y] of positions) {
    const square = /** @type {const} */ ([
      painter.whole(x - reach),
      painter.whole(y - reach),
      painter.whole(2 * reach),
      painter.whole(2 * reach),
    ]);
    context.save();
    context.beginPath();
    context.rect(...square);
    context.clip();
    context.clearRect(...square);
    const near = marks.filter(({ at }) => Math.abs(at[0] - x) < 2 * reach && Math.abs(at[1] - y) < 2 * reach);
    drawMarks(painter, near, radius);
    context.restore();
  }
}
