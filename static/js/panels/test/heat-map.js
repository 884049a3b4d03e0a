/** A search's table of errors, and what it found in words. */

import { byId, element, setText, show } from "../../dom.js";
import { hasClasses } from "../../scene/tasks.js";
import { formatCount, formatNumber } from "../../text/numbers.js";
import { measureOf } from "./method.js";
import { SEARCHED } from "./search-axes.js";

/**
 * @import {Cell, Search} from "./search.js"
 * @import {Searched} from "./search-axes.js"
 */

/** @type {Record<string, string | undefined>} by a cell's status */
const GAPS = {
  no_margin: "ν leaves no margin",
  nu_too_large: "ν is too large for the smaller class",
  not_separable: "there is no hard margin",
  not_a_kernel: "the formula is no kernel",
};
/** Rises from the best error, at which a cell turns a shade paler. */
const SHADES = [0.15, 0.06, 0.02];

/** @type {(names: Searched[], cell: Cell) => string} */
const titleOf = (names, cell) =>
  names.map((name) => `${SEARCHED[name].symbol} = ${formatNumber(cell[name])}`).join(", ");

/** @type {(search: Search, cell: Cell | null, scene: Scene) => boolean} */
export const isApplied = ({ names }, cell, scene) =>
  names.every((name) => scene.model[name] === cell?.[name]) &&
  !(hasClasses(scene) && scene.model.mode === "hard" && ["C", "nu"].includes(names[0]));

/** @type {(search: Search, scene: Scene) => string} */
export function outcomeOf({ names, cells, scores, best, folds }, scene) {
  const causes = scores.flatMap(({ error, status }) =>
    error === null ? (GAPS[status] ?? "a fit could not be proved in time") : [],
  );
  const gaps = causes.length ? ` A dash means that ${[...new Set(causes)].join(", or that ")}.` : "";
  if (!best) return gaps;
  const isAtEdge = [cells[0], cells[cells.length - 1]].some((corner) =>
    names.some((name) => corner[name] === best[name] && !(name === "degree" && best[name] === 1)),
  );
  const edge = isAtEdge ? " It lies at the edge of the grid, so try beyond it too." : "";
  const { spread } = scores[cells.findIndex((cell) => names.every((name) => cell[name] === best[name]))];
  const limit = best.error + spread / Math.sqrt(folds - 1);
  const close = scores.filter(({ error }) => error !== null && error <= limit).length - 1;
  const rivals = close
    ? `, and ${formatCount(close)} more ${close > 1 ? "are" : "is"} within one standard error`
    : "";
  return `Lowest: ${measureOf(scene).format(best.error)} at ${titleOf(names, best)}${rivals}. Being the best of many, it flatters a little.${edge}${gaps} Choose a cell to apply it.`;
}

/** @type {(search: Search, onChoose: (cell: Cell) => void) => void} */
export function drawTable({ names, cells }, onChoose) {
  show(byId("grid-frame"), cells.length);
  if (!cells.length) return byId("grid-cells").replaceChildren();
  const [across, down] = names;
  const columns = [...new Set(cells.map((cell) => cell[across]))];
  const corner = names
    .map((name) => SEARCHED[name].symbol)
    .reverse()
    .join(" \\ ");
  const head = [corner, ...columns.map((value) => formatNumber(value))].map((text) =>
    element("th", { scope: "col" }, text),
  );
  const rows = [element("tr", {}, ...head)];
  for (const cell of cells) {
    if (cell[across] === columns[0])
      rows.push(
        element("tr", {}, element("th", { scope: "row" }, down ? formatNumber(cell[down]) : "error")),
      );
    const button = element("button", { type: "button" }, element("span"), element("small"));
    button.addEventListener("click", () => onChoose(cell));
    rows.at(-1)?.append(element("td", {}, button));
  }
  byId("grid-cells").replaceChildren(...rows);
}

/** @type {(search: Search, scene: Scene) => void} */
export function paintTable(search, scene) {
  const [{ names, cells, scores, best }, { format, unit, spread: formatSpread }] = [search, measureOf(scene)];
  for (const [index, button] of byId("grid-cells").querySelectorAll("button").entries()) {
    const [cell, { error = null, spread = 0, status = "" } = {}] = [cells[index], scores[index]];
    const texts = error === null ? [status && "–", ""] : [format(error), `±${formatSpread(spread)}`];
    for (const [at, text] of texts.entries()) setText(button.children[at], text);
    button.ariaLabel = `${texts.join(" ").trim() || "Not measured"}: ${titleOf(names, cell)}`;
    button.ariaCurrent = String(isApplied(search, cell, scene));
    // The eye should go to the good cells, so the lowest errors have the strongest shade.
    const excess = error !== null && best ? (error - best.error) / unit(best.error) : 1;
    button.dataset.shade = String(
      error === best?.error ? 4 : SHADES.filter((limit) => excess < limit).length,
    );
  }
}
