/** Each point's α along the path. */

import { byId, setText } from "../../dom.js";
import { classWeightOf, sidesOf } from "../../scene/classes.js";
import { formatCount, formatNumber } from "../../text/numbers.js";

/** More lines than this would be a blur. */
const MAX_LINES = 200;

/**
 * @param {import("../../charts/chart.js").Chart} chart
 * @param {import("../../charts/chart.js").Axis} x
 * @param {{C: number, alphas: number[] | null}[]} steps
 * @param {State} state whose scene the steps belong to
 */
export function drawAlphas(chart, x, steps, { scene, hovered, selected }) {
  const [{ points, model }, sides] = [scene, sidesOf(scene)];
  /** @type {(index: number) => Pair[]} */
  const pathOf = (index) => {
    const { classIndex, sampleWeight = 1 } = points[index];
    const weight = sampleWeight * classWeightOf(scene, classIndex);
    return steps.map(({ C, alphas }) => [C, (alphas?.[index] ?? 0) / (C * weight)]);
  };
  const present = [...points.keys()].filter((index) => sides[index]);
  const drawn = present.filter((_, at) => at % Math.ceil(present.length / MAX_LINES) === 0);
  chart.start({
    x,
    y: { range: [-0.03, 1.03], ticks: [0, 0.5, 1], title: "α / its bound" },
    summary: "Each point’s α against C, as a share of its bound.",
  });
  if (model.mode === "soft") chart.verticalLine(model.C, "cursor");
  for (const [side, look] of /** @type {const} */ ([
    [-1, "negative"],
    [1, "positive"],
  ]))
    chart.paths(drawn.filter((index) => sides[index] === side).map(pathOf), `thin ${look}`);
  const chosen = present.find((index) => points[index].id === (hovered ?? selected));
  const alpha =
    chosen !== undefined && model.mode === "soft" && steps.find(({ C }) => C === model.C)?.alphas?.[chosen];
  if (chosen !== undefined)
    chart.namedCurves([{ name: `point ${chosen + 1}`, positions: pathOf(chosen), look: "solid bold" }]);
  setText(
    byId("path-alphas-finding"),
    [
      drawn.length < present.length &&
        `It draws ${formatCount(drawn.length)} of the ${formatCount(present.length)} points.`,
      chosen === undefined
        ? "Choose a point on the plot to pick out its line."
        : typeof alpha === "number" &&
          `At C = ${formatNumber(model.C)}, point ${chosen + 1} has α = ${formatNumber(alpha)}.`,
    ]
      .filter(Boolean)
      .join(" "),
  );
}
