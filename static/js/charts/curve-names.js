/** Finds room on a chart for each curve's name: beside its own curve, and clear of the others. */

/**
 * @typedef {{left: number, top: number, width: number, height: number}} Box
 * @typedef {{name: string, path: Pair[]}} Named in the chart's own units
 */

const LETTER_WIDTH = 6.6;
const HEIGHT = 14;
const SPACING = 5;
/** More room than this is no better. */
const AMPLE = 26;

/** @type {(path: Pair[]) => Pair[]} with no two neighbours further apart than `SPACING` */
const densely = (path) =>
  path.flatMap(([x, y], index) => {
    const [nextX, nextY] = path[index + 1] ?? [x, y];
    const count = Math.min(Math.ceil(Math.hypot(nextX - x, nextY - y) / SPACING), 200) || 1;
    return Array.from(
      { length: count },
      (_, step) => /** @type {Pair} */ ([x + ((nextX - x) * step) / count, y + ((nextY - y) * step) / count]),
    );
  });

/** @type {(box: Box, positions: Pair[]) => number} */
const clearance = ({ left, top, width, height }, positions) =>
  positions.reduce(
    (least, [x, y]) =>
      Math.min(
        least,
        Math.hypot(Math.max(left - x, x - left - width, 0), Math.max(top - y, y - top - height, 0)),
      ),
    AMPLE,
  );

/** @param {number} gap from a name to its own curve, which it should neither touch nor leave */
const fit = (gap) => 10 * Math.min(gap, 2) - 2 * Math.max(gap - 6, 0);

/** @type {(one: Box, other: Box) => boolean} */
const overlap = (one, other) =>
  Math.abs(2 * (one.left - other.left) + one.width - other.width) < one.width + other.width + 8 &&
  Math.abs(one.top - other.top) < HEIGHT + 2;

/** @type {(curves: Named[], frame: Box, taken: Box[], near?: number) => (Box & {name: string})[]} `near` is an x to keep close to */
export function placeNames(curves, frame, taken, near) {
  const paths = curves.map(({ path }) => densely(path));
  /** @type {(Box & {name: string})[]} */
  const placed = [];
  for (const [index, { name }] of curves.entries()) {
    const [own, others] = [paths[index], paths.filter((_, at) => at !== index).flat()];
    const width = LETTER_WIDTH * name.length;
    const boxes = own
      .filter((_, at) => at % 3 === 0)
      .flatMap(([x, y]) =>
        [x - width - 3, x + 3].flatMap((left) =>
          [y - 2 * HEIGHT, y - HEIGHT - 4, y + 4].map((top) => ({ name, left, top, width, height: HEIGHT })),
        ),
      );
    const free = boxes.filter(
      (box) =>
        box.left >= frame.left &&
        box.left + width <= frame.left + frame.width &&
        box.top >= frame.top &&
        box.top + HEIGHT <= frame.top + frame.height &&
        ![...taken, ...placed].some((other) => overlap(box, other)),
    );
    const [wanted, pull] = near === undefined ? [frame.left + 0.65 * frame.width, 0.005] : [near, 0.12];
    const offCentre = (/** @type {Box} */ box) => pull * Math.abs(box.left + width / 2 - wanted);
    const scores = free.map((box) => clearance(box, others) + fit(clearance(box, own)) - offCentre(box));
    if (free.length) placed.push(free[scores.indexOf(Math.max(...scores))]);
  }
  return placed;
}
