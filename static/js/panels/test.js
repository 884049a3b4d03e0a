/** The Test panel: training and test error, measured while it is open and nothing is being dragged. */

import { follow, postTo } from "../api/panel-requests.js";
import { Chart } from "../charts/chart.js";
import { byId, setText, show } from "../dom.js";
import { classesOf, pairOf, sideIn } from "../scene/classes.js";
import { COORDINATE_RANGE, isSameWork, usesGamma } from "../scene/scene.js";
import { fromColumns, hasTarget } from "../scene/tasks.js";
import { formatCount } from "../text/numbers.js";
import { chartChoice } from "../ui/chart-choice.js";
import { slider } from "../ui/slider.js";
import { CandidateOverlay } from "./candidate.js";
import { mountBayes } from "./test/bayes.js";
import { mountGammaChart } from "./test/gamma-chart.js";
import { foldsOf, methodOf, testFields, testInputs } from "./test/method.js";
import { mountMethodControls, showsTested } from "./test/method-controls.js";
import { mountProbability } from "./test/probability.js";
import { drawPredictions, drawRegressionScore } from "./test/regression.js";
import { mountRoc } from "./test/roc.js";
import { drawScore } from "./test/scores.js";
import { mountSearch } from "./test/search.js";
import { atThreshold, thresholdCandidate } from "./test/threshold.js";

/** @type {(asked: State, count: number) => string} */
const explanationOf = (asked, count) =>
  ({
    own: "Tested on your own test points, which are never fitted.",
    fresh: `Tested on ${formatCount(count)} new points from the same generator.`,
    split: `Not the plot’s fit, but one trained on 70% of ${hasTarget(asked.scene) ? "the points" : "each class"} and tested on the rest.`,
    k_fold: `Not the plot’s fit: each of ${foldsOf(asked)} parts is tested on a fit to the other ${foldsOf(asked) - 1}.`,
  })[methodOf(asked)];

/**
 * A binary machine's reply has labels ±1, so restore each test point's class for drawing.
 * @type {(tested: Scored["tested"], asked: State) => Tested}
 */
function asDrawn(tested, asked) {
  if ("targets" in tested) return { ...fromColumns(tested), indices: tested.indices };
  const [{ points, labels, predicted, indices }, { scene }] = [tested, asked];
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

/**
 * @import {Evaluation} from "./test/threshold.js"
 * @typedef {Evaluation | Api<"EvaluateRegressionOptimal" | "EvaluateRegressionInexact">} Scored
 */

/** @type {(reply: Evaluation) => Record<string, unknown>} */
const classFindings = ({ training, test }) => ({
  training_error: training.error,
  test_error: test.error,
  ...(test.recall.length === 2 && {
    precision: test.precision[1] ?? 0,
    recall: test.recall[1],
    false_positive_rate: test.recall[0] === null ? null : 1 - test.recall[0],
    auc: test.auc,
  }),
});

/** @param {Store} store */
export function mount(store) {
  const chart = chartChoice(store, "test", (name, { scene }) => {
    if (name === "gamma") return usesGamma(scene.model);
    return name === "search" || (name === "predicted") === hasTarget(scene);
  });
  /** @param {State} state the other charts are about the SVM's own decisions */
  const thresholdOf = (state) =>
    state.panel === "test" && pairOf(state.scene) && ["roc", "confusion"].includes(chart(state) ?? "")
      ? (state.panelSettings.threshold ?? 0)
      : 0;
  const [predictions, candidate] = [new Chart("test-predicted"), new CandidateOverlay(store, "test")];
  const bayes = mountBayes(store);
  const reliability = mountProbability(store, (state) => chart(state) === "probability");
  const searchFindings = mountSearch(store, (state) => chart(state) === "search");
  mountGammaChart(
    store,
    (state) => chart(state) === "gamma",
    () => bayes.value.reply?.error,
  );
  mountMethodControls(store, chart);

  /** @type {State} */
  let asked = store.state;
  const measured = follow(store, {
    panel: "test",
    inputs: testInputs,
    ask: postTo("evaluate", testFields),
    present(/** @type {Api<"EvaluateReply" | "EvaluateRegressionReply">} */ reply, state) {
      if (!reply.test) return reply.message;
      asked = state;
      if ("targets" in reply.tested) drawPredictions(predictions, reply.tested);
      const explanation = explanationOf(asked, reply.tested.points.length);
      setText(byId("test-note"), reply.status === "optimal" ? explanation : reply.message);
    },
    clear: () => setText(byId("test-note"), ""),
    findings: (/** @type {Scored} */ reply, state) => ({
      ...searchFindings(),
      ...(!("classes" in reply)
        ? {
            training_rmse: reply.training.rmse,
            test_rmse: reply.test.rmse,
            test_r2: reply.test.r2 ?? undefined,
          }
        : classFindings(atThreshold(reply, thresholdOf(state)))),
      threshold: thresholdOf(state),
      log_loss: reliability.current?.test?.log_loss,
    }),
  });
  mountRoc(store, (state) => chart(state) === "roc", measured);
  store.watch(
    (state) =>
      state.panel === "test" ? [reliability.value, String(Object.values(searchFindings()))] : [null],
    (state) => state.panel === "test" && store.set({ findings: null }),
  );
  store.watch(
    (state) =>
      state.panel === "test"
        ? [measured.value, measured.current, thresholdOf(state), showsTested(state)]
        : [null],
    (state) => {
      const sent = state.panel === "test" && measured.value.reply;
      const reply = sent && "classes" in sent ? atThreshold(sent, thresholdOf(state)) : sent;
      for (const name of /** @type {const} */ (["training", "test"]))
        if (reply && "classes" in reply) drawScore(name, reply[name], asked.scene);
        else if (reply) drawRegressionScore(name, reply[name]);
      const isDrawn = reply && showsTested(state) && measured.current && isSameWork(state.scene, asked.scene);
      if (isDrawn || state.tested) store.set({ tested: isDrawn ? asDrawn(reply.tested, asked) : null });
    },
  );

  const setThreshold = slider("setting-threshold", COORDINATE_RANGE, (threshold, step) =>
    store.editPanel({ threshold: threshold || null }, step),
  );
  store.watch(
    (state) => [
      thresholdOf(state),
      thresholdOf(state) && state.result,
      chart(state),
      pairOf(state.scene) === null,
    ],
    (state) => {
      setThreshold(thresholdOf(state));
      show(byId("threshold"), pairOf(state.scene) && (chart(state) === "roc" || thresholdOf(state)));
      candidate.show(thresholdCandidate(state.result, thresholdOf(state)));
    },
  );
}
