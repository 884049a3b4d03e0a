/** A format-independent description of a figure. Lengths are in pixels, with y down. */

/**
 * @typedef {Pair[] | {centre: Pair, radius: number}} Path a line that ends where it began is closed
 * @typedef {{colour: number[], opacity: number}} Paint red, green and blue up to 255
 * @typedef {Paint & {kind: "fill", paths: Path[], isEvenOdd: boolean}} Fill
 * @typedef {Paint & {kind: "stroke", paths: Path[], width: number, dash: number[], isRound: boolean}} Stroke
 * @typedef {Paint & {kind: "text", text: string, at: Pair, size: number, width: number, anchor: "start" | "middle" | "end", angle: number, isBold: boolean, isMaths: boolean}} Words `at` is on the baseline, and `width` is in the page's font
 * @typedef {Fill | Stroke | Words} Shape
 * @typedef {{layers: string[], clip: Path[] | null, shapes: Shape[], copies?: Pair[]}} Group with `copies`, it is drawn once at each of those positions
 * @typedef {{width: number, height: number, groups: Group[], caveats: string[]}} Figure its caveats are among its groups too
 */

/** Tick labels are then 7 points high on paper. */
export const PIXELS_PER_CM = 48;

/** @param {number} length */
export const rounded = (length) => Math.round(100 * length) / 100;

/** @param {Pair[]} line */
export const isClosed = (line) => line.length > 2 && String(line[0]) === String(line.at(-1));

/** @type {(figure: Figure, hidden: string[]) => Figure} removes layers without moving the rest */
export const without = (figure, hidden) => ({
  ...figure,
  groups: figure.groups.filter(({ layers }) => !layers.some((layer) => hidden.includes(layer))),
});

/** @type {(figure: Figure) => Figure} */
export function inGrey(figure) {
  const grey = (/** @type {number[]} */ [red, green, blue]) =>
    Array(3).fill(Math.round(0.299 * red + 0.587 * green + 0.114 * blue));
  const groups = figure.groups.map((group) => ({
    ...group,
    shapes: group.shapes.map((shape) => ({ ...shape, colour: grey(shape.colour) })),
  }));
  return { ...figure, groups };
}
