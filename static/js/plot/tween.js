/** A short animation from 0 to 1, which people who prefer no motion skip. */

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

  /** The eased progress. Reading it while under way asks for the next frame. */
  advance() {
    const time = (performance.now() - this.#startedAt) / this.#duration;
    if (time >= 1) return 1;
    this.#redraw();
    return time < 0.5 ? 4 * time ** 3 : 1 - (2 - 2 * time) ** 3 / 2;
  }
}
