/** The regularization path over C. Dragging across a chart sets C. */

import { sampleFields, spaceKey, testSourceFields } from "../api/fields.js";
import { follow, postTo } from "../api/panel-requests.js";
import { Chart } from "../charts/chart.js";
import { byId, setText } from "../dom.js";
import { changeModel } from "../scene/edits.js";
import { PARAMETER_RANGE } from "../scene/scene.js";
import { extent } from "../scene/view.js";
import { formatCount, formatNumber, formatPercent } from "../text/numbers.js";
import { TEST_METHODS } from "../text/words.js";
import { chartChoice } from "../ui/chart-choice.js";
import { renderPanel } from "../ui/panels.js";
import { logStop, slider } from "../ui/slider.js";

/**
 * @typedef {Record<"C" | "support_vector_count" | "norm_term" | "slack_term" | "training_error", number> & Record<"margin" | "test_error", number | null>} Step
 * @typedef {{fields: (keyof Step)[], format: (value: number) => string, tick?: (value: number) => string, isLog?: boolean, title: string}} Plan
 */

/** These match the slider's stops, so each of its values is on the path. A large scene uses every other one. */
const COSTS = Array.from({ length: 71 }, (_, index) => logStop(index - 30));
const FINE_POINTS = 500;

/** @type {Record<string, Plan>} */
const CHARTS = {
  margin: { fields: ["margin"], title: "margin", format: formatNumber, isLog: true },
  support: { fields: ["support_vector_count"], title: "support vectors", format: formatCount },
  terms: {
    fields: ["norm_term", "slack_term"],
    title: "size of each term",
    format: formatNumber,
    isLog: true,
  },
  errors: {
    fields: ["test_error", "training_error"],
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
  const charts = Object.entries(CHARTS).map(([name, plan]) => ({
    ...plan,
    chart: new Chart(`path-${name}`).scrub((C, step) =>
      choose(logStop(Math.round(10 * Math.log10(C))), step),
    ),
  }));

  const draw = () => {
    const { mode, C } = store.state.scene.model;
    /** @type {Step[]} */
    const steps = measured.value.reply?.steps ?? [];
    const here = mode === "soft" ? steps.find((step) => step.C === C) : undefined;
    setCost(C);
    for (const { chart, fields, format, tick, isLog, title } of charts) {
      const series = fields.map((field) =>
        steps.map((step) => [step.C, isLog ? step[field] || null : step[field]]),
      );
      chart.start({
        x: { range: extent(COSTS), isLog: true, title: "C", ends: ["wider margin", "fewer violations"] },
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
      fields.forEach((field, index) => {
        chart.curve(series[index], index ? "dashed" : "solid");
        const value = here?.[field] ?? null;
        setText(byId(`path-${field}-value`), value === null ? "" : format(value));
        if (value !== null && (value > 0 || !isLog)) chart.marker([C, value], index ? "hollow" : "");
      });
    }
  };

  const measured = follow(store, {
    panel: "path",
    inputs: ({ scene }) => [scene.points, scene.test, spaceKey(scene.model)],
    ask: postTo("path", ({ scene }) => ({
      ...sampleFields(scene),
      costs: COSTS.filter((_, index) => scene.points.length <= FINE_POINTS || index % 2 === 0),
      ...testSourceFields(scene),
    })),
    present(reply) {
      if (!reply.steps.length) return reply.message;
      setText(byId("path-method"), TEST_METHODS[reply.test_method]);
      setText(byId("path-note"), reply.message);
    },
  });
  renderPanel(store, "path", (state) => [state.scene.model, measured.value], draw);
}
