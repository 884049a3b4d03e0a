/** Logistic regression's own probabilities, beside Platt's for the SVM. */

import { Chart } from "../../charts/chart.js";
import { pairOf, sidesOf } from "../../scene/classes.js";
import { classTitle } from "../../text/words.js";
import { renderPanel } from "../../ui/panels.js";
import { LevelTracer } from "../level-tracer.js";
import { mountCalibration, probabilityAt, scoreAt } from "../probabilities/calibration.js";
import { drawProbabilityLines, LINES } from "../probabilities/shading.js";
import { drawSigmoid } from "../probabilities/sigmoid-chart.js";

/** Its f is the logarithm of the odds. */
const LOGISTIC = { A: -1, B: 0 };

/**
 * @param {Store} store
 * @param {(state: State) => boolean} isShown
 * @param {import("../../api/panel-requests.js").Measured<import("../losses.js").LossFit[]>} measured
 */
export function mountLogisticProbability(store, isShown, measured) {
  const chart = new Chart("losses-probability");
  const calibrated = mountCalibration(store, "losses", isShown, { hasLines: false });
  const fitOf = (/** @type {State} */ state) => (isShown(state) && measured.current?.[0]) || null;
  const tracer = new LevelTracer(store, "losses", () => publish());
  /** @type {Overlay["draw"]} the line at ½ is the fit's own boundary, which the panel draws */
  const draw = (painter, axes) => {
    const levels = tracer
      .on(axes)
      ?.levels.map((level, index) => (LINES[index].probability === 0.5 ? null : level));
    if (levels) drawProbabilityLines(painter, axes, levels, { name: "logistic " });
  };
  const publish = () => store.overlay("losses", fitOf(store.state) && { draw }, "logistic");
  store.watch(
    (state) => [state.panel === "losses" && fitOf(state)],
    (state) => {
      const [{ scene, panelSettings }, fit] = [state, fitOf(state)];
      const terms = sidesOf(scene).map(
        (side, index) => (side * (fit?.point_weights[index] ?? 0)) / panelSettings.lambda,
      );
      tracer.follow(
        fit && { scene, w: fit.w, b: fit.b, scaling: fit.scaling, terms },
        LINES.map(({ probability }) => scoreAt(LOGISTIC, probability)),
      );
      publish();
    },
  );
  renderPanel(
    store,
    "losses",
    (state) => [measured.value, calibrated.value, isShown(state)],
    (state) => {
      const [fit, reply] = [fitOf(state), calibrated.current];
      if (!fit || !reply?.sigmoids) return;
      const {
        scene,
        held_out: { indices },
        decision,
      } = reply;
      const marks = indices.map((index) => ({
        classIndex: scene.points[index].classIndex,
        at: /** @type {Pair} */ ([decision[index], probabilityAt(LOGISTIC, fit.decision[index])]),
      }));
      drawSigmoid(chart, reply.sigmoids[0], marks, {
        title: `probability of ${classTitle(scene, pairOf(scene)?.[1] ?? 1)}`,
        summary: "Each point’s probability by logistic regression, beside Platt’s sigmoid of the SVM’s f.",
      });
    },
  );
}
