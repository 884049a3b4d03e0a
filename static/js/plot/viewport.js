/** The mapping between a plot's coordinates and its pixels, with y up. */

/**
 * @import {Pair, Rectangle, View} from "../scene/scene.js"
 * @typedef {{width: number, height: number}} Size
 */

/** The ratio of the columns' spans beyond which equal scales leave the plot a thin strip. */
const LOPSIDED = 4;
const WIDEST_SPAN = 1e18;
/** Relative to the distance from the origin; much narrower and float64 cannot hold a grid. */
const NARROWEST_SPAN = 1e-9;

/** @param {Pair} ends */
export const span = (ends) => ends[1] - ends[0];
/** @param {Pair} ends */
export const middle = (ends) => (ends[0] + ends[1]) / 2;

/**
 * @param {number} centre
 * @param {number} width
 * @returns {Pair}
 */
const around = (centre, width) => [centre - width / 2, centre + width / 2];

/**
 * The view, widened along one axis so that both have the same scale.
 * @param {View} view
 * @param {Size} size
 * @returns {Rectangle}
 */
export function visibleWindow({ x1, x2, stretch }, { width, height }) {
  if (stretch) return { x1, x2 };
  const perPixel = Math.max(span(x1) / width, span(x2) / height);
  return { x1: around(middle(x1), perPixel * width), x2: around(middle(x2), perPixel * height) };
}

/**
 * @param {number[]} values
 * @returns {Pair}
 */
export function extent(values) {
  let [low, high] = [Infinity, -Infinity];
  for (const value of values) {
    if (value < low) low = value;
    if (value > high) high = value;
  }
  return [low, high];
}

/**
 * A rectangle that holds the places, with some room around them.
 * @param {number[][]} places at least one
 * @param {{mayStretch?: boolean}} [options] whether columns of very different scale get a scale each
 * @returns {View}
 */
export function enclosing(places, { mayStretch = false } = {}) {
  const [x1, x2] = [0, 1].map((axis) => extent(places.map((place) => place[axis])));
  const distance = Math.max(Math.abs(middle(x1)), Math.abs(middle(x2)));
  const size = Math.max(span(x1), span(x2)) || Math.max(distance, 4);
  const stretch =
    mayStretch && span(x1) > 0 && span(x2) > 0 && size > LOPSIDED * Math.min(span(x1), span(x2));
  /** @param {Pair} ends */
  const padded = (ends) => {
    const least = stretch
      ? Math.abs(middle(ends)) * NARROWEST_SPAN * 10
      : Math.max(size / 10, distance * NARROWEST_SPAN * 10);
    return around(middle(ends), Math.max(span(ends), least) * 1.2);
  };
  return { x1: padded(x1), x2: padded(x2), ...(stretch && { stretch }) };
}

/**
 * Zooms by `factor` about `anchor`, then moves by `shift`. Returns the view itself at the limits.
 * @param {View} view
 * @param {{factor?: number, anchor?: Pair, shift?: Pair}} change in the view's own units
 * @returns {View}
 */
export function transformed(
  view,
  { factor = 1, anchor = [middle(view.x1), middle(view.x2)], shift = [0, 0] },
) {
  const [x1, x2] = [view.x1, view.x2].map(
    (ends, axis) =>
      /** @type {Pair} */ (ends.map((end) => anchor[axis] + (end - anchor[axis]) / factor + shift[axis])),
  );
  const isTooNarrow = [x1, x2].some(
    (ends) => span(ends) < NARROWEST_SPAN * Math.max(Math.abs(middle(ends)), 1e-9),
  );
  const isTooWide = Math.max(span(x1), span(x2)) > WIDEST_SPAN;
  return (factor > 1 && isTooNarrow) || (factor < 1 && isTooWide) ? view : { ...view, x1, x2 };
}

export class Viewport {
  /**
   * @param {Rectangle} window
   * @param {Size} size
   */
  constructor(window, size) {
    this.window = window;
    this.width = size.width;
    this.height = size.height;
    /** @type {Pair} units per pixel */
    this.pixel = [span(window.x1) / size.width, span(window.x2) / size.height];
  }

  /**
   * @param {number[]} place
   * @returns {Pair}
   */
  toPixels(place) {
    return [(place[0] - this.window.x1[0]) / this.pixel[0], (this.window.x2[1] - place[1]) / this.pixel[1]];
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
