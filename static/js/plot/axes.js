/** The grid, the ticks and the names of the axes. */

import { roundStep, tickLabel, ticks } from "./ticks.js";

const TICK_SPACING = 58;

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
  const { scale, font } = painter.style;
  const steps = tickSteps(viewport, scale);
  painter.context.font = font;

  let taken = 14 * scale;
  for (const value of ticks(viewport.window.x1, steps[0])) {
    const [label, [x]] = [tickLabel(value, steps[0]), viewport.toPixels([value, 0])];
    const end = x + 4 * scale + painter.context.measureText(label).width;
    if (x < taken || end > viewport.width) continue;
    painter.text(label, [x + 4 * scale, viewport.height - 9 * scale], { align: "left" });
    taken = end + 4;
  }
  for (const value of ticks(viewport.window.x2, steps[1])) {
    const [, y] = viewport.toPixels([0, value]);
    if (y > 44 * scale && y < viewport.height - 16 * scale)
      painter.text(tickLabel(value, steps[1]), [5 * scale, y - 8 * scale], { align: "left" });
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
    painter.text(tickLabel(value, step), [x, y + 27 * scale]);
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
  const room = Math.floor(width / (9 * scale));
  /** @type {(symbol: string, name: string | undefined, at: Pair, align: CanvasTextAlign) => void} */
  const write = (symbol, name, at, align) => {
    if (name === undefined) return painter.text(symbol, at, { font: mathFont, colour: colours.ink, align });
    const letters = [...name];
    const text = letters.length > room ? `${letters.slice(0, room).join("")}…` : name;
    painter.text(text, at, { font: `600 ${font}`, colour: colours.ink, align, hasBackground: true });
  };
  if (symbols.length === 1)
    return write(symbols[0], names.x1, [width - 10 * scale, height / 2 + 50 * scale], "right");
  write(symbols[0], names.x1, [width - 10 * scale, height - 30 * scale], "right");
  write(symbols[1], names.x2, [10 * scale, 16 * scale], "left");
}
