/** The grid, the ticks and the names of the axes. */

import { linesOf } from "../text/wrap.js";
import { roundStep, tickLabel, ticks } from "./ticks.js";

const TICK_SPACING = 58;
const MAX_NAME_LINES = 3;

/**
 * @param {Viewport} viewport
 * @param {number} scale
 */
const tickSteps = (viewport, scale) => viewport.pixel.map((pixel) => roundStep(pixel * TICK_SPACING * scale));

/**
 * The snapping grid's spacing: a round fraction of the tick spacing.
 * @param {Viewport} viewport
 * @param {number} scale
 */
export const snapSteps = (viewport, scale) =>
  tickSteps(viewport, scale).map((step) => step / (step.toExponential(0).startsWith("5") ? 5 : 4));

/** @type {(painter: Painter, viewport: Viewport, isSnapping: boolean) => void} */
export function drawGrid(painter, viewport, isSnapping) {
  const { context, style } = painter;
  const { window, width, height } = viewport;
  /** @type {(across: number[], up: number[], colour: string) => void} */
  const rule = (across, up, colour) => {
    // Rectangles on whole pixels are sharp, and far quicker than strokes.
    const thickness = painter.whole(1);
    context.fillStyle = colour;
    for (const x1 of across)
      context.fillRect(
        painter.whole(viewport.toPixels([x1, 0])[0] - 0.5),
        0,
        thickness,
        painter.whole(height),
      );
    for (const x2 of up)
      context.fillRect(
        0,
        painter.whole(viewport.toPixels([0, x2])[1] - 0.5),
        painter.whole(width),
        thickness,
      );
  };
  const grids = [tickSteps(viewport, style.scale), ...(isSnapping ? [snapSteps(viewport, style.scale)] : [])];
  for (const steps of grids) rule(ticks(window.x1, steps[0]), ticks(window.x2, steps[1]), style.colours.grid);
  const zero = (/** @type {Pair} */ [low, high]) => (low < 0 && high > 0 ? [0] : []);
  rule(zero(window.x1), zero(window.x2), style.colours.axis);
}

/**
 * Draws tick labels inside the plot, beside their grid lines and clear of the axis names.
 * @type {(painter: Painter, viewport: Viewport) => void}
 */
export function drawTicks(painter, viewport) {
  const { scale } = painter.style;
  const steps = tickSteps(viewport, scale);
  for (const value of ticks(viewport.window.x1, steps[0])) {
    const [x] = viewport.toPixels([value, 0]);
    if (x >= 14 * scale)
      painter.textIfFree(tickLabel(value, steps[0]), [x + 4 * scale, viewport.height - 9 * scale], {
        align: "left",
      });
  }
  for (const value of ticks(viewport.window.x2, steps[1])) {
    const [, y] = viewport.toPixels([0, value]);
    if (y > 44 * scale && y < viewport.height - 16 * scale)
      painter.textIfFree(tickLabel(value, steps[1]), [5 * scale, y - 8 * scale], { align: "left" });
  }
}

/** @type {(painter: Painter, viewport: Viewport) => void} */
export function drawNumberLine(painter, viewport) {
  const { scale, colours } = painter.style;
  const [[step], y] = [tickSteps(viewport, scale), viewport.height / 2];
  painter.stroke(
    [
      [
        [0, y],
        [viewport.width, y],
      ],
    ],
    { colour: colours.muted },
  );
  for (const value of ticks(viewport.window.x1, step)) {
    const [x] = viewport.toPixels([value, 0]);
    painter.stroke(
      [
        [
          [x, y],
          [x, y + 16 * scale],
        ],
      ],
      { colour: colours.muted },
    );
    painter.textIfFree(tickLabel(value, step), [x, y + 27 * scale]);
  }
}

/**
 * @param {Painter} painter
 * @param {Viewport} viewport
 * @param {string[]} symbols
 * @param {Names} [names]
 */
export function drawAxisNames(painter, { width, height }, symbols, names = {}) {
  const { scale, mathFont, font, colours } = painter.style;
  const fits = (/** @type {string} */ line) => painter.widthOf(line, `600 ${font}`) <= width - 20 * scale;
  /** @type {(symbol: string, name: string | undefined, at: Pair, align: CanvasTextAlign) => void} */
  const write = (symbol, name, [x, y], align) => {
    if (name === undefined)
      return painter.text(symbol, [x, y], { font: mathFont, colour: colours.ink, align });
    const lines = linesOf(name, fits);
    // The end of a name holds its unit, so a very long one loses its middle.
    if (lines.length > MAX_NAME_LINES) lines.splice(1, lines.length - 2, "…");
    const first = align === "right" ? 1 - lines.length : 0;
    for (const [index, line] of lines.entries())
      painter.text(line, [x, y + 21.5 * scale * (first + index)], {
        font: `600 ${font}`,
        colour: colours.ink,
        align,
        hasBackground: true,
      });
  };
  if (symbols.length === 1)
    return write(symbols[0], names.x1, [width - 10 * scale, height / 2 + 50 * scale], "right");
  write(symbols[0], names.x1, [width - 10 * scale, height - 30 * scale], "right");
  write(symbols[1], names.x2, [10 * scale, 16 * scale], "left");
}
