/** Other losses and penalties on the same points, beside the SVM. */

import { post } from "../api/client.js";
import { sampleFields, spaceKey, testSourceFields } from "../api/fields.js";
import { follow, missingClass } from "../api/panel-requests.js";
import { config } from "../config.js";
import { byId, setText, show } from "../dom.js";
import { PARAMETER_RANGE, widthOf } from "../scene/scene.js";
import { plotView, projectionInView } from "../shown-projection.js";
import { formatCount, formatNumber, formatScore } from "../text/numbers.js";
import { chartChoice } from "../ui/chart-choice.js";
import { settingBox, settingRadios, settingSlider } from "../ui/panel-controls.js";
import { LossCharts } from "./losses/charts.js";
import { FeatureChart } from "./losses/features.js";
import { fitsOverlay } from "./losses/overlay.js";

/**
 * @typedef {{axes: Pair, half_width: number, radius: number, touching: Pair[][], others: Pair[][]}} Landscape
 * @typedef {object} LossFit
 * @property {string} loss
 * @property {"optimal" | "inexact" | "no_minimum"} status
 * @property {string} message
 * @property {number[] | null} w
 * @property {number} b
 * @property {number} residual
 * @property {number[]} decision
 * @property {number[]} losses
 * @property {number[]} point_weights
 * @property {{boundary: Pair[][]} | null} contours
 * @property {Landscape | null} landscape
 * @property {Scaling | null} scaling
 * @property {{test_method: string | null, test_error: number | null, l2: number, l1: number | null} | null} generalization
 */

/** @type {Record<string, string | undefined>} */
const KNOWN_AS = {
  "hinge l2": "The SVM, with C = 1/λ",
  "squared none": "Least squares",
  "squared l2": "Ridge regression",
  "squared l1": "LASSO",
  "logistic none": "Logistic regression",
  "logistic l2": "Logistic regression with ℓ2",
  "logistic l1": "Logistic regression with ℓ1",
};

/** @param {PanelSettings} settings */
const titleOf = ({ loss, penalty }) =>
  KNOWN_AS[`${loss} ${penalty}`] ??
  `${config.losses[loss].title} loss with ${penalty === "none" ? "no penalty" : penalty.replace("l", "ℓ")}`;

/** A longer w is summed up in words. */
const MAX_LISTED = 4;

/** @param {State} state */
const isWideLinear = ({ scene }) => widthOf(scene) > 2 && scene.model.space === "linear";

/** @param {State} state the plot draws a straight boundary by itself */
const viewOf = (state) => (state.scene.model.space === "linear" ? null : plotView(state));

/** @param {number[]} w */
const inBrief = (w) =>
  w.length > MAX_LISTED
    ? `uses ${formatCount(w.filter(Boolean).length)} of ${formatCount(w.length)} features`
    : `= (${w.map((part) => formatNumber(part)).join(", ")})`;

/**
 * The chosen loss first, and then any others.
 * @param {State} state
 * @param {AbortSignal} signal
 * @returns {Promise<LossFit[]>}
 */
async function fitAll(state, signal) {
  const { loss: chosen, penalty, lambda, all_losses } = state.panelSettings;
  const body = {
    ...sampleFields(state.scene),
    view: viewOf(state),
    ...(penalty === "none" ? { lambda: 0 } : { penalty, lambda }),
  };
  const extras = {
    landscape: true,
    ...(isWideLinear(state) && { generalization: true, ...testSourceFields(state.scene) }),
  };
  const fits = [];
  for (const loss of new Set([chosen, ...(all_losses ? Object.keys(config.losses) : [])]))
    fits.push({ ...(await post("fit", { ...body, loss, ...(loss === chosen && extras) }, signal)), loss });
  return fits;
}

/** @param {LossFit} fit */
function describe({ status, message, w, residual }) {
  const proof = status === "optimal" ? "Proved optimal" : message.replace(/\.$/, "");
  const isFlat = w?.every((part) => part === 0);
  return `${proof}: residual ${formatNumber(residual, 1)}.${isFlat ? " With w = 0 there is no boundary." : ""}`;
}

/** @param {Store} store */
export function mount(store) {
  const [charts, features] = [new LossCharts(), new FeatureChart()];
  settingRadios(store, "loss");
  settingRadios(store, "penalty");
  settingSlider(store, "lambda", PARAMETER_RANGE);
  settingBox(store, "all_losses");
  store.watch(
    (state) => [state.panelSettings.penalty],
    (state) => show(byId("setting-lambda-control"), state.panelSettings.penalty !== "none"),
  );

  const measured = follow(store, {
    panel: "losses",
    isLive: true,
    inputs(state) {
      const { loss, penalty, lambda, all_losses } = state.panelSettings;
      const { points, model, test } = state.scene;
      return [points, test, spaceKey(model), viewOf(state), loss, penalty, lambda, all_losses];
    },
    obstacle: (state) =>
      state.scene.model.space === "kernel" && state.panelSettings.penalty !== "l2"
        ? "A kernel works only with the ℓ2 penalty. Choose that, or a feature map."
        : missingClass(state),
    ask: fitAll,
    present(fits, asked) {
      const [[fit], { scene, panelSettings }] = [fits, asked];
      if (fit.status === "no_minimum")
        return "There is no minimum. A boundary has no point on its wrong side, so a longer w always lowers this loss. Add a penalty.";
      setText(byId("losses-title"), titleOf(panelSettings));
      const coefficients = fit.w ? `w ${inBrief(fit.w)}, ` : "";
      setText(byId("losses-numbers"), `${coefficients}b = ${formatScore(fit.b)}`);
      setText(byId("losses-proof"), describe(fit));
      charts.draw(fit, scene, panelSettings);
      if (isWideLinear(asked)) features.draw(fit, scene);
      store.overlay("losses", fitsOverlay(fits, scene, titleOf(panelSettings), projectionInView(asked).name));
    },
    clear: () => store.overlay("losses", null),
    findings: ([fit], { panelSettings: { loss, penalty } }) => ({
      loss,
      penalty,
      zero_weights: fit.w?.filter((part) => part === 0).length,
      weighted_points: fit.point_weights.filter(Boolean).length,
    }),
  });
  chartChoice(store, "losses", (name, state) =>
    name === "features" ? isWideLinear(state) : name !== "ball" || measured.value.reply?.[0].landscape,
  );
}
