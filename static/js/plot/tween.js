/** A short animation from 0 to 1. It is skipped if the user prefers reduced motion. */

import { prefersReducedMotion } from "../dom.js";

export class Tween {
  #startedAt = -Infinity;
  #duration;
  #redraw;

  /**
   * @param {number} duration in milliseconds
   * @param {() => void} redraw
   */
  constructor(duration, redraw) {
    this.#duration = duration;
    this.#redraw = redraw;
  }

  start() {
    if (!prefersReducedMotion()) this.#startedAt = performance.now();
    this.#redraw();
  }

  finish() {
    this.#startedAt = -Infinity;
  }

  /** The eased progress. While the animation runs, this also requests a redraw. */
  advance() {
    const time = (performance.now() - this.#startedAt) / this.#duration;
    if (time >= 1) return 1;
    this.#redraw();
    return time < 0.5 ? 4 * time ** 3 : 1 - (2 - 2 * time) ** 3 / 2;
  }
}
