/** The grid, the ticks and the names of the axes. */

import { roundStep, tickLabel, ticks } from "./ticks.js";

const TICK_SPACING = 58;

/**
 * @param {Viewport} viewport
 * @param {number} scale
 */
export const tickSteps = (viewport, scale) =>
  viewport.pixel.map((pixel) => roundStep(pixel * TICK_SPACING * scale));

/**
 * The grid that points snap to: it divides the ticks' step, and is round itself.
 * @param {Viewport} viewport
 * @param {number} scale
 */
export const snapSteps = (viewport, scale) =>
  tickSteps(viewport, scale).map((step) => step / (step.toExponential(0).startsWith("5") ? 5 : 4));

/** @type {(pen: Pen, viewport: Viewport, isSnapping: boolean) => void} */
export function drawGrid(pen, viewport, isSnapping) {
  const { context, look } = pen;
  const { window, width, height } = viewport;
  /** @type {(across: number[], up: number[], colour: string) => void} */
  const rule = (across, up, colour) => {
    // Rectangles on whole pixels are sharp, and far quicker than strokes.
    const thickness = pen.whole(1);
    context.fillStyle = colour;
    for (const x1 of across)
      context.fillRect(pen.whole(viewport.toPixels([x1, 0])[0] - 0.5), 0, thickness, pen.whole(height));
    for (const x2 of up)
      context.fillRect(0, pen.whole(viewport.toPixels([0, x2])[1] - 0.5), pen.whole(width), thickness);
  };
  const grids = [tickSteps(viewport, look.scale), ...(isSnapping ? [snapSteps(viewport, look.scale)] : [])];
  for (const steps of grids) rule(ticks(window.x1, steps[0]), ticks(window.x2, steps[1]), look.colours.grid);
  const zero = (/** @type {Pair} */ [low, high]) => (low < 0 && high > 0 ? [0] : []);
  rule(zero(window.x1), zero(window.x2), look.colours.axis);
}

/**
 * Drawn in the gutters, left of and below the frame.
 * @param {Pen} pen
 * @param {Viewport} viewport
 * @param {number} gutter the room on the left
 */
export function drawTicks(pen, viewport, gutter) {
  const { scale, font } = pen.look;
  const steps = tickSteps(viewport, scale);
  pen.context.font = font;
  const widthOf = (/** @type {string} */ label) => pen.context.measureText(label).width;

  let taken = -gutter;
  for (const value of ticks(viewport.window.x1, steps[0])) {
    const [label, [x]] = [tickLabel(value, steps[0]), viewport.toPixels([value, 0])];
    const half = widthOf(label) / 2;
    if (x - half < taken || x + half > viewport.width) continue;
    pen.text(label, [x, viewport.height + 13 * scale]);
    taken = x + half + 8;
  }

  const values = ticks(viewport.window.x2, steps[1]);
  const fits = values.every((value) => widthOf(tickLabel(value, steps[1])) <= gutter - 5 * scale);
  taken = Infinity;
  for (const value of values) {
    const [label, [, y]] = [tickLabel(value, steps[1]), viewport.toPixels([0, value])];
    const half = fits ? 6 * scale : widthOf(label) / 2;
    if (y + half > taken || y < half) continue;
    taken = y - half - 8;
    if (fits) {
      pen.text(label, [-5 * scale, y], { align: "right" });
      continue;
    }
    // Long numbers stand on end, so that the frame never changes size.
    pen.context.save();
    pen.context.translate(-11 * scale, y);
    pen.context.rotate(-Math.PI / 2);
    pen.text(label, [0, 0]);
    pen.context.restore();
  }
}

/**
 * @param {Pen} pen
 * @param {Viewport} viewport
 * @param {string[]} symbols
 * @param {Names} [names]
 */
export function drawAxisNames(pen, { width, height }, symbols, names = {}) {
  const { scale, mathFont, font, colours } = pen.look;
  const room = Math.floor(width / (9 * scale));
  /** @type {(symbol: string, name: string | undefined, at: Pair, align: CanvasTextAlign) => void} */
  const write = (symbol, name, at, align) => {
    if (name === undefined) return pen.text(symbol, at, { font: mathFont, colour: colours.ink, align });
    const letters = [...name];
    const text = letters.length > room ? `${letters.slice(0, room).join("")}…` : name;
    pen.text(text, at, { font: `600 ${font}`, colour: colours.ink, align, isOverArt: true });
  };
  write(symbols[0], names.x1, [width - 10 * scale, height - 15 * scale], "right");
  write(symbols[1], names.x2, [10 * scale, 16 * scale], "left");
}
