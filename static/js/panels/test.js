/** The Test panel: training and test error, measured while it is open and nothing is being dragged. */

import { follow, postTo } from "../api/panel-requests.js";
import { Chart } from "../charts/chart.js";
import { buttonById, byId, inputById, radioGroup, setText, show } from "../dom.js";
import { classesOf, pairOf, sideIn } from "../scene/classes.js";
import { isSameWork, usesGamma } from "../scene/scene.js";
import { fromColumns, hasClasses, hasTarget } from "../scene/tasks.js";
import { formatCount } from "../text/numbers.js";
import { classTitle } from "../text/words.js";
import { chartChoice } from "../ui/chart-choice.js";
import { mountGammaChart } from "./test/gamma-chart.js";
import { mountHeatMap } from "./test/heat-map.js";
import { FOLDS, methodOf, methodsFor, seedOf, testFields } from "./test/method.js";
import { drawPredictions, drawRegressionScore } from "./test/regression.js";
import { drawScore } from "./test/scores.js";

/** @import {Method} from "./test/method.js" */

/** @type {Record<Method, string>} */
const EXPLANATIONS = {
  own: "Tested on your own test points, which are never fitted.",
  fresh: "Tested on @count new points from the same generator.",
  split: "Not the plot’s fit, but one trained on 70% of @whole and tested on the rest.",
  k_fold: `Not the plot’s fit: each of ${FOLDS} parts is tested on a fit to the other ${FOLDS - 1}.`,
};

/** @param {State} state */
const showsTested = ({ panelSettings, scene }) => panelSettings.show_tested ?? scene.test !== null;

/** @param {State} state */
const inputs = (state) => [
  state.scene.points,
  state.scene.model,
  state.scene.test,
  methodOf(state),
  seedOf(state),
  showsTested(state),
];

/**
 * A binary machine's reply has labels ±1, so restore each test point's class for drawing.
 * @type {(tested: {points: Row[], labels: ClassIndex[], predicted: ClassIndex[], indices: number[] | null}, asked: State) => Tested}
 */
function asDrawn(tested, asked) {
  const [{ points, labels, predicted, indices }, { scene }] = [tested, asked];
  if (!hasClasses(scene)) return { ...fromColumns(tested), indices };
  const [pair, classes] = [pairOf(scene), classesOf(scene)];
  const own = scene.test?.labels.filter(
    (classIndex) => classes.includes(classIndex) && (!pair || sideIn(pair, classIndex)),
  );
  const classIndices =
    indices?.map((index) => scene.points[index].classIndex) ?? (methodOf(asked) === "own" ? own : null);
  return {
    points,
    indices,
    labels: classIndices ?? labels,
    isWrong: labels.map((label, index) => label !== predicted[index]),
  };
}

/** @param {Scene} scene */
function aboutOwnTest(scene) {
  const labels = scene.test?.labels ?? [];
  const lacking = [...new Set(labels)].filter(
    (classIndex) => hasClasses(scene) && !classesOf(scene).includes(classIndex),
  );
  const names = lacking.map((classIndex) => classTitle(scene, classIndex)).join(" or ");
  const report = lacking.length ? ` No training point has the class ${names}, so those are left out.` : "";
  return `${formatCount(labels.length)} test ${labels.length === 1 ? "point" : "points"} of your own.${report}`;
}

/** @param {Store} store */
export function mount(store) {
  const predictions = new Chart("test-predicted");
  follow(store, {
    panel: "test",
    inputs,
    ask: postTo("evaluate", testFields),
    present(reply, asked) {
      if (!reply.test) return reply.message;
      const isRegression = hasTarget(asked.scene);
      for (const name of ["training", "test"])
        (isRegression ? drawRegressionScore : drawScore)(name, reply[name], asked.scene);
      if (isRegression) drawPredictions(predictions, reply.tested);
      const explanation = EXPLANATIONS[methodOf(asked)]
        .replace("@count", formatCount(reply.tested.points.length))
        .replace("@whole", isRegression ? "the points" : "each class");
      setText(byId("test-note"), reply.status === "optimal" ? explanation : reply.message);
      const isCurrent = isSameWork(store.state.scene, asked.scene);
      store.set({ tested: showsTested(asked) && isCurrent ? asDrawn(reply.tested, asked) : null });
    },
    clear: () => setText(byId("test-note"), ""),
    findings: ({ training, test }) =>
      "rmse" in test
        ? { training_rmse: training.rmse, test_rmse: test.rmse, test_r2: test.r2 ?? undefined }
        : {
            training_error: training.error,
            test_error: test.error,
            ...(test.recall.length === 2 && { precision: test.precision[1] ?? 0, recall: test.recall[1] }),
          },
  });

  const setMethod = radioGroup("method", (/** @type {Method} */ test_method) =>
    store.setPanelSettings({ test_method }),
  );
  const shown = inputById("setting-show_tested");
  shown.addEventListener("change", () => store.setPanelSettings({ show_tested: shown.checked }));
  buttonById("reshuffle").addEventListener("click", () =>
    store.setPanelSettings({ test_seed: seedOf(store.state) + 1 }),
  );
  buttonById("remove-test").addEventListener("click", () => {
    store.edit({ test: null });
    byId("dock").focus({ preventScroll: true });
  });
  store.watch(
    (state) => (state.panel === "test" ? inputs(state) : [null]),
    (state) => {
      if (state.tested) store.set({ tested: null });
      if (state.panel !== "test") return;
      const [method, possible] = [methodOf(state), /** @type {string[]} */ (methodsFor(state.scene))];
      setMethod(method);
      for (const radio of document.getElementsByName("method"))
        if (radio.parentElement)
          show(radio.parentElement, possible.includes(radio.getAttribute("value") ?? ""));
      shown.checked = showsTested(state);
      show(byId("reshuffle"), method === "split" || method === "k_fold");
      show(byId("own-test"), state.scene.test);
      show(byId("remove-test"), state.canEdit);
      setText(byId("own-test-note"), aboutOwnTest(state.scene));
    },
  );
  const chart = chartChoice(store, "test", (name, { scene }) => {
    const [hasGamma, isRegression] = [usesGamma(scene.model), hasTarget(scene)];
    return {
      gamma: hasGamma,
      confusion: !isRegression,
      predicted: isRegression,
      search: hasGamma || isRegression,
    }[name];
  });
  mountGammaChart(store, (state) => chart(state) === "gamma");
  mountHeatMap(store);
}
