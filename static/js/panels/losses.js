/** Other losses and penalties on the same points, beside the SVM. */

import { post } from "../api/client.js";
import { sampleFields, spaceKey, testSourceFields } from "../api/fields.js";
import { follow, missingClass } from "../api/panel-requests.js";
import { config } from "../config.js";
import { byId, setText, show } from "../dom.js";
import { PARAMETER_RANGE } from "../scene/scene.js";
import { featureCountOf, hasTarget } from "../scene/tasks.js";
import { plotView, projectionInView } from "../shown-projection.js";
import { formatCount, formatNumber, formatScore } from "../text/numbers.js";
import { chartChoice } from "../ui/chart-choice.js";
import { settingBox, settingRadios, settingSlider } from "../ui/panel-controls.js";
import { slider } from "../ui/slider.js";
import { LossCharts } from "./losses/charts.js";
import { FeatureChart } from "./losses/features.js";
import { fitsOverlay } from "./losses/overlay.js";
import { mountLogisticProbability } from "./losses/probability.js";
import {
  asLossFit,
  deltaOf,
  epsilonOf,
  otherRegressions,
  REGRESSION_NAMES,
  regressionFields,
} from "./losses/regression.js";

/**
 * @typedef {Pick<PanelSettings, "loss" | "penalty">} Choice
 * @typedef {Partial<Pick<Api<"RegressionFitReply">, "errors" | "rmse" | "loss_curves">> & {loss: string, label: string}} Extras
 * @typedef {Omit<Api<"FitOptimal">, "status"> & Pick<Api<"FitReply">, "status"> & Extras} LossFit
 * with `no_minimum` its numbers are null. A regression's is given this shape by `asLossFit`.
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
  ...REGRESSION_NAMES,
};

/** @param {Choice} choice */
const titleOf = ({ loss, penalty }) =>
  KNOWN_AS[`${loss} ${penalty}`] ??
  `${(config.losses[loss] ?? config.regressionLosses[loss]).title} loss with ${penalty === "none" ? "no penalty" : penalty.replace("l", "ℓ")}`;

/** A longer w is summed up in words. */
const MAX_LISTED = 4;

/** @param {State} state */
const isWideLinear = ({ scene }) => featureCountOf(scene) > 2 && scene.model.space === "linear";

/** @param {State} state the plot draws a straight boundary by itself */
const viewOf = (state) =>
  state.scene.model.space === "linear" && !hasTarget(state.scene) ? null : plotView(state);

/** @type {(state: State) => Choice} */
const chosenIn = ({ scene, panelSettings: { loss, regression_loss, penalty } }) => ({
  loss: hasTarget(scene) ? (regression_loss ?? "squared") : loss,
  penalty,
});

/** @type {(scene: Scene, choice: Choice) => string} */
function labelOf(scene, choice) {
  if (!hasTarget(scene)) return config.losses[choice.loss].title.toLowerCase();
  const squared = { none: "least squares", l2: "ridge", l1: "LASSO" }[choice.penalty];
  return { squared, huber: "Huber" }[choice.loss] ?? "tube";
}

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
  const [{ scene, panelSettings }, chosen, isRegression] = [state, chosenIn(state), hasTarget(state.scene)];
  const body = {
    ...sampleFields(scene),
    ...(isRegression ? regressionFields(state) : { view: viewOf(state) }),
  };
  const extras = {
    landscape: true,
    ...(isWideLinear(state) && !isRegression && { generalization: true, ...testSourceFields(scene) }),
  };
  const others = isRegression
    ? otherRegressions(state)
    : Object.keys(config.losses).map((loss) => ({ ...chosen, loss }));
  /** @type {LossFit[]} */
  const fits = [];
  for (const choice of [chosen, ...(panelSettings.all_losses ? others : [])]) {
    const [{ loss, penalty }, label] = [choice, labelOf(scene, choice)];
    if (fits.some((fit) => fit.label === label)) continue;
    const strength = penalty === "none" ? { lambda: 0 } : { penalty, lambda: panelSettings.lambda };
    const reply = await post("fit", { ...body, loss, ...strength, ...(choice === chosen && extras) }, signal);
    fits.push(/** @type {LossFit} */ ({ ...reply, ...("fitted" in reply && asLossFit(reply)), loss, label }));
  }
  return fits;
}

/** @param {LossFit} fit */
function describe({ status, message, w, residual, errors }) {
  const proof = status === "optimal" ? "Proved optimal" : message.replace(/\.$/, "");
  const isFlat = !errors && w?.every((part) => part === 0);
  return `${proof}: residual ${formatNumber(residual, 1)}.${isFlat ? " With w = 0 there is no boundary." : ""}`;
}

/** @param {Store} store */
export function mount(store) {
  const [charts, features] = [new LossCharts(), new FeatureChart()];
  settingRadios(store, "loss");
  settingRadios(store, "regression_loss", "squared");
  settingRadios(store, "penalty");
  const setDelta = slider("setting-delta", PARAMETER_RANGE, (delta, step) =>
    store.editPanel({ delta }, step),
  );
  store.watch(
    (state) => [chosenIn(state).loss === "huber" && deltaOf(state)],
    (state) => {
      show(byId("setting-delta-control"), chosenIn(state).loss === "huber");
      setDelta(deltaOf(state));
    },
  );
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
      const [{ loss, penalty }, { lambda, all_losses }] = [chosenIn(state), state.panelSettings];
      const { points, model, test } = state.scene;
      const widths =
        hasTarget(state.scene) && String([epsilonOf(state), deltaOf(state), model.standardize_target]);
      return [points, test, spaceKey(model), viewOf(state), loss, penalty, lambda, all_losses, widths];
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
      const title = titleOf(chosenIn(asked));
      setText(byId("losses-title"), title);
      const coefficients = fit.w ? `w ${inBrief(fit.w)}, ` : "";
      const score = fit.rmse === undefined ? "" : `, RMSE ${formatNumber(fit.rmse)}`;
      setText(byId("losses-numbers"), `${coefficients}b = ${formatScore(fit.b)}${score}`);
      show(byId("losses-unseen"), hasTarget(scene) && !viewOf(asked));
      setText(byId("losses-proof"), describe(fit));
      charts.draw(fit, scene, panelSettings);
      if (isWideLinear(asked)) features.draw(fit, scene);
      store.overlay("losses", fitsOverlay(fits, scene, title, projectionInView(asked).name));
    },
    clear: () => store.overlay("losses", null),
    findings: ([fit], state) => ({
      ...chosenIn(state),
      delta: hasTarget(state.scene) ? deltaOf(state) : null,
      zero_weights: fit.w?.filter((part) => part === 0).length,
      weighted_points: fit.point_weights.filter(Boolean).length,
    }),
  });
  const chart = chartChoice(store, "losses", (name, state) => {
    if (name === "probability") return chosenIn(state).loss === "logistic";
    return name === "features" ? isWideLinear(state) : name !== "ball" || measured.value.reply?.[0].landscape;
  });
  mountLogisticProbability(store, (state) => chart(state) === "probability", measured);
}
