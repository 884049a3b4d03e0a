/** Nine models side by side. Clicking one applies it to the plot. */

import { sceneFields, slackFields, spaceFields, spaceKey } from "../api/fields.js";
import { follow, missingClass, postTo } from "../api/panel-requests.js";
import { dots, lines, svg } from "../charts/svg.js";
import { byId, element, radioGroup, show } from "../dom.js";
import { Viewport } from "../plot/viewport.js";
import { classesOf, classStyleOf, pairOf, sideOf } from "../scene/classes.js";
import { changedModel, changeModel } from "../scene/edits.js";
import { usesGamma } from "../scene/scene.js";
import { usesNu } from "../scene/tasks.js";
import { extent, span, visibleWindow } from "../scene/view.js";
import { methodInView, projectionInView, viewInUse } from "../shown-projection.js";
import { formatCount } from "../text/numbers.js";
import { STATUS_NAMES } from "../text/words.js";
import { renameChoice } from "../ui/chart-choice.js";
import { renderPanel } from "../ui/panels.js";

/** @typedef {Pick<Api<"Cell">, "regions" | "borders"> & {window: Rectangle, margins?: Pair[][], positionOf: (index: number) => Pair}} Layout */

const SIZE = { width: 120, height: 72 };
const MAX_DOTS = 300;

/** @param {State} state */
const varied = ({ panelSettings }) => panelSettings.vary ?? "kernel";

/** @type {(cell: Api<"Cell">) => Partial<Model>} */
function changeFor({ model }) {
  const isKernel = model.kernel || model.kernel_formula;
  // A hard margin keeps a ν or a loss in waiting, which a cell with C does not have.
  /** @type {Partial<Model>} */
  const plain = model.mode === "soft" ? { nu: undefined, loss: "hinge" } : {};
  return {
    ...plain,
    ...model,
    space: isKernel ? "kernel" : model.feature_map || model.features ? "map" : "linear",
  };
}

/** @param {Model} model */
const keyOf = (model) => JSON.stringify([spaceFields(model), slackFields({ points: [], model })]);

/** @param {State} state */
const isAlongW = (state) => methodInView(state) === "margin";

/** @param {State} state */
const windowOf = (state) => visibleWindow(viewInUse(state), SIZE);

/** @type {(cell: Api<"Cell">, asked: State) => Layout | null} null if it has no w to be seen along */
function layoutOf(cell, asked) {
  if (!isAlongW(asked)) {
    const { project } = projectionInView(asked);
    return { ...cell, window: windowOf(asked), positionOf: (index) => project(asked.scene.points[index].at) };
  }
  const { coordinates, margin } = cell;
  if (!coordinates || !margin) return null;
  const { x1, x2 } = snugly(coordinates);
  /** @type {(at: number) => Pair[]} */
  const upright = (at) => x2.map((end) => [at, end]);
  return {
    window: { x1, x2 },
    regions: x1.map((end) => [[...upright(0), ...upright(end).reverse()]]),
    borders: [upright(0)],
    margins: [upright(-margin), upright(margin)],
    positionOf: (index) => coordinates[index],
  };
}

/** @type {(positions: Pair[]) => Rectangle} around them and the boundary, with a scale for each axis */
function snugly(positions) {
  const [x1, x2] = [0, 1].map((axis) => {
    const ends = extent([0, ...positions.map((position) => position[axis])]);
    const room = 0.07 * span(ends) || 1;
    return /** @type {Pair} */ ([ends[0] - room, ends[1] + room]);
  });
  return { x1, x2 };
}

/** @type {(cell: Api<"Cell">, asked: State) => SVGElement} */
function picture(cell, asked) {
  const [{ scene }, layout] = [asked, layoutOf(cell, asked)];
  const attributes = { viewBox: `0 0 ${SIZE.width} ${SIZE.height}`, class: "chart", "aria-hidden": "true" };
  if (!layout) return svg("svg", attributes);
  const [{ regions, borders, margins = [] }, support] = [layout, cell.support_vectors];
  const [viewport, pair] = [new Viewport(layout.window, SIZE), pairOf(scene)];
  const tints = (regions ?? []).map((rings, index) => {
    const [path, classIndex] = [
      lines(viewport.pathsToPixels(rings), "filled tint"),
      (pair ?? classesOf(scene))[index],
    ];
    if (classIndex) path.dataset.class = classStyleOf(classIndex).letter;
    return path;
  });
  const stride = Math.ceil(scene.points.length / MAX_DOTS);
  const isShown = (/** @type {number} */ index) =>
    index % stride === 0 && (!pair || sideOf(pair, scene.points[index]));
  const positionOf = (/** @type {number} */ index) => viewport.toPixels(layout.positionOf(index));
  const size = scene.points.length > 100 ? 2.2 : 3.4;
  const rings = (support ?? []).filter(isShown).map((index) => {
    const [cx, cy] = positionOf(index);
    return svg("circle", { class: "ring", cx, cy, r: 0.85 * size });
  });
  const shown = [...scene.points.keys()].filter(isShown);
  return svg(
    "svg",
    attributes,
    ...tints,
    lines(viewport.pathsToPixels(margins), "faint dashed"),
    lines(viewport.pathsToPixels(borders ?? []), ""),
    ...classesOf(scene).map((classIndex) =>
      dots(
        shown.filter((index) => scene.points[index].classIndex === classIndex).map(positionOf),
        classIndex,
        size,
      ),
    ),
    ...rings,
  );
}

/** @param {Api<"Cell">} cell */
function outcomeOf({ status, support_vectors: support, misclassified: wrong }) {
  if (!support || !wrong) return STATUS_NAMES[status];
  const counts = `${formatCount(support.length)} SV, ${formatCount(wrong.length)} wrong`;
  return status === "optimal" ? counts : `${counts}, ${STATUS_NAMES[status]}`;
}

/** @param {Store} store */
export function mount(store) {
  const setVaried = radioGroup("setting-vary", (/** @type {NonNullable<PanelSettings["vary"]>} */ vary) =>
    store.setPanelSettings({ vary }),
  );
  const buttons = Array.from({ length: 9 }, (_, index) => {
    const button = element("button", { type: "button" });
    button.addEventListener("click", () => {
      const cell = measured.value.reply?.cells[index];
      if (cell) changeModel(store, changeFor(cell));
    });
    return button;
  });
  byId("compare-cells").append(...buttons);

  const measured = follow(store, {
    panel: "compare",
    isLive: true,
    inputs: (state) => [
      state.scene.points,
      isAlongW(state) || projectionInView(state),
      isAlongW(state) || JSON.stringify(windowOf(state)),
      spaceKey(state.scene.model),
      keyOf(state.scene.model),
      varied(state),
    ],
    obstacle: (state) =>
      missingClass(state) || (!isAlongW(state) && projectionInView(state).isPending && "Measuring…"),
    ask: postTo("compare", (state) => ({
      ...sceneFields(state.scene),
      vary: varied(state),
      ...(isAlongW(state)
        ? { along_w: true }
        : { view: { ...windowOf(state), plane: projectionInView(state).plane } }),
    })),
    present(/** @type {Api<"CompareReply">} */ reply, asked) {
      show(byId("compare-along"), isAlongW(asked));
      for (const [index, button] of buttons.entries()) {
        const cell = reply.cells[index];
        button.replaceChildren(
          element("strong", {}, cell.title),
          picture(cell, asked),
          element("span", {}, outcomeOf(cell)),
        );
      }
    },
  });

  renderPanel(
    store,
    "compare",
    (state) => [state.scene.model, measured.value, varied(state)],
    (state) => {
      const { model } = state.scene;
      setVaried(varied(state));
      const margin = usesNu(state.scene) ? "ν" : "C";
      renameChoice("setting-vary", "C", margin);
      renameChoice("setting-vary", "both", `${margin} and γ`);
      show(byId("compare-rbf"), ["gamma", "both"].includes(varied(state)) && !usesGamma(model));
      for (const [index, cell] of measured.value.reply?.cells.entries() ?? [])
        buttons[index].ariaCurrent = String(keyOf(changedModel(model, changeFor(cell))) === keyOf(model));
    },
  );
}
