/** Training error, the complexity term and their sum over a polynomial's degree, beside the test error. */

import { sampleFields, testSourceFields } from "../../api/fields.js";
import { follow, missingClass, postTo } from "../../api/panel-requests.js";
import { Chart } from "../../charts/chart.js";
import { byId, setText } from "../../dom.js";
import { formatCount, formatNumber } from "../../text/numbers.js";
import { TEST_METHODS } from "../../text/words.js";

/** @type {Record<string, (stage: Api<"DegreeStage">) => number | null | undefined>} by CSS class */
const SERIES = {
  "faint wide": (stage) => stage.test_error,
  dotted: (stage) => stage.training_error,
  dashed: (stage) => stage.bound?.complexity,
  bold: (stage) => stage.bound?.value,
};
/** @type {Record<string, string>} */
const NAMES = {
  "faint wide": "test error",
  dotted: "training error",
  dashed: "complexity",
  bold: "their sum",
};

/** @type {(stages: Api<"DegreeStage">[], read: (typeof SERIES)[string]) => Api<"DegreeStage"> | undefined} */
const leastBy = (stages, read) =>
  stages
    .filter((stage) => typeof read(stage) === "number")
    .toSorted((a, b) => (read(a) ?? 0) - (read(b) ?? 0))[0];

/** @type {(store: Store, waiting: import("../capacity.js").Waiting) => void} */
export function mountDegrees(store, waiting) {
  const chart = new Chart("degree-errors");
  follow(store, {
    panel: "capacity",
    id: "degree",
    inputs: ({ scene }) => [scene.points, scene.model, scene.test],
    obstacle: (state) => waiting("degree")(state) || missingClass(state),
    ask: postTo("degree-curve", ({ scene }) => {
      const { points, labels, sample_weight, class_weight } = /** @type {Record<string, unknown>} */ (
        sampleFields(scene)
      );
      return { points, labels, sample_weight, class_weight, C: scene.model.C, ...testSourceFields(scene) };
    }),
    present(/** @type {Api<"DegreesReply">} */ { status, message, stages, test_method }, { scene }) {
      if (stages.length < 2) return message;
      const [chosen, best] = [SERIES.bold, SERIES["faint wide"]].map((read) => leastBy(stages, read));
      const top = Math.max(
        0.5,
        ...stages.flatMap((stage) => Object.values(SERIES).map((read) => read(stage) ?? 0)),
      );
      const notes = [
        chosen
          ? `The sum is least at degree ${chosen.degree}.`
          : `The bound needs more than ${formatCount(stages[0].vc_dimension)} points.`,
        chosen &&
          stages.some((stage) => !stage.bound) &&
          "It ends where the VC dimension reaches the number of points.",
        best &&
          (stages.every((stage) => stage.test_error === best.test_error)
            ? "The test error is the same at every degree."
            : `The test error is least at degree ${best.degree}.`),
      ];
      const summary = notes.filter(Boolean).join(" ");
      const degrees = stages.map((stage) => stage.degree);
      chart.start({
        x: {
          range: [degrees[0] - 0.2, Math.max(...degrees) + 0.2],
          ticks: degrees,
          title: "degree of the polynomial",
        },
        // Room under 0 for the training error's name.
        y: {
          range: [-0.24 * top, 1.08 * top],
          title: "error or bound",
          format: (value) => (value < 0 ? "" : formatNumber(value)),
        },
        summary,
      });
      chart.namedCurves(
        Object.entries(SERIES).map(([look, read]) => ({
          name: NAMES[look],
          positions: stages.map((stage) => [stage.degree, read(stage)]),
          look,
        })),
      );
      if (chosen?.bound) chart.marker([chosen.degree, chosen.bound.value]);
      if (best) chart.marker([best.degree, best.test_error ?? 0], "hollow");
      const method = `Each is a soft margin with C = ${formatNumber(scene.model.C)}. ${TEST_METHODS[String(test_method)]}`;
      setText(byId("degree-note"), `${summary} ${method} ${status === "optimal" ? "" : message}`);
    },
  });
}
