/** The kernel matrix, linked both ways with the points, and its eigenvalues. */

import { sampleFields, spaceKey } from "../api/fields.js";
import { follow, postTo } from "../api/panel-requests.js";
import { Chart } from "../charts/chart.js";
import { byId, element, setText, show } from "../dom.js";
import { dot } from "../plot/geometry.js";
import { featureName } from "../scene/scene.js";
import { featureCountOf, hasClasses, hasTarget } from "../scene/tasks.js";
import { plotView, projectionInView } from "../shown-projection.js";
import { formatCount, formatNumber, formatScore } from "../text/numbers.js";
import { chartChoice } from "../ui/chart-choice.js";
import { renderPanel } from "../ui/panels.js";
import { MatrixMap } from "./matrix/map.js";
import { similarityOverlay } from "./matrix/overlay.js";

/** @typedef {{reply: Api<"MatrixReply">, points: Point[], window: Rectangle | null, tracedIn: string, total: number}} Shown `points` has one point for each row */

const MAX_FEATURES_LISTED = 10;

/** @param {State} state a regression's plot has the target upward, so its places are no inputs to shade */
const shadedView = (state) => !hasTarget(state.scene) && plotView(state);

/** @param {State} state */
function request(state) {
  const index = state.scene.points.findIndex(({ id }) => id === state.selected);
  const { strategy: _, ...fields } = /** @type {Record<string, unknown>} */ (sampleFields(state.scene));
  const view = index >= 0 && shadedView(state);
  // Without the targets, the rows run along the one feature, as the plot does.
  const order = featureCountOf(state.scene) === 1 && { targets: undefined };
  return { ...fields, ...order, ...(view && { similar_to: index, view }) };
}

/** @type {(reply: Api<"MatrixReply">, rows: number[]) => string[]} */
function aboutPair({ indices, matrix, features }, rows) {
  const [x, z] = rows.map((row) => `point ${indices[row] + 1}`);
  const kernel = `For x = ${x} and z = ${z}, K(x, z) = ${formatScore(matrix[rows[0]][rows[1]], 4)}`;
  if (!features) return [kernel];
  const lifted = rows.map((row) => features[row]);
  const listed = lifted.map(
    (parts, side) => `φ(${"xz"[side]}) = (${parts.map((part) => formatScore(part)).join(", ")})`,
  );
  const count = lifted[0].length > MAX_FEATURES_LISTED ? `, over ${lifted[0].length} features` : "";
  return [
    kernel,
    `φ(x)·φ(z) = ${formatScore(dot(lifted[0], lifted[1]), 4)}${count}`,
    ...(count ? [] : listed),
  ];
}

/** @type {(chart: Chart, eigenvalues: number[]) => void} */
function drawEigenvalues(chart, eigenvalues) {
  const [positive, negative] = [1, -1].map((sign) => eigenvalues.filter((each) => sign * each > 0).length);
  const summary = `${positive} positive, ${eigenvalues.length - positive - negative} zero and ${negative} negative.`;
  const [least, most] = [Math.min(...eigenvalues, 0), Math.max(...eigenvalues, 0)];
  chart.start({
    x: { range: [0, eigenvalues.length], ticks: [], title: "from the greatest to the least" },
    y: { range: [1.08 * least, 1.08 * most || (least ? 0 : 1)], title: "eigenvalue" },
    summary: `The eigenvalues: ${summary}`,
  });
  for (const sign of [1, -1])
    chart.boxes(
      eigenvalues.flatMap((each, index) =>
        sign * each > 0
          ? [
              /** @type {[Pair, Pair]} */ ([
                [index + 0.1, index + 0.9],
                [0, each],
              ]),
            ]
          : [],
      ),
      sign > 0 ? "alike" : "unlike",
    );
  setText(byId("matrix-signs"), summary);
  setText(
    byId("matrix-meaning"),
    negative
      ? `A kernel’s matrix has no negative eigenvalue, and this one has ${formatNumber(least)}. So no features give this formula.`
      : `None is negative, as a kernel requires. On these points, ${positive === 1 ? "one feature is" : `${formatCount(positive)} features are`} enough to give this matrix.`,
  );
}

/** @param {Store} store */
export function mount(store) {
  chartChoice(store, "matrix");
  const shown = store.slice("matrix", { now: /** @type {Shown | null} */ (null) });
  /** The point ids of the hovered cell, and of the cell last clicked. */
  const cell = store.slice("matrix-cell", {
    pointed: /** @type {number[]} */ ([]),
    chosen: /** @type {number[]} */ ([]),
  });
  const idsAt = (/** @type {number[]} */ rows) =>
    rows.flatMap((row) => shown.value.now?.points[row]?.id ?? []);
  const map = new MatrixMap({
    point: (rows) => String(idsAt(rows)) !== String(cell.value.pointed) && cell.set({ pointed: idsAt(rows) }),
    choose(rows) {
      cell.set({ chosen: idsAt(rows) });
      store.set({ selected: idsAt(rows)[0] ?? null, isPlacing: false });
    },
  });
  const chart = new Chart("matrix-eigenvalues");

  follow(store, {
    panel: "matrix",
    isLive: true,
    inputs: (state) => [
      state.scene.points,
      spaceKey(state.scene.model),
      state.selected,
      state.selected && shadedView(state),
    ],
    ask: postTo("kernel-matrix", request),
    present(/** @type {Api<"MatrixReply">} */ reply, asked) {
      const { points } = asked.scene;
      const now = {
        reply,
        points: reply.indices.map((index) => points[index]),
        window: plotView(asked),
        tracedIn: projectionInView(asked).name,
        total: points.length,
      };
      map.draw(now);
      show(
        byId("matrix-below-zero"),
        reply.matrix.some((row) => row.some((value) => value < 0)),
      );
      drawEigenvalues(chart, reply.eigenvalues);
      const isSample = now.points.length < now.total;
      setText(
        byId("matrix-sample"),
        isSample ? `This is the matrix of ${now.points.length} of the ${formatCount(now.total)} points.` : "",
      );
      shown.set({ now });
    },
    clear: () => shown.value.now && shown.set({ now: null }),
    findings: ({ eigenvalues }) => ({ negative_eigenvalues: eigenvalues.filter((each) => each < 0).length }),
  });

  /** @type {(state: State) => (number | null)[]} the ids of a cell's two points, or else of the selected and hovered points */
  const pairOf = ({ selected, hovered }) => {
    const { pointed, chosen } = cell.value;
    if (pointed.length) return pointed;
    const other = chosen[0] === selected ? chosen[1] : null;
    return selected === null
      ? [hovered, hovered]
      : [selected, hovered && hovered !== selected ? hovered : (other ?? selected)];
  };
  store.watch(
    (state) => [shown.value, state.panel === "matrix" && String(pairOf(state)), state.selected === null],
    (state) =>
      store.overlay(
        "matrix",
        shown.value.now && similarityOverlay(shown.value.now, pairOf(state), state.selected !== null),
      ),
  );
  renderPanel(
    store,
    "matrix",
    (state) => [shown.value, String(pairOf(state)), projectionInView(state)],
    (state) => {
      const { now } = shown.value;
      show(byId("matrix-shading"), shadedView(state));
      const order =
        hasTarget(state.scene) && featureCountOf(state.scene) > 1 ? "target" : featureName(state.scene, 0);
      setText(byId("matrix-order"), hasClasses(state.scene) ? "class" : order);
      if (!now) return;
      const found = pairOf(state).map((id) => now.points.findIndex((point) => point.id === id));
      const rows = found.includes(-1) ? [] : found;
      map.mark(rows);
      const sentences = aboutPair(now.reply, rows.length ? rows : [0, now.points.length - 1]);
      byId("matrix-pair").replaceChildren(...sentences.map((text) => element("span", {}, text)));
    },
  );
}
