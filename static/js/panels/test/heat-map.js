/** Cross-validated error over C and γ. It fills in cell by cell, and a click applies a cell. */

import { Failure, post } from "../../api/client.js";
import { sceneFields, spaceKey } from "../../api/fields.js";
import { Latest } from "../../api/latest.js";
import { buttonById, byId, element, setText, show } from "../../dom.js";
import { changeModel } from "../../scene/edits.js";
import { hasBothClasses, usesGamma } from "../../scene/scene.js";
import { formatNumber, formatPercent } from "../../text/numbers.js";
import { FOLDS, gammasFor } from "./method.js";

/**
 * @typedef {{C: number, gamma: number}} Cell
 * @typedef {object} Search
 * @property {Cell[]} cells a row of them for each γ
 * @property {(number | null)[]} errors of the cells so far
 * @property {(Cell & {error: number}) | null} best
 * @property {boolean} isRunning
 * @property {string} note
 */

const COSTS = [0.01, 0.1, 1, 10, 100, 1000];
const GAMMAS = [0.01, 0.03, 0.1, 0.3, 1, 3, 10, 30];

/** @param {Search} search */
function outcomeOf({ cells, errors, best }) {
  const gaps = errors.includes(null) ? " A dash means that a fit could not be proved in time." : "";
  if (!best) return gaps;
  const isAtEdge = [cells[0], cells[cells.length - 1]].some(
    ({ C, gamma }) => C === best.C || gamma === best.gamma,
  );
  const edge = isAtEdge ? " It lies at the edge of the grid, so try beyond it too." : "";
  return `Lowest: ${formatPercent(best.error)} at C = ${formatNumber(best.C)}, γ = ${formatNumber(best.gamma)}. Being the best of many, it flatters a little.${edge}${gaps}`;
}

/** @type {(store: Store, cells: Cell[]) => void} */
function drawTable(store, cells) {
  const head = ["γ \\ C", ...COSTS.map((C) => formatNumber(C))].map((text) =>
    element("th", { scope: "col" }, text),
  );
  const rows = [element("tr", {}, ...head)];
  for (const cell of cells) {
    if (cell.C === COSTS[0])
      rows.push(element("tr", {}, element("th", { scope: "row" }, formatNumber(cell.gamma))));
    const button = element("button", { type: "button" });
    button.addEventListener("click", () => changeModel(store, { mode: "soft", ...cell }));
    rows.at(-1)?.append(element("td", {}, button));
  }
  byId("grid-cells").replaceChildren(...rows);
  show(byId("grid-frame"), cells.length);
}

/** @type {(search: Search, model: Scene["model"]) => void} */
function paint({ cells, errors, best, isRunning, note }, model) {
  setText(byId("grid-start"), isRunning ? "Cancel" : "Search");
  setText(byId("grid-note"), note);
  Object.assign(byId("grid-progress"), { hidden: !isRunning, max: cells.length, value: errors.length });
  for (const [index, button] of byId("grid-cells").querySelectorAll("button").entries()) {
    const [{ C, gamma }, error] = [cells[index], errors[index]];
    const text = typeof error === "number" ? formatPercent(error) : error === null ? "–" : "";
    setText(button, text);
    button.ariaLabel = `${text || "Not measured"}: C = ${formatNumber(C)}, γ = ${formatNumber(gamma)}`;
    button.ariaCurrent = String(model.mode === "soft" && model.C === C && model.gamma === gamma);
    // The eye should go to the good cells, so the lowest errors are the darkest.
    const excess = typeof error === "number" && best ? error - best.error : 1;
    button.dataset.shade = String(
      excess === 0 ? 4 : [0.15, 0.06, 0.02].filter((limit) => excess < limit).length,
    );
  }
}

/** @param {Store} store */
export function mountHeatMap(store) {
  /** @type {Search} */
  const blank = { cells: [], errors: [], best: null, isRunning: false, note: "" };
  const [search, latest] = [store.slice("grid", blank), new Latest()];
  /** @param {Partial<Search>} change */
  const stop = (change) => {
    latest.drop();
    search.set({ isRunning: false, ...change });
  };
  const start = async () => {
    const { scene } = store.state;
    if (!hasBothClasses(scene.points)) return stop({ note: "Add points of both classes first." });
    const cells = gammasFor(scene, GAMMAS).flatMap((gamma) => COSTS.map((C) => ({ C, gamma })));
    search.set({ ...blank, cells, isRunning: true, note: "Searching…" });
    for (const { C, gamma } of cells) {
      const { errors, best } = search.value;
      const body = { ...sceneFields(scene), costs: [C], gammas: [gamma], folds: FOLDS, best };
      const reply = await latest.only((signal) => post("grid-search", body, signal));
      if (reply instanceof Failure) return stop({ note: reply.message });
      search.set({ errors: [...errors, reply.errors[0][0]], best: reply.best });
    }
    stop({ note: outcomeOf(search.value) });
  };
  buttonById("grid-start").addEventListener("click", () =>
    search.value.isRunning ? stop({ note: "Cancelled. The cells so far still hold." }) : start(),
  );
  buttonById("grid-kernel").addEventListener("click", () =>
    changeModel(store, { space: "kernel", kernel: "rbf" }),
  );

  store.watch(
    () => [search.value.cells],
    () => drawTable(store, search.value.cells),
  );
  store.watch(
    (state) => [search.value, state.scene.model],
    (state) => paint(search.value, state.scene.model),
  );
  // Clear the search when anything but C and γ changes.
  store.watch(
    ({ scene: { points, model } }) => [points, spaceKey({ ...model, gamma: 1 })],
    ({ scene }) => {
      show(byId("grid-hint"), !usesGamma(scene.model));
      if (search.value.cells.length || search.value.note) stop(blank);
    },
  );
}
