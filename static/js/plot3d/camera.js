/** An orthographic camera on a box of data, which it shows on a square floor, as tall as suits the view. */

import { dot } from "../plot/geometry.js";
import { middle, span } from "../scene/view.js";

/**
 * @typedef {{yaw: number, pitch: number, zoom: number}} Orientation angles in radians
 * @typedef {Pair[]} Box the ends of each of three axes
 */

/** The pitch at which the box fills the view. */
export const USUAL_PITCH = 0.42;
/** The least and the greatest height of the box, for a side of 1. */
const HEIGHTS = [0.6, 1.5];

export class Camera {
  /**
   * @param {Box} box
   * @param {Orientation} orientation
   * @param {{width: number, height: number}} size
   * @param {number} margin room for labels, in pixels
   */
  constructor(box, { yaw, pitch, zoom }, size, margin) {
    const [cos, sin] = [Math.cos(yaw), Math.sin(yaw)];
    // Scale for the widest yaw, so that the size stays constant during rotation.
    const [across, up] = [(size.width / 2 - margin) / Math.SQRT2, size.height / 2 - margin].map((room) =>
      Math.max(room, 1),
    );
    const filling = (up / across - Math.SQRT2 * Math.sin(USUAL_PITCH)) / Math.cos(USUAL_PITCH);
    const height = Math.min(Math.max(filling, HEIGHTS[0]), HEIGHTS[1]);
    this.box = box;
    this.size = size;
    this.centre = box.map(middle);
    /** From the data's units to the cube's. */
    this.stretch = box.map((ends, axis) => (axis === 2 ? 2 * height : 2) / span(ends));
    /** The direction of the viewer, in the cube. */
    this.toViewer = [sin * Math.cos(pitch), -cos * Math.cos(pitch), Math.sin(pitch)];
    const tallest = Math.SQRT2 * Math.abs(Math.sin(pitch)) + height * Math.cos(pitch);
    const pixels = zoom * Math.min(across, up / tallest);
    const onScreen = (/** @type {number[]} */ direction) =>
      direction.map((part, axis) => part * this.stretch[axis] * pixels);
    this.right = onScreen([cos, sin, 0]);
    this.up = onScreen([-sin * Math.sin(pitch), cos * Math.sin(pitch), Math.cos(pitch)]);
  }

  /**
   * @param {number[]} position
   * @returns {Pair}
   */
  toPixels(position) {
    const { centre, right, up, size } = this;
    const [a, b, c] = [position[0] - centre[0], position[1] - centre[1], position[2] - centre[2]];
    return [
      size.width / 2 + a * right[0] + b * right[1],
      size.height / 2 - a * up[0] - b * up[1] - c * up[2],
    ];
  }

  /**
   * Larger is nearer.
   * @param {number[]} position
   */
  nearness(position) {
    const { toViewer, stretch } = this;
    return (
      position[0] * stretch[0] * toViewer[0] +
      position[1] * stretch[1] * toViewer[1] +
      position[2] * stretch[2] * toViewer[2]
    );
  }

  /**
   * The normal of the planes w·x = constant, in the cube.
   * @param {number[]} w
   */
  normalOf(w) {
    return w.map((part, axis) => part / this.stretch[axis]);
  }

  /** @param {number[]} w */
  facesPositiveSide(w) {
    return dot(this.normalOf(w), this.toViewer) > 0;
  }
}
