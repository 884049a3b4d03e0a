/** Carries the points from where they were drawn to their places in a new view. */

import { between } from "./geometry.js";
import { Tween } from "./tween.js";

const GLIDE_MS = 650;

export class Glide {
  /** @type {Map<Row, Pair>} in pixels */
  #from = new Map();
  #tween;
  #askedAt = -Infinity;

  /** @param {() => void} redraw */
  constructor(redraw) {
    this.#tween = new Tween(GLIDE_MS, redraw);
  }

  /** @param {Mark[]} marks as last drawn */
  start(marks) {
    const drawn = marks.filter(({ at }) => Number.isFinite(at[0] + at[1]));
    this.#from = new Map(drawn.map(({ point, at }) => [point.at, at]));
    this.#askedAt = performance.now();
    this.#tween.start();
  }

  /** Whether one was started or skipped within a glide's length. */
  get isRecent() {
    return performance.now() - this.#askedAt < GLIDE_MS;
  }

  skip() {
    this.#askedAt = performance.now();
    this.finish();
  }

  finish() {
    this.#tween.finish();
  }

  /**
   * @param {(at: Row) => Pair} arrived where a point ends up
   * @param {boolean} isHeld whether that is not known yet, so that the points wait where they were
   */
  advance(arrived, isHeld) {
    const progress = isHeld ? 0 : this.#tween.advance();
    /** @param {Row} at */
    const toPixels = (at) => {
      const from = this.#from.get(at);
      if (!from) return arrived(at);
      return isHeld ? from : between(from, arrived(at), progress);
    };
    return { progress, toPixels: progress < 1 ? toPixels : arrived };
  }
}
