/** The losses of a regression: what to ask for, what each fit is called, and the chart of the losses. */

import { curveView } from "../../api/solve-scene.js";
import { config } from "../../config.js";
import { pictureOfCurve } from "../../plot/tube.js";
import { usesNu } from "../../scene/tasks.js";
import { extent } from "../../scene/view.js";
import { plotView } from "../../shown-projection.js";

/** @import {Choice, LossFit} from "../losses.js" */

const TUBE = "epsilon_insensitive";
/** Huber's δ beside a tube that has no width. */
const USUAL_DELTA = 0.1;

/** @type {Record<string, string | undefined>} */
export const REGRESSION_NAMES = {
  [`${TUBE} l2`]: "The SVM, with C = 1/λ",
  "huber none": "Huber regression",
  "huber l2": "Huber regression with ℓ2",
};

/** @type {(state: State) => number} the plot's own, which a ν finds */
export const epsilonOf = ({ scene, result }) =>
  (usesNu(scene) ? result?.fit?.epsilon : undefined) ?? scene.model.epsilon ?? 0;

/** @param {State} state */
export const deltaOf = (state) => state.panelSettings.delta ?? (epsilonOf(state) || USUAL_DELTA);

/** @type {(state: State) => Choice[]} all but the tube, which the plot has already */
export function otherRegressions({ scene, panelSettings: { penalty } }) {
  const losses = Object.keys(config.regressionLosses).filter((loss) => loss !== TUBE);
  const plain =
    scene.model.space === "kernel" ? [] : [{ loss: "squared", penalty: /** @type {const} */ ("none") }];
  return [...losses.map((loss) => ({ loss, penalty })), ...plain];
}

/** @param {State} state */
export function regressionFields(state) {
  const view = plotView(state);
  return {
    standardize_target: state.scene.model.standardize_target,
    epsilon: epsilonOf(state),
    delta: deltaOf(state),
    loss_curves: true,
    view: view && curveView(view),
  };
}

/** @type {(reply: Api<"RegressionFitReply">) => Pick<LossFit, "decision" | "contours">} the fields that a classifier's fit has */
export const asLossFit = ({ fitted, curve }) => ({
  decision: fitted,
  contours: curve && pictureOfCurve(curve).contours,
});

/** @type {(chart: import("../../charts/chart.js").Chart, fit: LossFit, points: Point[]) => void} */
export function drawRegressionLosses(chart, { loss, losses, errors = [], loss_curves: given }, points) {
  const curves = given ?? {};
  const [tube, own] = [curves[TUBE], curves[loss]];
  const top = Math.max(1.08 * extent(losses)[1], own[0][1] / 2, 1.2 * tube[0][1]) || 1;
  chart.start({
    x: { range: extent(own.map(([error]) => error)), title: "y − f" },
    y: { range: [0, top], title: "loss" },
    summary: `The ${config.regressionLosses[loss].title} loss against y − f, with the points on it, beside the other losses.`,
  });
  const looks = ["dashed", "dotted"];
  chart.namedCurves(
    Object.entries(curves).map(([name, positions]) => ({
      name: name === "huber" ? "Huber" : config.regressionLosses[name].title.toLowerCase(),
      positions,
      look: name === loss ? "solid" : (looks.shift() ?? "faint"),
    })),
  );
  chart.points(points, (index) => [errors[index], losses[index]]);
}
