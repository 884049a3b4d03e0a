/** The regularization path over C. Dragging across a chart sets C. */

import { sampleFields, spaceKey, testSourceFields } from "../api/fields.js";
import { follow, missingClass, postTo } from "../api/panel-requests.js";
import { fromEndToEnd, lowestError } from "../charts/captions.js";
import { Chart } from "../charts/chart.js";
import { byId, setText } from "../dom.js";
import { changeModel } from "../scene/edits.js";
import { PARAMETER_RANGE } from "../scene/scene.js";
import { extent } from "../scene/view.js";
import { formatCount, formatNumber, formatPercent } from "../text/numbers.js";
import { TEST_METHODS } from "../text/words.js";
import { chartChoice, chartSetting } from "../ui/chart-choice.js";
import { renderPanel } from "../ui/panels.js";
import { logStop, slider } from "../ui/slider.js";
import { drawAlphas } from "./path/alphas.js";

/**
 * @typedef {Omit<Api<"PathStep">, "warm" | "alphas">} Numbers
 * @typedef {{fields: (keyof Numbers)[], names?: string[], caption?: (curves: import("../charts/captions.js").Curve[]) => string, format: (value: number) => string, tick?: (value: number) => string, isLog?: boolean, title: string}} Plan
 */

/** These match the slider's stops, so each of its values is on the path. A large scene uses every other one. */
const COSTS = Array.from({ length: 71 }, (_, index) => logStop(index - 30));
const FINE_POINTS = 500;

/** @param {Scene} scene */
const stopsFor = ({ points }) => COSTS.filter((_, index) => points.length <= FINE_POINTS || index % 2 === 0);

/** @param {Scene} scene */
const isBetweenStops = (scene) => scene.model.mode === "soft" && !stopsFor(scene).includes(scene.model.C);

/** @param {State} state */
const showsAlphas = (state) => chartSetting(state).name === "alphas";

/** @type {(state: State, costs: number[]) => object} */
const request = (state, costs) => ({
  ...sampleFields(state.scene),
  costs,
  alphas: showsAlphas(state),
  ...testSourceFields(state.scene),
});

/** @param {State} state */
const inputs = (state) => [
  state.scene.points,
  state.scene.test,
  spaceKey(state.scene.model),
  showsAlphas(state),
];

/** @type {Record<string, Plan>} */
const CHARTS = {
  margin: {
    fields: ["margin"],
    caption: ([curve]) =>
      fromEndToEnd("The margin", "C", curve, formatNumber) || "At every C, w = 0, so there is no margin.",
    title: "margin",
    format: formatNumber,
    isLog: true,
  },
  support: {
    fields: ["support_vector_count"],
    caption: ([curve]) => fromEndToEnd("The number of support vectors", "C", curve, formatCount),
    title: "support vectors",
    format: formatCount,
  },
  terms: {
    fields: ["norm_term", "slack_term"],
    names: ["½‖w‖²", "CΣξ"],
    title: "size of each term",
    format: formatNumber,
    isLog: true,
  },
  errors: {
    fields: ["test_error", "training_error"],
    names: ["test", "training"],
    caption: ([test, training]) =>
      `${lowestError("Training error", "C", training)} ${lowestError("Test error", "C", test)}`,
    title: "share misclassified",
    format: formatPercent,
    tick: (share) => `${formatNumber(100 * share)}%`,
  },
};

/** @type {(values: number[], isLog: boolean | undefined) => Pair} */
function rangeOf(values, isLog) {
  const [low, high] = extent(values.filter((value) => value > 0));
  if (!(high > 0)) return isLog ? [0.1, 10] : [0, 1];
  if (!isLog) return [0, 1.08 * high];
  return [10 ** Math.floor(Math.log10(Math.max(low, high * 1e-9))), 10 ** Math.ceil(Math.log10(high) + 1e-6)];
}

/** @param {Store} store */
export function mount(store) {
  /** @type {(C: number, step?: unknown) => void} */
  const choose = (C, step) => changeModel(store, { mode: "soft", C }, step);
  chartChoice(store, "path");
  const setCost = slider("path-cost", PARAMETER_RANGE, choose);
  const chartOf = (/** @type {string} */ name) =>
    new Chart(`path-${name}`).scrub((C, step) => choose(logStop(Math.round(10 * Math.log10(C))), step));
  const charts = Object.entries(CHARTS).map(([name, plan]) => ({ ...plan, name, chart: chartOf(name) }));
  const alphaChart = chartOf("alphas");

  const draw = () => {
    const { scene } = store.state;
    const { mode, C } = scene.model;
    /** @type {Api<"PathStep">[]} */
    const stops = measured.value.reply?.steps ?? [];
    const source = isBetweenStops(scene) ? between.current : measured.value.reply;
    /** @type {Api<"PathStep"> | undefined} */
    const here =
      mode === "soft" ? source?.steps.find((/** @type {Api<"PathStep">} */ step) => step.C === C) : undefined;
    const steps = here && !stops.includes(here) ? [...stops, here].toSorted((a, b) => a.C - b.C) : stops;
    const isPending = isBetweenStops(scene) && between.value.inputs?.at(-1) !== C;
    setCost(C);
    /** @type {import("../charts/chart.js").Axis} */
    const x = {
      range: extent([...COSTS, ...(mode === "soft" ? [C] : [])]),
      isLog: true,
      title: "C",
      ends: ["slack is cheap", "slack is dear"],
    };
    if (showsAlphas(store.state) && measured.current) drawAlphas(alphaChart, x, steps, store.state);
    for (const { chart, name, names, caption, fields, format, tick, isLog, title } of charts) {
      const series = fields.map((field) =>
        steps.map(
          (step) =>
            /** @type {[number, number | null]} */ ([step.C, isLog ? step[field] || null : step[field]]),
        ),
      );
      setText(byId(`path-${name}-finding`), caption?.(series) ?? "");
      setText(
        byId(`path-${name}-at`),
        mode === "soft" ? `At C = ${formatNumber(C)}:` : "The plot’s hard margin has no C.",
      );
      chart.start({
        x,
        y: {
          range: rangeOf(
            series.flat().map(([, value]) => value ?? 0),
            isLog,
          ),
          isLog,
          format: tick,
          title,
        },
        summary: `${fields.join(" and ").replaceAll("_", " ")} against C`,
      });
      if (mode === "soft") chart.verticalLine(C, "cursor");
      chart.namedCurves(
        series.map((positions, index) => ({
          name: names?.[index] ?? "",
          positions,
          look: index ? "dashed" : "solid",
        })),
      );
      fields.forEach((field, index) => {
        const value = here?.[field] ?? null;
        const absence = here ? "none" : isPending ? "…" : "not proved";
        setText(byId(`path-${field}-value`), mode === "hard" ? "" : value === null ? absence : format(value));
        if (value !== null && (value > 0 || !isLog)) chart.marker([C, value], index ? "hollow" : "");
      });
    }
  };

  const measured = follow(store, {
    panel: "path",
    inputs,
    ask: postTo("path", (state) => request(state, stopsFor(state.scene))),
    present(/** @type {Api<"PathReply">} */ reply) {
      if (!reply.steps.length) return reply.message;
      setText(byId("path-method"), TEST_METHODS[String(reply.test_method)]);
      setText(byId("path-note"), reply.message);
    },
  });
  // One more solve, so that a typed C does not cost the whole path again.
  const between = follow(store, {
    panel: "path",
    id: "path-between",
    obstacle: (state) => (isBetweenStops(state.scene) ? missingClass(state) : "C is on the path."),
    inputs: (state) => [...inputs(state), state.scene.model.C],
    ask: postTo("path", (state) => request(state, [state.scene.model.C])),
    present: (/** @type {Api<"PathReply">} */ _) => undefined,
  });
  renderPanel(
    store,
    "path",
    (state) => [
      state.scene.model,
      measured.value,
      between.value,
      showsAlphas(state) && (state.hovered ?? state.selected),
    ],
    draw,
  );
}
