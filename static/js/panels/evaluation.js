/** Training and test error side by side. It is measured when the panel is open and the scene is at rest. */

import { asFailure, post } from "../api/client.js";
import { sceneFields } from "../api/fields.js";
import { buttonById, byId, element, inputById, radioGroup, setText, show } from "../dom.js";
import { hasBothClasses } from "../scene/scene.js";
import { formatCount, formatPercent } from "../text/numbers.js";
import { classTitle } from "../text/words.js";

/**
 * @import {Names} from "../scene/scene.js"
 * @import {State, Store} from "../store.js"
 * @typedef {"fresh" | "split" | "k_fold"} Method
 * @typedef {{error: number, confusion: number[][]}} Score
 */

const REST_MS = 200;
export const FOLDS = 5;
/** @type {Record<Method, string>} */
const EXPLANATIONS = {
  fresh: "Trained on your points, and tested on 1,000 new ones from the same generator.",
  split: "Trained on 70% of each class and tested on the rest. The plot’s own boundary uses all the points.",
  k_fold: `Each of ${FOLDS} parts is tested on a fit to the other ${FOLDS - 1}, and the counts are added up.`,
};

/**
 * @param {string} id
 * @param {Score | null} score
 * @param {Names} names
 */
function drawScore(id, score, names) {
  setText(byId(`${id}-error`), score ? formatPercent(score.error) : "–");
  const titles = [classTitle(names, -1), classTitle(names, 1)];
  const head = element(
    "tr",
    {},
    element("td"),
    ...titles.map((title) => element("th", { scope: "col" }, `predicted ${title}`)),
  );
  const rows = titles.map((title, truth) =>
    element(
      "tr",
      {},
      element("th", { scope: "row" }, `really ${title}`),
      ...[0, 1].map((guess) =>
        element(
          "td",
          { class: guess === truth ? "" : "is-error" },
          score ? formatCount(score.confusion[truth][guess]) : "–",
        ),
      ),
    ),
  );
  byId(`${id}-confusion`).replaceChildren(head, ...rows);
}

/** @param {Store} store */
export function mountEvaluation(store) {
  /** @type {Method} */
  let preferred = "fresh";
  let [seed, timer, latest] = [0, 0, 0];
  const showsPoints = inputById("show-tested");
  const panel = byId("test-panel");

  /** @param {State} state */
  const measure = async ({ scene }) => {
    const ticket = latest;
    const method = preferred === "fresh" && !scene.recipe ? "split" : preferred;
    setMethod(method);
    const extra = method === "fresh" ? { dataset: scene.recipe } : { seed, folds: FOLDS };
    const reply = hasBothClasses(scene.points)
      ? await post("evaluate", { ...sceneFields(scene), method, ...extra }).catch(asFailure)
      : { message: "Add points of both classes first." };
    if (ticket !== latest) return;
    drawScore("training", reply.training ?? null, scene.names);
    drawScore("test", reply.test ?? null, scene.names);
    setText(byId("test-note"), reply.status === "optimal" ? EXPLANATIONS[method] : reply.message);
    show(byId("reshuffle"), method !== "fresh");
    panel.ariaBusy = "false";
    store.set({ tested: showsPoints.checked ? (reply.tested ?? null) : null });
  };
  const refresh = () => {
    const { state } = store;
    latest += 1;
    clearTimeout(timer);
    if (state.tested) store.set({ tested: null });
    if (state.panel !== "test") return;
    panel.ariaBusy = "true";
    show(/** @type {HTMLElement} */ (panel.querySelector('label:has([value="fresh"])')), state.scene.recipe);
    if (!state.isDragging) timer = setTimeout(() => measure(store.state), REST_MS);
  };

  const setMethod = radioGroup("method", (/** @type {Method} */ method) => {
    preferred = method;
    refresh();
  });
  showsPoints.addEventListener("change", refresh);
  buttonById("reshuffle").addEventListener("click", () => {
    seed += 1;
    refresh();
  });
  for (const id of ["training", "test"]) drawScore(id, null, {});
  store.watch(
    (state) => [state.panel === "test", state.scene.points, state.scene.model, state.isDragging],
    refresh,
  );
}
