/** Step by step: SMO, subgradient descent, Pegasos and the perceptron, with the proved optimum faint behind. */

import { sceneFields } from "../api/fields.js";
import { follow, missingClass, postTo } from "../api/panel-requests.js";
import { buttonById, byId, setText, show } from "../dom.js";
import { drawLabel } from "../plot/annotations.js";
import { sidesOf } from "../scene/classes.js";
import { changeModel } from "../scene/edits.js";
import { formatCount, formatNumber, subscript } from "../text/numbers.js";
import { chartChoice } from "../ui/chart-choice.js";
import { settingRadios, settingSlider } from "../ui/panel-controls.js";
import { CandidateOverlay, drawHalos } from "./candidate.js";
import { showChanges } from "./steps/changes.js";
import { StepCharts } from "./steps/charts.js";
import { mountPlayer } from "./steps/player.js";
import { seedOf } from "./test/method.js";

/**
 * @typedef {NonNullable<PanelSettings["method"]>} Method
 * @typedef {{reply: Api<"TraceReply">, scene: Scene, method: Method}} Trace
 */

const STEPS = 400;
/** As many as the API gives: for Pegasos, whose steps are small, and for SMO's stop where the problem is not convex. */
const MOST_STEPS = 1000;

/** @param {State} state */
const methodOf = (state) => state.panelSettings.method ?? "smo";

/** @type {(state: State) => {title: string, change: Partial<Model>, obstacle?: string} | null} */
function remedyFor(state) {
  const [method, { space, mode }] = [methodOf(state), state.scene.model];
  if (["subgradient", "perceptron"].includes(method) && space === "kernel")
    return {
      title: "Use the linear space",
      change: { space: "linear" },
      obstacle: "This algorithm moves w itself, and a kernel has no w to show. SMO and Pegasos take kernels.",
    };
  if (["subgradient", "pegasos"].includes(method) && mode === "hard")
    return {
      title: "Use a soft margin",
      change: { mode: "soft" },
      obstacle: "Descent follows the cost of slack downhill, and a hard margin has no slack.",
    };
  return method === "perceptron" && mode === "soft"
    ? { title: "Show the hard margin behind it", change: { mode: "hard" } }
    : null;
}

/** @type {(step: Api<"TraceStep">, tolerance: number) => string} */
function standingOf({ primal, dual, gap }, tolerance) {
  if (dual === null) return "not proved: it has no dual";
  if (primal === null || gap === null) return "not optimal: no separator";
  return gap <= tolerance
    ? "optimal: the gap is closed"
    : `not proved: a gap of ${formatNumber(100 * gap, 2)}%`;
}

/** @type {(reply: Api<"TraceReply">, stepIndex: number) => {name: string, standing: string, caveat?: string}} */
function titlesAt({ optimum, ended, start, steps, tolerance }, stepIndex) {
  const name = `Step ${formatCount(stepIndex)}`;
  if (optimum.status !== "not_a_kernel")
    return { name, standing: standingOf(steps[stepIndex - 1] ?? start, tolerance) };
  if (stepIndex < steps.length) return { name, standing: "no optimum" };
  return ended === "converged"
    ? { name: "SMO’s stop", standing: "no optimum", caveat: "SMO’s stopping point: no optimum" }
    : { name, standing: "SMO has not stopped", caveat: "SMO has not stopped: no optimum" };
}

/** @type {(at: Pair, halfWidth: number, scale: number) => Pair[]} positions for a point's label, above it first */
const around = ([x, y], halfWidth, scale) =>
  [0, -1, 1].flatMap((across) =>
    (across ? [0, -25, 25] : [-25, 25]).map(
      (down) => /** @type {Pair} */ ([x + across * (halfWidth + 8) * scale, y + down * scale]),
    ),
  );

/** @type {(trace: Trace, stepIndex: number) => import("./candidate.js").Drawn} */
function candidateAt({ reply, scene, method }, stepIndex) {
  const { w, b, alphas, moved, decision, norm, margin } = reply.steps[stepIndex - 1] ?? reply.start;
  const [sides, indices] = [sidesOf(scene), new Map(moved.map((index) => [scene.points[index].id, index]))];
  return {
    ...titlesAt(reply, stepIndex),
    scene,
    w,
    b,
    decision,
    alphas: method === "smo" ? alphas : null,
    limits: reply.limits,
    scaling: reply.scaling,
    margin: method === "perceptron" ? margin : norm ? 1 / norm : null,
    terms: alphas?.map((alpha, index) => alpha * sides[index]),
    hasMargins: method !== "perceptron",
    decorate(painter, { marks, viewport }) {
      const moving = drawHalos(painter, marks, new Set(indices.keys()));
      for (const { point, at } of method === "subgradient" ? [] : moving) {
        const number = (indices.get(point.id) ?? 0) + 1;
        const text =
          { smo: `α${subscript(number)}`, pegasos: "drawn" }[String(method)] ??
          `mistake ${formatCount(stepIndex)}`;
        drawLabel(painter, viewport, marks, text, around(at, 14 + 3.2 * text.length, painter.style.scale));
      }
    },
  };
}

/** @param {Store} store */
export function mount(store) {
  const chart = chartChoice(
    store,
    "steps",
    (name, state) => name === "progress" || methodOf(state) === "smo",
  );
  const [charts, candidate] = [new StepCharts(), new CandidateOverlay(store, "steps")];
  /** @type {Slice<{trace: Trace | null}>} */
  const shown = store.slice("trace", { trace: /** @type {Trace | null} */ (null) });
  const lastStep = () => shown.value.trace?.reply.steps.length ?? 0;
  const stepIndexOf = (/** @type {State} */ state) => Math.min(state.panelSettings.step ?? 0, lastStep());
  settingRadios(store, "method", "smo", { step: null });
  settingSlider(store, "step_size", { min: 1e-6, max: 1e9 }, 1);
  mountPlayer(store, stepIndexOf, lastStep);

  follow(store, {
    panel: "steps",
    isLive: true,
    inputs: (state) => [
      state.scene.points,
      state.scene.model,
      methodOf(state),
      state.panelSettings.step_size,
      seedOf(state),
      Boolean(state.result?.isIndefinite),
    ],
    obstacle: (state) => remedyFor(state)?.obstacle ?? missingClass(state),
    ask: postTo("trace", (state) => ({
      ...sceneFields(state.scene),
      method: methodOf(state),
      steps: state.result?.isIndefinite || methodOf(state) === "pegasos" ? MOST_STEPS : STEPS,
      seed: seedOf(state),
      allow_indefinite: true,
      step_size: state.panelSettings.step_size ?? 1,
    })),
    present(/** @type {Api<"TraceReply">} */ reply, asked) {
      shown.set({ trace: { reply, scene: asked.scene, method: methodOf(asked) } });
      return undefined;
    },
    clear: () => shown.value.trace && shown.set({ trace: null }),
    findings: (_, state) => ({
      method: methodOf(state),
      step: stepIndexOf(state),
      steps_left: lastStep() - stepIndexOf(state),
    }),
  });

  store.watch(
    (state) => [shown.value.trace, stepIndexOf(state), chart(state)],
    (state) => {
      const [{ trace }, stepIndex] = [shown.value, stepIndexOf(state)];
      candidate.show(trace && candidateAt(trace, stepIndex));
      if (!trace) return;
      showChanges(trace, stepIndex);
      charts.draw(trace, stepIndex, chart(state));
      // An ordinary end needs no warning, so until then the chart has the room.
      const ordinaryEnds = trace.method === "pegasos" ? ["steps"] : ["converged", "separated"];
      const isOrdinary = ordinaryEnds.includes(trace.reply.ended);
      show(byId("steps-end"), !isOrdinary || stepIndex === lastStep());
      setText(byId("steps-end"), `The trace ends at step ${formatCount(lastStep())}. ${trace.reply.message}`);
    },
  );
  buttonById("steps-redraw").addEventListener("click", () =>
    store.editPanel({ test_seed: seedOf(store.state) + 1 }),
  );
  buttonById("steps-remedy").addEventListener("click", () =>
    changeModel(store, remedyFor(store.state)?.change ?? {}),
  );
  store.watch(
    (state) => [methodOf(state), state.scene.model],
    (state) => {
      const remedy = remedyFor(state);
      show(byId("steps-remedy"), remedy);
      if (remedy) setText(byId("steps-remedy"), remedy.title);
      show(byId("steps-redraw"), methodOf(state) === "pegasos" && !remedy);
      show(byId("setting-step_size-control"), methodOf(state) === "subgradient");
    },
  );
}
