/** Nine models side by side. Clicking one applies it to the plot. */

import { sceneFields, spaceFields, spaceKey } from "../api/fields.js";
import { follow, postTo } from "../api/panel-requests.js";
import { dots, lines, svg } from "../charts/svg.js";
import { byId, element, radioGroup, show } from "../dom.js";
import { Viewport } from "../plot/viewport.js";
import { classesOf, classStyleOf, pairOf, sideOf } from "../scene/classes.js";
import { changedModel, changeModel } from "../scene/edits.js";
import { usesGamma } from "../scene/scene.js";
import { visibleWindow } from "../scene/view.js";
import { formatCount } from "../text/numbers.js";
import { STATUS_NAMES } from "../text/words.js";
import { renderPanel } from "../ui/panels.js";

/**
 * @typedef {object} Cell
 * @property {string} title
 * @property {Partial<Model>} model
 * @property {string} status
 * @property {number[] | null} support_vectors
 * @property {number[] | null} misclassified
 * @property {Pair[][][] | null} regions
 * @property {Pair[][] | null} borders
 */

const SIZE = { width: 120, height: 72 };
const MAX_DOTS = 300;

/** @param {State} state */
const varied = ({ panelSettings }) => panelSettings.vary ?? "kernel";

/** @type {(cell: Cell) => Partial<Model>} */
function changeFor({ model }) {
  const isKernel = model.kernel || model.kernel_formula;
  return { ...model, space: isKernel ? "kernel" : model.feature_map || model.features ? "map" : "linear" };
}

/** @param {Model} model */
const keyOf = (model) => JSON.stringify([spaceFields(model), model.mode === "soft" && model.C]);

/** @type {(cell: Cell, scene: Scene) => SVGElement} */
function picture({ regions, borders, support_vectors: support }, scene) {
  const [viewport, pair] = [new Viewport(visibleWindow(scene.view, SIZE), SIZE), pairOf(scene)];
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
  const positionOf = (/** @type {number} */ index) => viewport.toPixels(scene.points[index].at);
  const size = scene.points.length > 100 ? 2.2 : 3.4;
  const rings = (support ?? []).filter(isShown).map((index) => {
    const [cx, cy] = positionOf(index);
    return svg("circle", { class: "ring", cx, cy, r: 0.85 * size });
  });
  const shown = [...scene.points.keys()].filter(isShown);
  return svg(
    "svg",
    { viewBox: `0 0 ${SIZE.width} ${SIZE.height}`, class: "chart", "aria-hidden": "true" },
    ...tints,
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

/** @param {Cell} cell */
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
    button.addEventListener("click", () => changeModel(store, changeFor(measured.value.reply?.cells[index])));
    return button;
  });
  byId("compare-cells").append(...buttons);

  const measured = follow(store, {
    panel: "compare",
    isLive: true,
    inputs: (state) => [
      state.scene.points,
      state.scene.view,
      spaceKey(state.scene.model),
      keyOf(state.scene.model),
      varied(state),
    ],
    ask: postTo("compare", (state) => ({
      ...sceneFields(state.scene),
      vary: varied(state),
      view: visibleWindow(state.scene.view, SIZE),
    })),
    present(/** @type {any} */ reply, { scene }) {
      for (const [index, button] of buttons.entries()) {
        const cell = reply.cells[index];
        button.replaceChildren(
          element("strong", {}, cell.title),
          picture(cell, scene),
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
      show(byId("compare-rbf"), ["gamma", "both"].includes(varied(state)) && !usesGamma(model));
      for (const [index, cell] of measured.value.reply?.cells.entries() ?? [])
        buttons[index].ariaCurrent = String(keyOf(changedModel(model, changeFor(cell))) === keyOf(model));
    },
  );
}
