/** Measures the SVM's sigmoids while a panel shows them, and shades the plot by its probabilities. */

import { post } from "../../api/client.js";
import { sceneFields } from "../../api/fields.js";
import { follow, missingClass } from "../../api/panel-requests.js";
import { config } from "../../config.js";
import { pairOf } from "../../scene/classes.js";
import { plotView, projectionInView } from "../../shown-projection.js";
import { formatShare } from "../../text/numbers.js";
import { classTitle } from "../../text/words.js";
import { LevelTracer, svmClassifier } from "../level-tracer.js";
import { seedOf } from "../test/method.js";
import { drawProbabilityLines, LINES, paintShades } from "./shading.js";

/**
 * @import {Level} from "../../plot/contours.js"
 * @typedef {Api<"CalibrationOptimal" | "CalibrationInexact"> & Context} Calibrated
 * @typedef {object} Context
 * @property {Scene} scene
 * @property {string} tracedIn the name of the projection that `levels` belong to
 * @property {number[]} decision one machine's f at each point
 * @property {ClassIndex[]} classes
 * @property {Level[][] | null} levels for each of several classes
 */

/** @type {(sigmoid: Api<"SigmoidReply">, f: number) => number} of the positive side */
export const probabilityAt = ({ A, B }, f) => 1 / (1 + Math.exp(A * f + B));

/** @type {(sigmoid: Api<"SigmoidReply">, probability: number) => number} */
export const scoreAt = ({ A, B }, probability) => (Math.log(1 / probability - 1) - B) / A;

const SHADED = config.probabilityLevels.filter((probability) => probability >= 0.5);
/** Of the positive side. One machine's two classes share their contours. */
const BOTH_SIDES = [...SHADED, ...SHADED.map((probability) => 1 - probability)];

/** @param {State} state one machine's contours are those of f, which are traced as it changes */
const viewOf = (state) => (pairOf(state.scene) ? null : plotView(state));

/** @type {(state: State, signal: AbortSignal) => Promise<Calibrated | {status: string, message: string, sigmoids?: null}>} */
async function calibrate(state, signal) {
  const [{ scene }, view] = [state, viewOf(state)];
  const body = { ...sceneFields(scene), probability: true, seed: seedOf(state), brief: true, view };
  const reply = await post(pairOf(scene) ? "solve" : "multiclass", body, signal);
  const { status, message, calibration, classes } = reply;
  if (!calibration?.sigmoids) return calibration ?? { status, message };
  const levels = "machines" in reply ? reply.probability_levels : null;
  const decision = ("decision" in reply && reply.decision) || [];
  return {
    scene,
    tracedIn: projectionInView(state).name,
    classes,
    decision,
    levels,
    ...calibration,
  };
}

/** @type {(tracer: LevelTracer, calibrated: Calibrated, sigmoid: Api<"SigmoidReply">, hasLines: boolean) => Overlay} */
function overlayOfPair(tracer, { scene }, sigmoid, hasLines) {
  const positive = classTitle(scene, pairOf(scene)?.[1] ?? 1);
  return {
    isAboutFit: true,
    hasProbabilityLines: hasLines && sigmoid.A < 0,
    describe: (f) => `probability of ${positive}: ${formatShare(probabilityAt(sigmoid, f))}`,
    shade(painter, axes) {
      const [traced, { colours }] = [tracer.on(axes), painter.style];
      if (!traced) return;
      const [above, below] = [traced.levels.slice(0, SHADED.length), traced.levels.slice(SHADED.length)];
      paintShades(
        painter,
        axes,
        colours.positive,
        above.map(({ rings }) => rings),
      );
      paintShades(
        painter,
        axes,
        colours.negative,
        below.map(({ rings }) => [traced.bounds, ...rings]),
      );
    },
    draw(painter, axes) {
      const levels = hasLines && tracer.on(axes)?.levels;
      if (levels)
        drawProbabilityLines(
          painter,
          axes,
          LINES.map(({ probability }) => levels[BOTH_SIDES.indexOf(probability)]),
        );
    },
  };
}

/** @type {(calibrated: Calibrated, levels: Level[][]) => Overlay} */
function overlayOfClasses({ classes, tracedIn }, levels) {
  /** @type {(axes: Axes) => Level[][]} */
  const inView = (axes) => (axes.isInput && axes.projection?.name === tracedIn ? levels : []);
  /** @type {(own: Level[], probability: number) => Level} */
  const at = (own, probability) => own[config.probabilityLevels.indexOf(probability)];
  return {
    hasProbabilityLines: true,
    shade(painter, axes) {
      for (const [index, own] of inView(axes).entries())
        paintShades(
          painter,
          axes,
          painter.style.classColours[classes[index]],
          SHADED.map((each) => at(own, each).rings),
        );
    },
    draw(painter, axes) {
      for (const [index, own] of inView(axes).entries()) {
        const look = { colour: painter.style.classColours[classes[index]], isLabelled: index === 0 };
        drawProbabilityLines(
          painter,
          axes,
          LINES.map(({ probability }) => at(own, probability)),
          look,
        );
      }
    },
  };
}

/**
 * @param {Store} store
 * @param {string} panel
 * @param {(state: State) => boolean} isShown
 * @param {{hasLines: boolean}} options
 */
export function mountCalibration(store, panel, isShown, { hasLines }) {
  /** @type {import("../../api/panel-requests.js").Measured<Calibrated>} */
  const measured = follow(store, {
    panel,
    id: `${panel}-calibration`,
    inputs: (state) => [state.scene.points, state.scene.model, seedOf(state), viewOf(state)],
    obstacle: (state) => (isShown(state) ? missingClass(state) : "Measuring…"),
    ask: calibrate,
    present: ({ sigmoids, message }) => (sigmoids ? undefined : message),
  });
  /** In a drag the last sigmoid shades the new f, but another model's would be far off. */
  const usable = () => {
    const { reply } = measured.value;
    return reply?.scene.model === store.state.scene.model ? reply : null;
  };
  const tracer = new LevelTracer(store, panel, () => publish());
  const publish = () => {
    const [reply, { scene }] = [usable(), store.state];
    const [sigmoid] = (reply && pairOf(reply.scene) && reply.sigmoids) || [];
    const levels = reply?.scene.points === scene.points && reply.levels;
    const overlay =
      reply &&
      (sigmoid
        ? overlayOfPair(tracer, reply, sigmoid, hasLines)
        : levels
          ? overlayOfClasses(reply, levels)
          : null);
    store.overlay(
      panel,
      overlay && { ...overlay, ...(reply?.status === "inexact" && { isUnproved: true }) },
      "probabilities",
    );
  };
  store.watch(
    (state) => [usable(), usable() && state.result, usable() && state.scene.points],
    ({ result }) => {
      const sigmoid = usable()?.sigmoids?.[0];
      tracer.follow(
        sigmoid?.A ? svmClassifier(result) : null,
        BOTH_SIDES.map((each) => (sigmoid ? scoreAt(sigmoid, each) : 0)),
      );
      publish();
    },
  );
  return measured;
}
