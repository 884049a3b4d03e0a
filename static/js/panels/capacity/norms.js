/** The balls of the three norms, and the ℓ2 and the ℓ1 bound as the dimension grows. */

import { generatorOf, sceneFields, testSourceFields } from "../../api/fields.js";
import { follow, missingClass, postTo } from "../../api/panel-requests.js";
import { Chart } from "../../charts/chart.js";
import { ball } from "../../charts/norm-balls.js";
import { byId, setText } from "../../dom.js";
import { extent } from "../../scene/view.js";
import { formatCount, formatNumber } from "../../text/numbers.js";
import { settingSlider } from "../../ui/panel-controls.js";
import { logStop } from "../../ui/slider.js";

const LINE_STYLES = { l2: "bold", l1_sparse: "dashed", l1_dense: "dotted" };
const NAMES = { l2: "ℓ2", l1_sparse: "ℓ1, one matters", l1_dense: "ℓ1, all matter" };
const DEFAULT_DIMENSION = 10;
/** One reply covers all of the slider's values, so moving it needs no request. */
const STOPS = [...new Set(Array.from({ length: 41 }, (_, index) => Math.round(logStop(index))))];

function drawBalls() {
  /** @type {import("../../charts/chart.js").Axis} */
  const axis = { range: [-1.15, 1.15], ticks: [-1, 0, 1] };
  const chart = new Chart("norms-balls").start({
    x: { ...axis, title: "first coordinate" },
    y: { ...axis, title: "second coordinate" },
    isSquare: true,
    summary:
      "The ℓ1 diamond of radius 1 and the ℓ∞ box of radius 1/√d both touch the ℓ2 ball of radius 1 from inside.",
  });
  chart.paths([ball("l2", 1)], "filled shade outlined");
  chart.paths([ball("l1", 1)], "solid");
  chart.paths([ball("max", Math.SQRT1_2)], "dashed");
  /** @type {Pair[]} where the diamond and the box come closest to the centre */
  const nearest = [
    [0.5, 0.5],
    [Math.SQRT1_2, 0],
  ];
  chart.paths(
    nearest.map((position) => [[0, 0], position]),
    "bold",
  );
  for (const position of nearest) chart.marker(position, "small");
  chart.label("1/√d", [0.3, 0.12], [1, 0]);
  chart.label("ℓ1", [-0.48, -0.38], [1, 0]);
  chart.label("ℓ∞", [-0.68, 0.6], [1, 0]);
  chart.label("ℓ2", [0.62, -0.9], [1, 0]);
}

/** @param {Api<"CapacityReply">} capacity */
function normsInScene({ w_l2, radius_l2, w_l1, radius_max, dimension }) {
  const l2 = `‖w‖₂R₂ = ${formatNumber(w_l2)}×${formatNumber(radius_l2)} = ${formatNumber(w_l2 * radius_l2)}`;
  return w_l1 === null || radius_max === null || dimension === null
    ? `Here ${l2}. With no list of features, only ℓ2 has a meaning.`
    : `Here ${l2}, and ‖w‖₁R∞ = ${formatNumber(w_l1)}×${formatNumber(radius_max)} = ${formatNumber(w_l1 * radius_max)}. With d = ${dimension}, counting any bias, they differ by a factor of at most √d = ${formatNumber(Math.sqrt(dimension))}.`;
}

/** @type {(chart: Chart, stages: Api<"NormStage">[], chosen: Api<"NormStage">) => void} */
function drawBounds(chart, stages, chosen) {
  const names = /** @type {(keyof typeof LINE_STYLES)[]} */ (Object.keys(LINE_STYLES));
  const [low, high] = extent(stages.flatMap((stage) => names.map((name) => stage[name])));
  chart.start({
    x: { range: [1, 10_000], isLog: true, format: formatCount, title: "d, the number of features" },
    y: { range: [low / 1.5, 1.5 * high], isLog: true, title: "bound on the complexity" },
    summary:
      "The ℓ2 bound grows as √d. The ℓ1 bound grows as √(ln d) for a sparse target, and faster than √d for a dense one.",
  });
  chart.verticalLine(chosen.dimension, "cursor");
  chart.namedCurves(
    names.map((name) => ({
      name: NAMES[name],
      positions: stages.map((stage) => [stage.dimension, stage[name]]),
      look: LINE_STYLES[name],
    })),
  );
  for (const name of names) {
    chart.marker([chosen.dimension, chosen[name]], "small");
    setText(byId(`dimension-${name}`), formatNumber(chosen[name]));
  }
}

/** @type {(store: Store, waiting: import("../capacity.js").Waiting) => void} */
export function mountNorms(store, waiting) {
  drawBalls();
  follow(store, {
    panel: "capacity",
    id: "norms",
    inputs: ({ scene }) => [scene.points, scene.model, scene.test],
    obstacle: (state) => waiting("norms")(state) || missingClass(state),
    ask: postTo("bounds", ({ scene }) => ({ ...sceneFields(scene), ...testSourceFields(scene) })),
    present(/** @type {Api<"BoundsReply">} */ { bounds, message }, { scene }) {
      if (!bounds) return message;
      const reach = generatorOf(scene) ? "the generator’s whole domain" : "your points";
      setText(byId("norms-note"), `${normsInScene(bounds.capacity)} R covers ${reach}, and any bias.`);
    },
    clear: () => setText(byId("norms-note"), ""),
  });

  const chart = new Chart("dimension-bounds").scrub((at) =>
    store.setPanelSettings({ dimension: Math.round(logStop(Math.round(10 * Math.log10(at)))) }),
  );
  const dimensionOf = (/** @type {State} */ state) => state.panelSettings.dimension ?? DEFAULT_DIMENSION;
  const offGrid = (/** @type {State} */ state) =>
    STOPS.includes(dimensionOf(state)) ? null : dimensionOf(state);
  settingSlider(store, "dimension", { min: 1, max: 10_000, isWhole: true }, DEFAULT_DIMENSION);
  const measured = follow(store, {
    panel: "capacity",
    id: "dimension",
    inputs: (state) => [state.scene.points.length, offGrid(state)],
    obstacle: (state) =>
      waiting("dimension")(state) || (!state.scene.points.length && "Add some points first."),
    ask: postTo("norm-bounds", (state) => ({
      size: state.scene.points.length,
      dimensions: [...new Set([...STOPS, dimensionOf(state)])].toSorted((a, b) => a - b),
    })),
    present: (/** @type {Api<"NormsReply">} */ _) => undefined,
  });
  store.watch(
    (state) => [measured.value.reply, dimensionOf(state)],
    (state) => {
      const stages = measured.value.reply?.stages ?? [];
      const chosen = stages.find(({ dimension }) => dimension === dimensionOf(state));
      if (chosen) drawBounds(chart, stages, chosen);
    },
  );
}
