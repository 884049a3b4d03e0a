/** Captures what is on screen as a figure, laid out at the figure's size and in the light theme. */

import { isIdle } from "../api/client.js";
import { config } from "../config.js";
import { byId } from "../dom.js";
import { plots } from "../plot/base-plot.js";
import { Painter } from "../plot/painter.js";
import { companionOf } from "../plot/projection.js";
import { projectionSentence } from "../plot/projection-text.js";
import { styleAtScale } from "../plot/style.js";
import { withPortableView } from "../scene/auto-fit.js";
import { widthOf } from "../scene/scene.js";
import { fallbackMethod, followsFit, methodInView } from "../shown-projection.js";
import { linesOf } from "../text/wrap.js";
import { isPlaneInFront, viewOf } from "../ui/layout-rules.js";
import { caveatsOf } from "./caveats.js";
import { inGrey, PIXELS_PER_CM, without } from "./description.js";
import { drawChildren } from "./dom-drawing.js";
import { drawLegend, keysFor, layOutLegend, ROW_HEIGHT } from "./legend.js";
import { fitPanel } from "./panel-fit.js";
import { Recorder } from "./recorder.js";

/**
 * @import {Figure} from "./description.js"
 * @typedef {{views: "both" | "plot" | "companion", width: number, height: number, grey: boolean, hide: string[]}} FigureOptions lengths in cm
 * @typedef {{left: number, top: number, width: number, height: number}} Slot
 */

const [EDGE, BETWEEN, IDLE_MS] = [2, 12, 120];

/** @type {(state: State) => string | null} the companion, if a figure can show it */
export function drawableView(state) {
  const view = viewOf(state);
  return view === "space" || config.panels[view ?? ""]?.is_docked ? view : null;
}

/** @type {(state: State) => string | null} the companion, if it is a panel that a figure can show */
export function drawablePanel(state) {
  const view = drawableView(state);
  return view === "space" ? null : view;
}

/** @type {(store: Store, options: FigureOptions) => Promise<Figure>} call one at a time, since it resizes parts of the page */
export async function captureFigure(store, options) {
  const [width, height] = [options.width, options.height].map((length) => Math.round(length * PIXELS_PER_CM));
  const { plotSize, sheet, enlarged } = store.state;
  const [view, dock, recorder] = [drawableView(store.state), byId("dock"), new Recorder()];
  const shown =
    view && options.views !== "plot" ? (options.views === "both" ? ["plot", view] : [view]) : ["plot"];
  const hasPanel = drawablePanel(store.state) !== null && options.views !== "plot";
  await settled();
  // In a view that follows the fit, the points' places would give a hidden boundary away.
  const { projection } = store.state.scene;
  const mustTurn = options.hide.includes("boundary") && followsFit(methodInView(store.state));
  if (mustTurn) {
    const { scene } = store.state;
    store.set({ scene: { ...scene, projection: { ...projection, method: fallbackMethod(scene) } } });
    await settled();
  }
  const ruler = new Painter(new Recorder(), { width, height }, styleAtScale(1));
  const planNow = () => {
    const keys = shown[0] === "plot" || !hasPanel ? keysFor(store.state, shown[0] === "plot") : [];
    const [legend, caveats] = [layOutLegend(ruler, keys, { width, height }), caveatsOf(store.state)];
    const about =
      shown[0] === "plot" && widthOf(store.state.scene) > 2 ? [projectionSentence(store.state)] : [];
    const notes = [...about, ...caveats].flatMap((text) =>
      linesOf(text, (line) => ruler.widthOf(line) <= width - 2 * EDGE),
    );
    const foot = height - legend.height - notes.length * ROW_HEIGHT;
    return { keys, scale: legend.scale, caveats, notes, foot, slots: slotsFor(shown.length, width, foot) };
  };
  let plan = planNow();
  const showsAnswer = config.figure.answerLayers.some((layer) => !options.hide.includes(layer));
  try {
    if (hasPanel) {
      store.set({ sheet: "view", enlarged: null });
      dock.classList.add("is-capturing");
      await settled();
      fitPanel(dock, plan.slots[0]);
    }
    store.set({
      scene: withPortableView(store.state),
      plotSize: { width: plan.slots[0].width, height: plan.slots[0].height },
    });
    await settled();
    plan = planNow(); // The new view was solved again, perhaps with another status.
    inLightColours(options.grey, () => {
      const { notes, foot, slots } = plan;
      const drawn = shown.map((name, index) => drawView(recorder, store.state, name, slots[index]));
      // Only drawing tells whether a stack has room for its label.
      const hasStacks = drawn.some((plot) => plot?.surface.classList.contains("has-stack-labels"));
      const keys = plan.keys.filter(({ when }) => hasStacks || when !== "stacks");
      const legend = layOutLegend(ruler, keys, { width, height }, plan.scale);
      const below = new Painter(recorder, { width, height }, styleAtScale(1));
      recorder.layers = () => below.layer.split(" ");
      drawLegend(below, recorder, legend, foot);
      below.layer = "caveat";
      for (const [index, text] of (showsAnswer ? notes : []).entries())
        below.write(text, [EDGE, height - (notes.length - index - 0.5) * ROW_HEIGHT], {
          colour: below.style.colours.ink,
          align: "left",
        });
    });
  } finally {
    dock.classList.remove("is-capturing");
    Object.assign(dock.style, { width: "", height: "" });
    store.set({ plotSize: plots.get("input-figure")?.size ?? plotSize, sheet, enlarged });
    if (mustTurn) store.set({ scene: { ...store.state.scene, projection } });
  }
  const figure = without(
    { width, height, groups: recorder.groups, caveats: showsAnswer ? plan.caveats : [] },
    options.hide,
  );
  return options.grey ? inGrey(figure) : figure;
}

/** @type {(count: number, width: number, height: number) => Slot[]} side by side, or in a tall figure one above the other */
function slotsFor(count, width, height) {
  const [columns, rows] = width >= height ? [count, 1] : [1, count];
  const share = (/** @type {number} */ length, /** @type {number} */ parts) =>
    Math.max(Math.floor((length - 2 * EDGE - (parts - 1) * BETWEEN) / parts), 1);
  const size = { width: share(width, columns), height: share(height, rows) };
  return Array.from({ length: count }, (_, index) => ({
    left: EDGE + (index % columns) * (size.width + BETWEEN),
    top: EDGE + (index % rows) * (size.height + BETWEEN),
    ...size,
  }));
}

/** @type {(recorder: Recorder, state: State, name: string, slot: Slot) => import("../plot/base-plot.js").BasePlot | undefined} the plot, if it is one */
function drawView(recorder, state, name, { left, top, ...size }) {
  recorder.save();
  recorder.translate(left, top);
  let plot;
  if (name === "plot" || name === "space") {
    const painter = new Painter(recorder, size, styleAtScale(1));
    const isFlat = name === "plot" || companionOf(state) === "flat";
    const id = name === "plot" && !isPlaneInFront(state) ? "input" : isFlat ? "feature" : "space";
    // On a decision surface a point's height is f, so hide it along with the boundary.
    const revealsFit = id === "space" && companionOf(state) === "surface";
    recorder.layers = () => [
      ...painter.layer.split(" "),
      ...(revealsFit && painter.layer !== "axes" ? ["boundary"] : []),
    ];
    recorder.save();
    recorder.beginPath();
    recorder.rect(0, 0, size.width, size.height);
    recorder.clip();
    plot = plots.get(`${id}-figure`);
    plot?.drawWith(painter, { ...state, hovered: null }, size);
    recorder.restore();
    painter.layer = "axes";
    recorder.beginPath();
    recorder.rect(0, 0, size.width, size.height);
    Object.assign(recorder, { strokeStyle: painter.style.colours.axis, lineWidth: 1, dash: [] });
    if (isFlat) recorder.stroke();
  } else {
    const dock = byId("dock");
    const [box, scale] = [
      dock.getBoundingClientRect(),
      Math.min(size.width / dock.scrollWidth, size.height / dock.scrollHeight),
    ];
    recorder.translate((size.width - scale * dock.scrollWidth) / 2, 0);
    recorder.apply(new DOMMatrix().scale(scale).translate(dock.scrollLeft - box.x, dock.scrollTop - box.y));
    recorder.layers = () => ["panel"];
    drawChildren(recorder, byId(`${name}-panel`));
  }
  recorder.restore();
  return plot;
}

/** @type {(isGrey: boolean, draw: () => void) => void} synchronous, so the theme on screen never changes */
function inLightColours(isGrey, draw) {
  const { dataset, classList } = document.documentElement;
  const { theme } = dataset;
  dataset.theme = "light";
  classList.toggle("in-grey", isGrey);
  try {
    draw();
  } finally {
    dataset.theme = theme;
    classList.remove("in-grey");
  }
}

/** Waits until no request, panel update or animation is pending. */
async function settled() {
  const isBusy = () =>
    !isIdle() ||
    [...document.querySelectorAll('.result[aria-busy="true"], [data-arrived="false"]')].some(
      (node) => node.parentElement?.getClientRects().length,
    );
  for (
    let quietSince = performance.now(), frames = 0;
    frames < 3 || performance.now() - quietSince < IDLE_MS;
    frames++
  ) {
    await new Promise(requestAnimationFrame);
    if (isBusy()) [quietSince, frames] = [performance.now(), 0];
  }
}
