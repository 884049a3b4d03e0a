/** Training and test error side by side. It is measured when the panel is open and the scene is at rest. */

import { asking, follow } from "../api/follow.js";
import { buttonById, byId, element, find, radioGroup, setText, show } from "../dom.js";
import { isSameProblem } from "../scene/scene.js";
import { formatCount, formatPercent } from "../text/numbers.js";
import { classTitle } from "../text/words.js";
import { chartChoice } from "../ui/chart-choice.js";
import { settingBox } from "../ui/panel-controls.js";
import { mountGammaChart } from "./test/gamma-chart.js";
import { mountHeatMap } from "./test/heat-map.js";
import { FOLDS, hasGamma, methodOf, seedOf, testFields } from "./test/method.js";

/**
 * @typedef {"fresh" | "split" | "k_fold"} Method
 * @typedef {{error: number, confusion: number[][]}} Score
 */

/** @type {Record<Method, string>} */
const EXPLANATIONS = {
  fresh: "Tested on 1,000 new points from the same generator.",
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
  follow(store, {
    panel: "test",
    inputs: (state) => [
      state.scene.points,
      state.scene.model,
      methodOf(state),
      seedOf(state),
      state.panelSettings.show_tested,
    ],
    ask: asking("evaluate", testFields),
    present(reply, asked) {
      if (!reply.test) return reply.message;
      drawScore("training", reply.training, asked.scene.names);
      drawScore("test", reply.test, asked.scene.names);
      setText(byId("test-note"), reply.status === "optimal" ? EXPLANATIONS[methodOf(asked)] : reply.message);
      const isCurrent = isSameProblem(store.state.scene, asked.scene);
      store.set({ tested: asked.panelSettings.show_tested && isCurrent ? reply.tested : null });
    },
    findings: (reply) => ({ training_error: reply.training.error, test_error: reply.test.error }),
  });

  const setMethod = radioGroup("method", (/** @type {Method} */ test_method) =>
    store.adjust({ test_method }),
  );
  settingBox(store, "show_tested");
  buttonById("reshuffle").addEventListener("click", () =>
    store.adjust({ test_seed: seedOf(store.state) + 1 }),
  );
  store.watch(
    (state) => [
      state.panel === "test",
      state.scene.points,
      state.scene.model,
      methodOf(state),
      seedOf(state),
      state.panelSettings.show_tested,
    ],
    (state) => {
      setMethod(methodOf(state));
      show(find('label:has([value="fresh"])', HTMLElement, byId("test-panel")), state.scene.recipe);
      show(byId("reshuffle"), methodOf(state) !== "fresh");
      if (state.tested) store.set({ tested: null });
    },
  );
  const chart = chartChoice(
    store,
    "test",
    (name, { scene }) => name === "confusion" || hasGamma(scene.model),
  );
  mountGammaChart(store, (state) => chart(state) === "gamma");
  mountHeatMap(store);
}
