/** Keyboard equivalents of the pointer's actions in a plot. The help dialog lists the keys. */

import { CLASS_INDICES, isLettered, offeredClasses } from "../scene/classes.js";
import { relabelPoint, removePoints } from "../scene/edits.js";
import { hasClasses } from "../scene/tasks.js";
import { middle } from "../scene/view.js";
import { useTool } from "./tools.js";

/** @import {PlanePlot} from "./plane-plot.js" */

/** @type {Record<string, Pair | undefined>} on the screen, where y runs down */
export const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const STRIDE = { pixels: 8, shifted: 5, pan: 48 };

/**
 * The keys that choose and change points, which the 3D view shares.
 * @param {Store} store
 * @returns {Record<string, (() => void) | undefined>}
 */
export function pointCommands(store) {
  const { scene, selected } = store.state;
  /** @param {number} direction */
  const step = (direction) => {
    const index = scene.points.findIndex((point) => point.id === selected);
    const next = index < 0 && direction < 0 ? -1 : (index + direction) % scene.points.length;
    store.set({ selected: scene.points.at(next)?.id ?? null });
  };
  const remove = () => removePoints(store, ({ id }) => id === selected);
  return {
    n: () => step(1),
    p: () => step(-1),
    ...(store.state.canEdit && {
      f: () => selected !== null && relabelPoint(store, selected),
      Delete: remove,
      Backspace: remove,
    }),
  };
}

/**
 * The digits choose a class in the toolbar's order. One past the last starts a new class.
 * @param {Store} store
 */
function classCommands(store) {
  const { scene } = store.state;
  if (!hasClasses(scene)) return { 1: () => store.set({ tool: "add" }) };
  const classIndices = CLASS_INDICES.slice(0, Math.min(offeredClasses(scene).length + 1, 9));
  if (!isLettered(scene)) classIndices.splice(0, 2, 1, -1);
  return Object.fromEntries(
    classIndices.map((classIndex, index) => [index + 1, () => store.set({ tool: "add", classIndex })]),
  );
}

/** @param {KeyboardEvent} event */
export const keyOf = (event) => (event.key.length === 1 ? event.key.toLowerCase() : event.key);

/** @param {PlanePlot} plot */
export function trackKeys(plot) {
  const { store, surface } = plot;
  const setCursor = (/** @type {Pair | null} */ at) => at !== plot.cursor && plot.keys.set({ cursor: at });
  const cursorPixels = () => {
    const { viewport } = plot;
    const pixels = plot.cursor && viewport.toPixels(plot.cursor);
    return pixels && viewport.shows(pixels, -1)
      ? pixels
      : viewport.toPixels([viewport.window.x1, viewport.window.x2].map(middle));
  };
  surface.addEventListener(
    "focus",
    () => surface.matches(":focus-visible") && setCursor(plot.positionAt(cursorPixels())),
  );
  surface.addEventListener("blur", () => setCursor(null));
  surface.addEventListener("pointerdown", () => setCursor(null));

  /** @type {(direction: Pair, isShifted: boolean) => void} */
  const move = (direction, isShifted) => {
    const { viewport, steps } = plot;
    const point = store.state.scene.points.find(
      ({ id }) => id === store.state.selected && store.state.canEdit,
    );
    const from = point ? viewport.toPixels(plot.plane.projection().project(point.at)) : cursorPixels();
    const [dx, dy] = direction.map((way, axis) => {
      const stride = store.state.preferences.snap ? steps[axis] / viewport.pixel[axis] : STRIDE.pixels;
      return way * stride * (isShifted ? STRIDE.shifted : 1);
    });
    /** @type {Pair} */
    const to = [from[0] + dx, from[1] + dy];
    if (point) plot.move(point, to, `nudge ${point.id}`);
    setCursor(plot.positionAt(to));
    if (!viewport.shows(to, 8)) plot.zoom(1, undefined, [-dx, -dy]);
  };

  /** @param {boolean} isShifted */
  const enter = (isShifted) => {
    if (store.state.selected !== null) return store.set({ selected: null, isPlacing: false });
    const at = cursorPixels();
    setCursor(plot.positionAt(at));
    useTool(plot, { at, isTouch: false, isShifted });
  };

  surface.addEventListener("keydown", (event) => {
    const direction = ARROWS[event.key];
    const isModified = event.ctrlKey || event.metaKey || event.altKey;
    /** @type {Record<string, (() => void) | undefined>} */
    const commands = {
      ...pointCommands(store),
      Enter: () => enter(event.shiftKey),
      " ": () => enter(event.shiftKey),
      ...classCommands(store),
      q: () => store.set({ tool: store.state.tool === "probe" ? "add" : "probe", selected: null }),
      s: () => store.set({ tool: "spray" }),
      r: () => hasClasses(store.state.scene) && store.set({ tool: "relabel" }),
      e: () => store.set({ tool: "erase" }),
      "+": plot.viewCommands.in,
      "=": plot.viewCommands.in,
      "-": plot.viewCommands.out,
      0: plot.viewCommands.fit,
    };
    const command = isModified ? undefined : commands[keyOf(event)];
    if (direction && isModified)
      plot.zoom(1, undefined, [-direction[0] * STRIDE.pan, -direction[1] * STRIDE.pan]);
    else if (direction) move(direction, event.shiftKey);
    else if (command) command();
    else return;
    event.preventDefault();
  });
}
