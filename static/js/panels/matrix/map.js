/** The matrix as a heat map, with its numbers if it is small. */

import { byId, element, find } from "../../dom.js";
import { positionIn } from "../../plot/gestures.js";
import { ARROWS } from "../../plot/keyboard.js";
import { classStyleOf } from "../../scene/classes.js";
import { formatNumber } from "../../text/numbers.js";

/** @typedef {Record<"point" | "choose", (rows: number[]) => void>} Listeners `rows` is a row and a column, or empty */

const MAX_WITH_NUMBERS = 12;
/** The same as --alike and --unlike in the CSS. They are translucent, so they suit both themes. */
const COLOURS = { alike: [132, 88, 228], unlike: [16, 160, 130] };

/** @type {(canvas: HTMLCanvasElement, grid: (number | null)[][], largest: number, opacity: number) => void} one pixel for each value */
export function paintValues(canvas, grid, largest, opacity) {
  const image = new ImageData(grid[0].length, grid.length);
  for (const [index, value] of grid.flat().entries()) {
    const share = Math.min(Math.abs(value ?? 0) / (largest || 1), 1);
    image.data.set([...COLOURS[(value ?? 0) < 0 ? "unlike" : "alike"], 255 * opacity * share], 4 * index);
  }
  Object.assign(canvas, { width: image.width, height: image.height })
    .getContext("2d")
    ?.putImageData(image, 0, 0);
}

/** @param {number[][]} matrix */
export const largestIn = (matrix) => Math.max(...matrix.map((row) => Math.max(...row.map(Math.abs))));

export class MatrixMap {
  #root = byId("matrix-map");
  #cells = byId("matrix-cells");
  #size = 1;
  /** @type {number[]} */
  #marked = [];

  /** @param {Listeners} listeners */
  constructor({ point, choose }) {
    const cells = this.#cells;
    const kept = (/** @type {number} */ row) => Math.min(Math.max(Math.floor(row), 0), this.#size - 1);
    /** @param {MouseEvent} event */
    const rowsAt = (event) =>
      positionIn(cells, event)
        .map((at) => kept((at / cells.clientWidth) * this.#size))
        .reverse();
    cells.addEventListener("pointermove", (event) => point(rowsAt(event)));
    cells.addEventListener("pointerleave", () => point([]));
    cells.addEventListener("click", (event) => choose(rowsAt(event)));
    cells.addEventListener("keydown", (event) => {
      const [arrow, [row = 0, column = 0]] = [ARROWS[event.key], this.#marked];
      if (!arrow) return;
      event.preventDefault();
      point([]);
      choose(this.#marked.length ? [kept(row + arrow[1]), kept(column + arrow[0])] : [0, 0]);
    });
  }

  /** @param {import("../matrix.js").Shown} shown */
  draw({ reply: { matrix, indices }, points }) {
    const [largest, isSmall] = [largestIn(matrix), points.length <= MAX_WITH_NUMBERS];
    this.#size = points.length;
    this.#root.style.setProperty("--size", String(points.length));
    paintValues(find("canvas", HTMLCanvasElement, this.#root), matrix, largest, isSmall ? 0.6 : 1);
    for (const edge of this.#root.querySelectorAll(".edge"))
      edge.replaceChildren(
        ...points.map(({ classIndex }, row) =>
          element(
            "span",
            { "data-class": classStyleOf(classIndex).letter },
            isSmall ? String(indices[row] + 1) : "",
          ),
        ),
      );
    // Large or tiny entries share one power of ten, so that each fits its cell.
    const power = largest >= 1000 || (largest > 0 && largest < 0.1) ? Math.floor(Math.log10(largest)) : 0;
    const decimals = largest / 10 ** power < (points.length > 8 ? 1 : 10) ? 2 : 1;
    const text = (/** @type {number} */ value) =>
      formatNumber(Number((value / 10 ** power).toFixed(decimals)), points.length > 8 ? 2 : 3);
    const letters = Math.max(4, ...(isSmall ? matrix : []).flat().map((value) => text(value).length));
    this.#root.style.setProperty("--letters", String(letters));
    byId("matrix-numbers").replaceChildren(
      ...(isSmall ? matrix : []).map((row) =>
        element("tr", {}, ...row.map((value) => element("td", {}, text(value)))),
      ),
    );
    byId("matrix-unit").textContent =
      isSmall && power ? `The numbers are in units of ${formatNumber(10 ** power)}.` : "";
  }

  /** @param {number[]} rows */
  mark(rows) {
    this.#marked = rows;
    this.#root.classList.toggle("is-marked", rows.length > 0);
    for (const [index, name] of ["--row", "--column"].entries())
      this.#root.style.setProperty(name, String(rows[index] ?? 0));
  }
}
