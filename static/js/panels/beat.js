/** Beat the SVM: a line of the user's own, and how its margin compares. */

import { Candidate } from "../api/candidate.js";
import { sampleFields, spaceKey } from "../api/fields.js";
import { follow, missingClass, postTo } from "../api/panel-requests.js";
import { buttonById, byId, inputById, setText, show } from "../dom.js";
import { isTaskOpen, openStep } from "../lessons/state.js";
import { hasPlane } from "../plot/projection.js";
import { roundStep, roundTo } from "../plot/ticks.js";
import { sidesOf } from "../scene/classes.js";
import { changeModel } from "../scene/edits.js";
import { COORDINATE_RANGE } from "../scene/scene.js";
import { hasTypedBoundary } from "../shown-model.js";
import { formatCount, formatMargin, formatNumber } from "../text/numbers.js";
import { chartChoice } from "../ui/chart-choice.js";
import { settingBox, settingSlider } from "../ui/panel-controls.js";
import { slider } from "../ui/slider.js";
import { BeatCharts } from "./beat/charts.js";
import { mountCoefficients } from "./beat/coefficients.js";
import { mountFormula } from "./beat/formula.js";
import { LineOverlay } from "./beat/overlay.js";
import { holdLineStill, normalAt, shifted, TOO_FAR, userLine } from "./beat/user-line.js";
import { missingPlane, offerPlane } from "./plane-offer.js";

/** @typedef {Having<Api<"SeparatorsReply">, "line">} Reply */

/** @type {(reply: Reply, isWithheld: boolean) => string} */
function verdict({ status, message, svm, line }, isWithheld) {
  const wrong = `${formatCount(line.misclassified)} ${line.misclassified === 1 ? "point is" : "points are"} on the wrong side.`;
  if (!svm) return status === "not_separable" ? `${wrong} No line separates these points.` : message;
  if (line.misclassified) return wrong;
  const share = line.margin / svm.margin;
  if (share > 0.995) return "You have matched the SVM. No line does better.";
  if (isWithheld) return "It separates the classes, but another line has a wider margin.";
  return `It separates the classes, with ${Math.floor(100 * share)}% of the best margin.`;
}

/** @type {(state: State) => boolean} a step that shows nothing of this panel is about the line alone */
const leavesOutMargin = (state) => openStep(state)?.companion === "none";

/** @type {(state: State) => boolean} a lesson's step decides for itself when this panel shows */
const withholdsBest = (state) => !state.panelSettings.show_svm && !openStep(state);

/** @type {(reply: Reply, asked: State) => Candidate} */
function candidateOf({ line }, asked) {
  const { scene, panelSettings } = asked;
  const length = panelSettings.w_length ?? 1;
  const sides = sidesOf(scene);
  const countOn = (/** @type {number} */ way) =>
    sides.filter((side, index) => way * side * line.distances[index] > 0).length;
  const flip = { label: "Flip it", settings: { angle: Math.round(10 * ((line.angle + 180) % 360)) / 10 } };
  return new Candidate({
    name: "Your line",
    isUsers: true,
    scene,
    // A right angle's cosine is not quite 0 in floating point.
    w: normalAt(line.angle).map((part) => (Math.abs(part) < 1e-12 ? 0 : length * part)),
    b: length * line.offset,
    decision: line.distances.map((distance) => length * distance),
    margin: leavesOutMargin(asked) ? undefined : line.margin,
    ...(countOn(-1) > countOn(1) && { advice: { text: "It faces the wrong way.", remedy: flip } }),
  });
}

/** @param {Store} store */
export function mount(store) {
  /** @type {Candidate | null} */
  let candidate = null;
  const charts = new BeatCharts(store);
  chartChoice(store, "beat");
  settingSlider(store, "angle", { min: 0, max: 360, digits: 4 });
  settingSlider(store, "w_length", { min: 1e-6, max: 1e6, digits: 4 }, 1);
  settingBox(store, "show_svm");
  settingBox(store, "show_fan");
  const setShift = slider("beat-shift", COORDINATE_RANGE, (b, step) => {
    const through = shifted(store.state, b);
    if (through) store.editPanel({ through }, step);
    else store.notify(TOO_FAR);
  });
  mountCoefficients(store);
  mountFormula(store);
  holdLineStill(store);
  offerPlane(store, "beat", (state) => !hasTypedBoundary(state));
  buttonById("beat-hard").addEventListener("click", () => changeModel(store, { mode: "hard" }));

  const measured = follow(store, {
    panel: "beat",
    isLive: true,
    inputs: (state) => [
      // The line's position depends on the scaling, which comes with the SVM's result.
      String(state.result?.scaling?.mean),
      state.formulaVersion,
      state.scene.points,
      spaceKey(state.scene.model),
      state.panelSettings.angle,
      state.panelSettings.through,
      state.panelSettings.w_length,
      leavesOutMargin(state),
      withholdsBest(state),
    ],
    obstacle: (state) =>
      (hasTypedBoundary(state) && "Measuring…") || missingPlane(state, "A line") || missingClass(state),
    ask: /** @type {import("../api/panel-requests.js").Ask<Reply>} */ (
      postTo("separators", (state) => {
        const { angle, through } = userLine(state);
        return {
          ...sampleFields(state.scene),
          line: { angle, through, length: state.panelSettings.w_length ?? 1 },
        };
      })
    ),
    present(/** @type {Reply} */ reply, asked) {
      candidate = candidateOf(reply, asked);
      setText(byId("beat-own"), formatMargin(reply.line.margin));
      const isWithheld = withholdsBest(asked);
      setText(byId("beat-best"), !reply.svm ? "none" : isWithheld ? "?" : formatNumber(reply.svm.margin));
      show(byId("beat-peak"), reply.svm);
      setText(byId("beat-verdict"), verdict(reply, isWithheld));
      setText(byId("beat-functional"), formatNumber(reply.line.functional_margin));
      charts.draw(reply, asked.scene, isWithheld);
    },
    findings: ({ line, svm }) => ({
      own_error: line.misclassified / line.distances.length,
      own_margin: line.margin,
      own_margin_share: svm && line.margin / svm.margin,
    }),
  });
  new LineOverlay(store, measured, () => candidate);

  store.watch(
    (state) => [
      state.panel,
      state.panelSettings,
      state.scene.model,
      state.formulaVersion,
      isTaskOpen(state),
      Boolean(state.result?.scaling),
      state.isDragging ? null : state.scene.points,
    ],
    (state) => {
      if (state.panel !== "beat") return;
      const { model, points } = state.scene;
      show(byId("beat-soft"), model.mode === "soft" && state.panelSettings.show_svm && !isTaskOpen(state));
      show(byId("beat-shift-control"), model.bias);
      if (!hasPlane(state) || !points.length) return;
      const { b, bRange } = userLine(state);
      const step = roundStep((bRange[1] - bRange[0]) / 400);
      Object.assign(inputById("beat-shift-slider"), {
        min: roundTo(bRange[0], step),
        max: roundTo(bRange[1], step),
        step,
      });
      // Only a b of 0 may read 0, or typing 0 would change nothing.
      setShift(roundTo(b, step / 10) || roundTo(b, step / 1e4));
    },
  );
}
