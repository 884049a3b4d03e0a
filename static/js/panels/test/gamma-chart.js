/** Training and test error over γ. Dragging across it sets γ. */

import { follow, missingClass, postTo } from "../../api/panel-requests.js";
import { lowestError } from "../../charts/captions.js";
import { Chart } from "../../charts/chart.js";
import { byId, setText } from "../../dom.js";
import { changeModel } from "../../scene/edits.js";
import { hasTarget } from "../../scene/tasks.js";
import { extent } from "../../scene/view.js";
import { renderPanel } from "../../ui/panels.js";
import { logStop } from "../../ui/slider.js";
import { foldsOf, gammasFor, measureOf, methodOf, sampleInputs, testFields } from "./method.js";

/** The slider's stops, from 0.01 to 1,000. A large scene measures only some of them. */
const STOPS = Array.from({ length: 51 }, (_, index) => logStop(index - 20));
const FINE_POINTS = 300;
/** A smaller rise in the test error may be chance. */
const CLEAR_RISE = 0.02;

/** @param {State} state */
function request(state) {
  const work = state.scene.points.length * (methodOf(state) === "k_fold" ? foldsOf(state) : 1);
  const stride = work <= FINE_POINTS ? 1 : work <= 5 * FINE_POINTS ? 2 : 5;
  return {
    ...testFields(state),
    gammas: gammasFor(
      state.scene,
      STOPS.filter((_, index) => index % stride === 0),
    ),
  };
}

/** @type {(store: Store, isShown: (state: State) => boolean, floorOf: () => number | undefined) => void} `floorOf` gives the Bayes error, if it is shown */
export function mountGammaChart(store, isShown, floorOf) {
  const chart = new Chart("gamma-errors").scrub((gamma, step) =>
    changeModel(store, { gamma: logStop(Math.round(10 * Math.log10(gamma))) }, step),
  );
  const measured = follow(store, {
    panel: "test",
    id: "gamma",
    inputs: (state) => [...sampleInputs(state), JSON.stringify({ ...state.scene.model, gamma: 0 })],
    obstacle: (state) => (isShown(state) ? missingClass(state) : "Measuring…"),
    ask: postTo("gamma-curve", request),
    present(/** @type {Api<"GammaCurveReply">} */ reply) {
      if (reply.steps.length < 2) return reply.message;
      setText(byId("gamma-note"), reply.status === "optimal" ? "" : reply.message);
    },
  });

  renderPanel(
    store,
    "test",
    (state) => [measured.value, state.scene.model.gamma, floorOf()],
    ({ scene }) => {
      const [{ model }, measure, steps] = [scene, measureOf(scene), measured.value.reply?.steps];
      if (!steps) return;
      const worst = Math.max(
        hasTarget(scene) ? 0 : 0.1,
        ...steps.flatMap((step) => [step.training_error, step.test_error]),
      );
      const best = steps.reduce((one, other) => (other.test_error < one.test_error ? other : one));
      const last = steps[steps.length - 1];
      const isOverfitted =
        last.test_error > best.test_error + CLEAR_RISE * measure.unit(best.test_error) &&
        last.training_error <= best.training_error;
      const summary = lowestError(
        `Test ${measure.name}`,
        "γ",
        steps.map((step) => [step.gamma, step.test_error]),
        measure.format,
      );
      setText(
        byId("gamma-finding"),
        isOverfitted
          ? `${summary} At the largest γ it is higher, though training ${measure.name} is not: the SVM overfits.`
          : summary,
      );
      chart.start({
        x: {
          range: extent(steps.map(({ gamma }) => gamma)),
          isLog: true,
          title: "γ, the kernel’s scale",
          ends: ["smoother", "wigglier"],
        },
        y: {
          range: [0, 1.12 * worst || 1],
          format: measure.tick,
          title: measure.title,
        },
        summary: `Training and test error against γ. ${summary}`,
      });
      chart.verticalLine(model.gamma, "cursor");
      const floor = floorOf();
      if (floor !== undefined) {
        chart.horizontalLine(floor, "dash-dot bayes");
        chart.label("best possible", [last.gamma, floor], [-4, -8]);
      }
      const here = steps.find(({ gamma }) => gamma === model.gamma);
      const names = /** @type {const} */ (["training", "test"]);
      chart.namedCurves(
        names.map((name) => ({
          name: here ? `${name} ${measure.format(here[`${name}_error`])}` : name,
          positions: steps.map((step) => [step.gamma, step[`${name}_error`]]),
          look: name === "test" ? "solid bold" : "dashed",
        })),
        here?.gamma,
      );
      if (!here) return;
      chart.marker([here.gamma, here.training_error], "hollow");
      chart.marker([here.gamma, here.test_error]);
    },
  );
}
