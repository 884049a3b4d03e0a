/** The SVM's probabilities: how they are fitted, and whether they come true. */

import { follow, missingClass, postTo } from "../../api/panel-requests.js";
import { Chart, shareAxis } from "../../charts/chart.js";
import { byId, setText, show } from "../../dom.js";
import { pairOf, sidesOf } from "../../scene/classes.js";
import { formatCount, formatNumber, formatScore } from "../../text/numbers.js";
import { classTitle } from "../../text/words.js";
import { variantChoice } from "../../ui/chart-choice.js";
import { renderPanel } from "../../ui/panels.js";
import { mountCalibration, scoreAt } from "../probabilities/calibration.js";
import { drawSigmoid } from "../probabilities/sigmoid-chart.js";
import { testFields, testInputs } from "./method.js";

/** @import {Calibrated} from "../probabilities/calibration.js" */

/** With fewer points than this in a class, or in a bin, chance plays a large part. */
const FEW = 15;

/** @param {Scene} scene */
const positiveTitle = (scene) => classTitle(scene, pairOf(scene)?.[1] ?? 1);

/** @type {(chart: Chart, calibrated: Calibrated) => void} */
function showSigmoid(chart, { scene, sigmoids, held_out: { indices, decision }, status, message }) {
  const [sigmoid, sides] = [sigmoids?.[0] ?? { A: 0, B: 0 }, sidesOf(scene)];
  const marks = indices.map((index, at) => ({
    classIndex: scene.points[index].classIndex,
    at: /** @type {Pair} */ ([decision[0][at], Number(sides[index] > 0)]),
  }));
  const least = Math.min(...[-1, 1].map((side) => sides.filter((each) => each === side).length));
  const finding = [
    sigmoid.A
      ? `It is ½ at f = ${formatScore(scoreAt(sigmoid, 0.5))}, while the class is still decided at f = 0.`
      : "Held-out f does not rise with the class, so the probability is the same everywhere.",
    least < FEW && `With only ${formatCount(least)} points in a class, it is a rough guess.`,
    status !== "optimal" && message,
  ]
    .filter(Boolean)
    .join(" ");
  drawSigmoid(chart, sigmoid, marks, {
    title: `probability of ${positiveTitle(scene)}`,
    summary: `Platt’s probability against f. ${finding}`,
  });
  setText(byId("sigmoid-finding"), finding);
}

/** @type {(chart: Chart, judged: Api<"EvaluateReply">, scene: Scene) => void} */
function showReliability(chart, { test, status, message }, scene) {
  if (!test?.reliability || test.log_loss === null) return;
  const { reliability: bins, log_loss: loss } = test;
  const subject = pairOf(scene) ? positiveTitle(scene) : "the likeliest class";
  const total = bins.reduce((sum, { count }) => sum + count, 0);
  chart.start({
    x: shareAxis(`stated probability of ${subject}`),
    y: shareAxis("came true"),
    summary: "How often each stated probability came true on the test points.",
  });
  chart.curve(
    [
      [0, 0],
      [1, 1],
    ],
    "faint dashed",
  );
  chart.curve(
    bins.map(({ probability, observed }) => [probability, observed]),
    "solid",
  );
  for (const { probability, observed, count } of bins)
    chart.marker([probability, observed], count < FEW ? "hollow" : "");
  setText(byId("log-loss"), formatNumber(loss));
  setText(
    byId("reliability-note"),
    [
      `Each mark is a group of the ${formatCount(total)} test points, and belongs on the diagonal.`,
      bins.some(({ count }) => count < FEW) && `A hollow one has under ${FEW} points, too few to judge.`,
      status !== "optimal" && message,
    ]
      .filter(Boolean)
      .join(" "),
  );
}

/** @type {(store: Store, isShown: (state: State) => boolean) => import("../../api/panel-requests.js").Measured<Api<"EvaluateReply">>} */
export function mountProbability(store, isShown) {
  const [sigmoidChart, reliabilityChart] = [new Chart("test-sigmoid"), new Chart("test-reliability")];
  const variant = variantChoice(store, "probability", ["sigmoid", "reliability"]);
  /** @param {State} state several classes have a sigmoid for each machine, and so none to show */
  const showsSigmoid = (state) => variant(state) === "sigmoid" && pairOf(state.scene) !== null;
  const calibrated = mountCalibration(store, "test", isShown, { hasLines: true });
  const judged = follow(store, {
    panel: "test",
    id: "reliability",
    inputs: testInputs,
    obstacle: (state) => (isShown(state) && !showsSigmoid(state) ? missingClass(state) : "Measuring…"),
    ask: /** @type {import("../../api/panel-requests.js").Ask<Api<"EvaluateReply">>} */ (
      postTo("evaluate", (state) => ({ ...testFields(state), probability: true }))
    ),
    present(/** @type {Api<"EvaluateReply">} */ reply, asked) {
      if (!reply.test) return reply.message;
      showReliability(reliabilityChart, reply, asked.scene);
    },
  });
  store.watch(
    (state) => [showsSigmoid(state), pairOf(state.scene) === null],
    (state) => {
      show(byId("probability-variants"), pairOf(state.scene));
      show(byId("coupling-note"), !pairOf(state.scene));
      show(byId("sigmoid"), showsSigmoid(state));
      show(byId("reliability"), !showsSigmoid(state));
    },
  );
  renderPanel(
    store,
    "test",
    () => [calibrated.value],
    () => {
      const { reply } = calibrated.value;
      if (reply && pairOf(reply.scene)) showSigmoid(sigmoidChart, reply);
    },
  );
  return judged;
}
