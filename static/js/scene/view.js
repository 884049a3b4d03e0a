/** Ranges and rectangles: fitting a view to points and to a plot, and zooming it. */

/** @typedef {{width: number, height: number}} Size */

/** The ratio of the columns' spans beyond which equal scales leave the plot a thin strip. */
const MAX_ASPECT_RATIO = 4;
const MAX_SPAN = 1e18;
/** Relative to the distance from the origin; much narrower and float64 cannot hold a grid. */
const MIN_SPAN = 1e-9;

/** @param {Pair} ends */
export const span = (ends) => ends[1] - ends[0];
/** @param {Pair} ends */
export const middle = (ends) => (ends[0] + ends[1]) / 2;

/** @type {(centre: number, width: number) => Pair} */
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

/** @type {(values: number[]) => Pair} */
export function extent(values) {
  let [low, high] = [Infinity, -Infinity];
  for (const value of values) {
    if (value < low) low = value;
    if (value > high) high = value;
  }
  return [low, high];
}

/**
 * A rectangle that holds the positions, with some room around them.
 * @param {number[][]} positions at least one
 * @param {{mayStretch?: boolean, mustStretch?: boolean}} [options] whether columns of very different scale get a scale each, or any do
 * @returns {View}
 */
export function enclosing(positions, { mayStretch = false, mustStretch = false } = {}) {
  const [x1, x2] = [0, 1].map((axis) => extent(positions.map((position) => position[axis])));
  const distance = Math.max(Math.abs(middle(x1)), Math.abs(middle(x2)));
  const size = Math.max(span(x1), span(x2)) || Math.max(distance, 4);
  const isThin = size > MAX_ASPECT_RATIO * Math.min(span(x1), span(x2));
  const stretch = (mustStretch || (mayStretch && isThin)) && span(x1) > 0 && span(x2) > 0;
  /** @param {Pair} ends */
  const padded = (ends) => {
    const least = stretch
      ? Math.abs(middle(ends)) * MIN_SPAN * 10
      : Math.max(size / 10, distance * MIN_SPAN * 10);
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
  const isTooNarrow = [x1, x2].some((ends) => span(ends) < MIN_SPAN * Math.max(Math.abs(middle(ends)), 1e-9));
  const isTooWide = Math.max(span(x1), span(x2)) > MAX_SPAN;
  return (factor > 1 && isTooNarrow) || (factor < 1 && isTooWide) ? view : { ...view, x1, x2 };
}
