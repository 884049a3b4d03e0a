/** Cross-validated error over C and γ. It fills in cell by cell, and a click applies a cell. */

import { asFailure, Failure, post } from "../../api/client.js";
import { sceneFields } from "../../api/fields.js";
import { buttonById, byId, element, find, setText, show } from "../../dom.js";
import { extent } from "../../plot/viewport.js";
import { changeModel } from "../../scene/edits.js";
import { hasBothClasses } from "../../scene/scene.js";
import { formatNumber, formatPercent } from "../../text/numbers.js";

/**
 * @import {Scene} from "../../scene/scene.js"
 * @import {Store} from "../../store.js"
 * @typedef {{C: number, gamma: number, button: HTMLButtonElement, error?: number | null}} Cell
 */

export const FOLDS = 5;
const COSTS = [0.01, 0.1, 1, 10, 100, 1000];
const GAMMAS = [0.01, 0.03, 0.1, 0.3, 1, 3, 10, 30];

/**
 * γ is per squared unit, so its range follows the size of the data, in whole powers of ten.
 * @param {Scene} scene
 */
function gammasFor({ points, model }) {
  const spans = [0, 1]
    .map((axis) => extent(points.map((point) => point.at[axis])))
    .map(([low, high]) => high - low);
  const shift = model.standardize ? 0 : Math.round(Math.log10((4 / (Math.max(...spans) || 4)) ** 2));
  return GAMMAS.map((gamma) => Number(`${gamma}e${Math.min(Math.max(shift, -13), 13)}`));
}

/** @param {Store} store */
export function mountHeatMap(store) {
  const [start, progress] = [buttonById("grid-start"), find("#grid-progress", HTMLProgressElement)];
  /** @type {Cell[]} */
  let cells = [];
  /** @type {object | null} names the search under way */
  let running = null;

  /** @param {string} message */
  const stop = (message) => {
    running = null;
    start.textContent = "Search";
    show(progress, false);
    setText(byId("grid-note"), message);
  };
  const best = () =>
    cells
      .filter((cell) => typeof cell.error === "number")
      .sort((a, b) => Number(a.error) - Number(b.error) || a.gamma - b.gamma || a.C - b.C)[0];
  const paint = () => {
    const { model } = store.state.scene;
    const winner = best();
    for (const cell of cells) {
      const { C, gamma, error, button } = cell;
      const text =
        typeof error === "number" ? formatPercent(error) : { null: "–", undefined: "" }[`${error}`];
      setText(button, text);
      button.ariaLabel = `${text || "Not measured"}: C = ${formatNumber(C)}, γ = ${formatNumber(gamma)}`;
      button.ariaCurrent = String(model.mode === "soft" && model.C === C && model.gamma === gamma);
      // The eye should go to the good cells, so the lowest errors are the darkest.
      const excess = typeof error === "number" ? error - Number(winner.error) : 1;
      button.dataset.shade = String(
        excess === 0 ? 4 : [0.15, 0.06, 0.02].filter((limit) => excess < limit).length,
      );
    }
  };

  /** @param {Scene} scene */
  const reset = (scene) => {
    const gammas = gammasFor(scene);
    cells = gammas.flatMap((gamma) =>
      COSTS.map((C) => ({ C, gamma, button: element("button", { type: "button" }) })),
    );
    for (const { C, gamma, button } of cells)
      button.addEventListener("click", () => changeModel(store, { mode: "soft", C, gamma }));
    const head = element(
      "tr",
      {},
      element("th", { scope: "col" }, "γ \\ C"),
      ...COSTS.map((C) => element("th", { scope: "col" }, formatNumber(C))),
    );
    const rows = gammas.map((gamma) =>
      element(
        "tr",
        {},
        element("th", { scope: "row" }, formatNumber(gamma)),
        ...cells.filter((cell) => cell.gamma === gamma).map((cell) => element("td", {}, cell.button)),
      ),
    );
    byId("grid-cells").replaceChildren(head, ...rows);
    paint();
  };

  const search = async () => {
    const { scene } = store.state;
    if (!hasBothClasses(scene.points)) return stop("Add points of both classes first.");
    const token = {};
    running = token;
    reset(scene);
    show(byId("grid-frame"), true);
    start.textContent = "Cancel";
    setText(byId("grid-note"), "Searching…");
    Object.assign(progress, { hidden: false, max: cells.length, value: 0 });
    for (const cell of cells) {
      const body = { ...sceneFields(scene), costs: [cell.C], gammas: [cell.gamma], folds: FOLDS };
      const reply = await post("grid-search", body).catch(asFailure);
      if (running !== token) return;
      if (reply instanceof Failure) return stop(reply.message);
      cell.error = reply.errors[0][0];
      progress.value += 1;
      paint();
    }
    const winner = best();
    const gaps = cells.some((cell) => cell.error === null)
      ? " A dash means that a fit could not be proved in time."
      : "";
    const lowest =
      winner &&
      `Lowest: ${formatPercent(Number(winner.error))} at C = ${formatNumber(winner.C)}, γ = ${formatNumber(winner.gamma)}. Being the best of many, it flatters a little.`;
    const edges = [cells[0], cells[cells.length - 1]];
    const isAtEdge = edges.some(({ C, gamma }) => C === winner?.C || gamma === winner?.gamma);
    stop(
      `${lowest ?? ""}${isAtEdge ? " It lies at the edge of the grid, so try beyond it too." : ""}${gaps}`,
    );
  };
  start.addEventListener("click", () =>
    running ? stop("Cancelled. The cells so far still hold.") : search(),
  );

  buttonById("grid-kernel").addEventListener("click", () => changeModel(store, { space: "kernel" }));

  // The errors depend on everything but the two values that the map itself sets.
  store.watch(
    ({ scene: { points, model } }) => [
      points,
      model.space,
      model.kernel,
      model.degree,
      model.coef0,
      model.bias,
      model.standardize,
    ],
    ({ scene }) => {
      show(byId("grid"), scene.model.space === "kernel");
      show(byId("grid-hint"), scene.model.space !== "kernel");
      show(byId("grid-frame"), false);
      if (running || cells.length) stop("");
      cells = [];
    },
  );
  store.watch((state) => [state.scene.model], paint);
}
