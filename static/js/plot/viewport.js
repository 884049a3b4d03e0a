/** The mapping between a plot's coordinates and its pixels, with y up. */

import { span } from "../scene/view.js";

export class Viewport {
  /**
   * @param {Rectangle} window
   * @param {import("../scene/view.js").Size} size
   */
  constructor(window, size) {
    this.window = window;
    this.width = size.width;
    this.height = size.height;
    /** @type {Pair} units per pixel */
    this.pixel = [span(window.x1) / size.width, span(window.x2) / size.height];
  }

  /**
   * @param {number[]} position
   * @returns {Pair}
   */
  toPixels(position) {
    return [
      (position[0] - this.window.x1[0]) / this.pixel[0],
      (this.window.x2[1] - position[1]) / this.pixel[1],
    ];
  }

  /** @param {Pair[][]} paths */
  pathsToPixels(paths) {
    return paths.map((path) => path.map((position) => this.toPixels(position)));
  }

  /**
   * @param {Pair} pixels
   * @returns {Pair}
   */
  fromPixels([x, y]) {
    return [this.window.x1[0] + x * this.pixel[0], this.window.x2[1] - y * this.pixel[1]];
  }

  /** @param {Pair} pixels */
  shows([x, y], inset = 0) {
    return x >= inset && y >= inset && x <= this.width - inset && y <= this.height - inset;
  }
}
