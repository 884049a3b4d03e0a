/** Cross-validated error over one or two parameters. It fills in cell by cell, and a click applies a cell. */

import { Failure } from "../../api/client.js";
import { sceneFields, slackFields, spaceKey } from "../../api/fields.js";
import { Latest } from "../../api/latest.js";
import { tooFewPoints } from "../../api/panel-requests.js";
import { postPatiently } from "../../api/patient.js";
import { buttonById, byId, setText, show } from "../../dom.js";
import { changeModel } from "../../scene/edits.js";
import { usesGamma } from "../../scene/scene.js";
import { hasSheet } from "../../ui/layout-rules.js";
import { revealChart } from "../../ui/panels.js";
import { drawTable, isApplied, outcomeOf, paintTable } from "./heat-map.js";
import { foldsOf, seedOf } from "./method.js";
import { axesOf, SEARCHED, softened } from "./search-axes.js";
import { mountSearchControls } from "./search-controls.js";

/**
 * @import {Searched} from "./search-axes.js"
 * @typedef {Record<string, number>} Cell by parameter
 * @typedef {object} Search
 * @property {Searched[]} names the parameter across, and any down
 * @property {Cell[]} cells row by row
 * @property {{error: number | null, spread: number, status: Api<"GridReply">["statuses"][0][0]}[]} scores of the cells so far
 * @property {Cell | null} best with its `error`
 * @property {number} folds
 * @property {boolean} isRunning
 * @property {string} note
 */

/** @type {Search} */
const BLANK = { names: [], cells: [], scores: [], best: null, folds: 0, isRunning: false, note: "" };
const IDEA = "The points are split into folds, and each fold is tested on a fit to the others.";
/** Before a search starts again by itself, since a slider may still be moving. */
const PAUSE_MS = 300;

/** @type {(scene: Scene, names: Searched[]) => Scene} a search over C or ν makes the margin soft */
const searched = (scene, names) => (["C", "nu"].includes(names[0]) ? softened(scene) : scene);

/** @type {(state: State) => string} all that the errors depend on, besides the points */
function keyOf(state) {
  const axes = axesOf(state);
  const scene = searched(
    state.scene,
    axes.map(({ name }) => name),
  );
  const model = { ...scene.model, ...Object.fromEntries(axes.map(({ name }) => [name, 1])) };
  return JSON.stringify([
    axes,
    spaceKey(model),
    slackFields({ ...scene, model }),
    seedOf(state),
    foldsOf(state),
  ]);
}

/** @type {(state: State) => Search} with nothing measured yet */
function plannedFor(state) {
  const [across, down] = axesOf(state);
  const rows = down?.values.map((value) => ({ [down.name]: value })) ?? [{}];
  return {
    ...BLANK,
    names: down ? [across.name, down.name] : [across.name],
    cells: rows.flatMap((row) => across.values.map((value) => ({ [across.name]: value, ...row }))),
    folds: foldsOf(state),
  };
}

/** @type {(store: Store, isShown: (state: State) => boolean) => () => Record<string, boolean>} returns its findings */
export function mountSearch(store, isShown) {
  const [search, latest] = [store.slice("grid", BLANK), new Latest()];
  const isDone = () =>
    search.value.cells.length > 0 && search.value.scores.length === search.value.cells.length;
  const isWanted = (/** @type {State} */ state) =>
    state.panel === "test" && isShown(state) && Boolean(state.panelSettings.show_search) && !state.isDragging;
  let pause = 0;
  /** @param {Partial<Search>} change */
  const stop = (change) => {
    clearTimeout(pause);
    latest.drop();
    search.set({ isRunning: false, ...change });
  };
  const run = async () => {
    const { state } = store;
    const lack = tooFewPoints(state.scene);
    if (lack) return stop({ note: lack });
    search.set({ ...(!search.value.cells.length && plannedFor(state)), isRunning: true, note: "Searching…" });
    const { names, cells, folds } = search.value;
    const fixed = {
      ...sceneFields(searched(state.scene, names)),
      parameters: names,
      folds,
      seed: seedOf(state),
    };
    for (const cell of cells.slice(search.value.scores.length)) {
      const { scores, best } = search.value;
      const axes = Object.fromEntries(names.map((name) => [SEARCHED[name].field, [cell[name]]]));
      const reply = await latest.only((signal) =>
        postPatiently("grid-search", { ...fixed, ...axes, best }, signal),
      );
      if (reply instanceof Failure) return stop({ note: reply.message });
      const score = {
        error: reply.errors[0][0],
        spread: reply.spreads[0][0] ?? 0,
        status: reply.statuses[0][0],
      };
      search.set({ scores: [...scores, score], best: /** @type {Cell | null} */ (reply.best) });
    }
    stop({ note: outcomeOf(search.value, state.scene) });
  };
  buttonById("grid-start").addEventListener("click", () => {
    const { isRunning } = search.value;
    store.setPanelSettings({ show_search: !isRunning || null });
    stop(isDone() ? BLANK : { note: "Cancelled. The cells so far still hold." });
    if (isRunning) return;
    run();
    // A lesson's card has this button too, and in the bottom sheet the card hides the panel.
    if (hasSheet(store.state)) store.set({ sheet: "view" });
    revealChart(store);
  });
  buttonById("grid-kernel").addEventListener("click", () =>
    changeModel(store, { space: "kernel", kernel: "rbf" }),
  );
  mountSearchControls(store);

  /** @type {[Point[] | null, string]} what the cells belong to */
  let subject = [null, ""];
  store.watch(
    (state) =>
      state.panel === "test"
        ? [state.scene.points, state.isDragging ? null : keyOf(state), isWanted(state)]
        : [null],
    (state) => {
      const { points } = state.scene;
      const key = state.panel === "test" && !state.isDragging ? keyOf(state) : subject[1];
      const isOther = points !== subject[0] || key !== subject[1];
      subject = [points, key];
      clearTimeout(pause);
      if (isOther ? search.value.note : search.value.isRunning) stop(isOther ? BLANK : {});
      if (isWanted(state) && !isDone()) pause = setTimeout(run, PAUSE_MS);
    },
  );
  store.watch(
    () => [search.value.cells],
    () =>
      drawTable(search.value, (cell) =>
        changeModel(store, { ...searched(store.state.scene, search.value.names).model, ...cell }),
      ),
  );
  store.watch(
    (state) => [search.value, state.scene.model],
    ({ scene }) => {
      const { cells, scores, isRunning, note } = search.value;
      setText(byId("grid-start"), isRunning ? "Cancel" : "Search");
      setText(byId("grid-note"), note || IDEA);
      Object.assign(byId("grid-progress"), { hidden: !isRunning, max: cells.length, value: scores.length });
      show(byId("grid-hint"), !usesGamma(scene.model));
      paintTable(search.value, scene);
    },
  );
  return () => {
    const { cells, scores, best } = search.value;
    const isBest = (/** @type {Cell} */ cell, /** @type {number} */ index) =>
      scores[index].error === best?.error && isApplied(search.value, cell, store.state.scene);
    return { searched: isDone(), at_best: isDone() && cells.some(isBest) };
  };
}
