/** Training and test error side by side. It is measured when the panel is open and the scene is at rest. */

import { sceneFields } from "../api/fields.js";
import { asking, follow } from "../api/follow.js";
import { buttonById, byId, element, find, inputById, radioGroup, setText, show } from "../dom.js";
import { isSameProblem } from "../scene/scene.js";
import { formatCount, formatPercent } from "../text/numbers.js";
import { classTitle } from "../text/words.js";
import { FOLDS, mountHeatMap } from "./test/heat-map.js";

/**
 * @typedef {"fresh" | "split" | "k_fold"} Method
 * @typedef {{error: number, confusion: number[][]}} Score
 */

/** @type {Record<Method, string>} */
const EXPLANATIONS = {
  fresh: "Trained on your points, and tested on 1,000 new ones from the same generator.",
  split: "Trained on 70% of each class and tested on the rest. The plot’s own boundary uses all the points.",
  k_fold: `Each of ${FOLDS} parts is tested on a fit to the other ${FOLDS - 1}, and the counts are added up.`,
};

/** @type {(id: string, score: Score, names: Names) => void} */
function drawScore(id, score, names) {
  setText(byId(`${id}-error`), formatPercent(score.error));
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
          formatCount(score.confusion[truth][guess]),
        ),
      ),
    ),
  );
  byId(`${id}-confusion`).replaceChildren(head, ...rows);
}

/** @param {Store} store */
export function mount(store) {
  const choices = store.part("test", {
    method: /** @type {Method} */ ("fresh"),
    seed: 0,
    showsPoints: false,
  });
  /** @param {State} state */
  const methodFor = ({ scene }) =>
    choices.value.method === "fresh" && !scene.recipe ? "split" : choices.value.method;

  follow(store, {
    panel: "test",
    inputs: (state) => [state.scene.points, state.scene.model, methodFor(state), choices.value],
    ask: asking("evaluate", (state) => {
      const [method, { seed }] = [methodFor(state), choices.value];
      const extra = {
        fresh: { dataset: state.scene.recipe },
        split: { seed },
        k_fold: { seed, folds: FOLDS },
      }[method];
      return { ...sceneFields(state.scene), test_method: method, ...extra };
    }),
    present(reply, asked) {
      if (!reply.test) return reply.message;
      drawScore("training", reply.training, asked.scene.names);
      drawScore("test", reply.test, asked.scene.names);
      setText(byId("test-note"), reply.status === "optimal" ? EXPLANATIONS[methodFor(asked)] : reply.message);
      const isCurrent = isSameProblem(store.state.scene, asked.scene);
      store.set({ tested: choices.value.showsPoints && isCurrent ? reply.tested : null });
    },
    findings: (reply) => ({ training_error: reply.training.error, test_error: reply.test.error }),
  });

  const setMethod = radioGroup("method", (/** @type {Method} */ method) => choices.set({ method }));
  const box = inputById("show-tested");
  box.addEventListener("change", () => choices.set({ showsPoints: box.checked }));
  buttonById("reshuffle").addEventListener("click", () => choices.set({ seed: choices.value.seed + 1 }));
  store.watch(
    (state) => [state.panel === "test", state.scene.points, state.scene.model, choices.value],
    (state) => {
      setMethod(methodFor(state));
      show(find('label:has([value="fresh"])', HTMLElement, byId("test-panel")), state.scene.recipe);
      show(byId("reshuffle"), methodFor(state) !== "fresh");
      if (state.tested) store.set({ tested: null });
    },
  );
  mountHeatMap(store);
}
