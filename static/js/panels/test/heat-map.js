/** Cross-validated error over two parameters. It fills in cell by cell, and a click applies a cell. */

import { Failure, post } from "../../api/client.js";
import { sceneFields, slackFields, spaceKey } from "../../api/fields.js";
import { Latest } from "../../api/latest.js";
import { tooFewPoints } from "../../api/panel-requests.js";
import { buttonById, byId, element, setText, show } from "../../dom.js";
import { changeModel } from "../../scene/edits.js";
import { usesGamma } from "../../scene/scene.js";
import { hasClasses } from "../../scene/tasks.js";
import { formatNumber } from "../../text/numbers.js";
import { renameChoice } from "../../ui/chart-choice.js";
import { showSymbols } from "../../ui/symbols.js";
import { FOLDS, measureOf } from "./method.js";
import { SEARCHED, searchedIn } from "./search-axes.js";

/**
 * @import {Searched} from "./search-axes.js"
 * @typedef {Record<string, number>} Cell by parameter
 * @typedef {object} Search
 * @property {Searched[]} names the parameter across, and the one down
 * @property {Cell[]} cells row by row
 * @property {(number | string)[]} errors of the cells so far, or the status of one that has none
 * @property {Cell | null} best with its `error`
 * @property {boolean} isRunning
 * @property {string} note
 */

/** @type {Record<string, string | undefined>} by a cell's status */
const GAPS = { no_margin: "ν leaves no margin", nu_too_large: "ν is too large for the smaller class" };
/** Rises from the best error, at which a cell turns a shade paler. */
const SHADES = [0.15, 0.06, 0.02];

/** @type {(scene: Scene) => Scene} every cell is a soft margin */
const softened = (scene) =>
  hasClasses(scene) ? { ...scene, model: { ...scene.model, mode: "soft" } } : scene;

/** @type {(names: Searched[], cell: Cell) => string} */
const titleOf = (names, cell) =>
  names.map((name) => `${SEARCHED[name].symbol} = ${formatNumber(cell[name])}`).join(", ");

/** @type {(search: Search, scene: Scene) => string} */
function outcomeOf({ names, cells, errors, best }, scene) {
  const causes = errors.flatMap((status) =>
    typeof status === "string" ? (GAPS[status] ?? "a fit could not be proved in time") : [],
  );
  const gaps = causes.length ? ` A dash means that ${[...new Set(causes)].join(", or that ")}.` : "";
  if (!best) return gaps;
  const isAtEdge = [cells[0], cells[cells.length - 1]].some((corner) =>
    names.some((name) => corner[name] === best[name]),
  );
  const edge = isAtEdge ? " It lies at the edge of the grid, so try beyond it too." : "";
  return `Lowest: ${measureOf(scene).format(best.error)} at ${titleOf(names, best)}. Being the best of many, it flatters a little.${edge}${gaps}`;
}

/** @type {(store: Store, search: Search) => void} */
function drawTable(store, { names, cells }) {
  show(byId("grid-frame"), cells.length);
  if (!cells.length) return byId("grid-cells").replaceChildren();
  const [across, down] = names;
  const columns = [...new Set(cells.map((cell) => cell[across]))];
  const corner = `${SEARCHED[down].symbol} \\ ${SEARCHED[across].symbol}`;
  const head = [corner, ...columns.map((value) => formatNumber(value))].map((text) =>
    element("th", { scope: "col" }, text),
  );
  const rows = [element("tr", {}, ...head)];
  for (const cell of cells) {
    if (cell[across] === columns[0])
      rows.push(element("tr", {}, element("th", { scope: "row" }, formatNumber(cell[down]))));
    const button = element("button", { type: "button" });
    button.addEventListener("click", () =>
      changeModel(store, { ...softened(store.state.scene).model, ...cell }),
    );
    rows.at(-1)?.append(element("td", {}, button));
  }
  byId("grid-cells").replaceChildren(...rows);
}

/** @type {(search: Search, scene: Scene) => void} */
function paint({ names, cells, errors, best, isRunning, note }, scene) {
  const [{ model }, { format, unit }] = [scene, measureOf(scene)];
  setText(byId("grid-start"), isRunning ? "Cancel" : "Search");
  setText(byId("grid-note"), note);
  Object.assign(byId("grid-progress"), { hidden: !isRunning, max: cells.length, value: errors.length });
  for (const [index, button] of byId("grid-cells").querySelectorAll("button").entries()) {
    const [cell, error] = [cells[index], errors[index]];
    const text = typeof error === "number" ? format(error) : error ? "–" : "";
    setText(button, text);
    button.ariaLabel = `${text || "Not measured"}: ${titleOf(names, cell)}`;
    const isHard = hasClasses(scene) && model.mode === "hard";
    button.ariaCurrent = String(!isHard && names.every((name) => model[name] === cell[name]));
    // The eye should go to the good cells, so the lowest errors are the darkest.
    const excess = typeof error === "number" && best ? (error - best.error) / unit(best.error) : 1;
    button.dataset.shade = String(
      error === best?.error ? 4 : SHADES.filter((limit) => excess < limit).length,
    );
  }
}

/** @type {(scene: Scene) => string} all of the model that the search holds fixed */
function fixedIn(scene) {
  const varied = Object.fromEntries(searchedIn(scene).map((name) => [name, 1]));
  const model = { ...scene.model, ...varied };
  return JSON.stringify([searchedIn(scene), spaceKey(model), slackFields({ ...scene, model })]);
}

/** @param {Scene} scene */
function nameTheParameters(scene) {
  const symbols = searchedIn(scene).map((name) => SEARCHED[name].symbol);
  renameChoice("test-chart", "search", `Search ${symbols.join(" and ")}`);
  setText(byId("grid-names"), symbols.join(" and "));
  setText(
    byId("grid-axes"),
    `Five-fold ${measureOf(scene).name}, with ${symbols[0]} across and ${symbols[1]} down.`,
  );
  showSymbols(
    byId("grid"),
    Object.fromEntries(Object.values(SEARCHED).map(({ symbol }) => [symbol, symbols.includes(symbol)])),
  );
}

/** @param {Store} store */
export function mountHeatMap(store) {
  /** @type {Search} */
  const blank = { names: [], cells: [], errors: [], best: null, isRunning: false, note: "" };
  const [search, latest] = [store.slice("grid", blank), new Latest()];
  /** @param {Partial<Search>} change */
  const stop = (change) => {
    latest.drop();
    search.set({ isRunning: false, ...change });
  };
  const start = async () => {
    const scene = softened(store.state.scene);
    const lack = tooFewPoints(scene);
    if (lack) return stop({ note: lack });
    const names = searchedIn(scene);
    const [columns, rows] = names.map((name) => SEARCHED[name].valuesFor(scene));
    const cells = rows.flatMap((row) => columns.map((column) => ({ [names[0]]: column, [names[1]]: row })));
    search.set({ ...blank, names, cells, isRunning: true, note: "Searching…" });
    for (const cell of cells) {
      const { errors, best } = search.value;
      const axes = Object.fromEntries(names.map((name) => [SEARCHED[name].field, [cell[name]]]));
      const body = { ...sceneFields(scene), ...axes, folds: FOLDS, best };
      const reply = await latest.only((signal) => post("grid-search", body, signal));
      if (reply instanceof Failure) return stop({ note: reply.message });
      search.set({ errors: [...errors, reply.errors[0][0] ?? reply.statuses[0][0]], best: reply.best });
    }
    stop({ note: outcomeOf(search.value, scene) });
  };
  buttonById("grid-start").addEventListener("click", () =>
    search.value.isRunning ? stop({ note: "Cancelled. The cells so far still hold." }) : start(),
  );
  buttonById("grid-kernel").addEventListener("click", () =>
    changeModel(store, { space: "kernel", kernel: "rbf" }),
  );

  store.watch(
    () => [search.value.cells],
    () => drawTable(store, search.value),
  );
  store.watch(
    (state) => [search.value, state.scene.model],
    (state) => paint(search.value, state.scene),
  );
  // Clear the search when anything but its two parameters changes.
  store.watch(
    ({ scene }) => [scene.points, fixedIn(softened(scene))],
    ({ scene }) => {
      show(byId("grid-hint"), !usesGamma(scene.model));
      nameTheParameters(softened(scene));
      if (search.value.cells.length || search.value.note) stop(blank);
    },
  );
}
