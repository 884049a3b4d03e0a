/** What each tool does on a tap or a drag in a 2D plot. */

import { nextClass } from "../scene/classes.js";
import { addPoints, relabelPoint, removePoints } from "../scene/edits.js";
import { shownModel } from "../shown-model.js";
import { positionIn, trackGestures } from "./gestures.js";
import { grabEdge } from "./tube.js";

/**
 * @import {Press} from "./gestures.js"
 * @import {PlanePlot} from "./plane-plot.js"
 */

/** In pixels. */
const BRUSH = { spray: 26, spacing: 9, erase: 16 };
const BURST = 5;

/** @param {PlanePlot} plot */
export function trackTools(plot) {
  const { store, surface } = plot;
  /** @type {number | null} the point just dropped, whose tooltip would cover what the drag has brought about */
  let dropped = null;
  trackGestures(surface, {
    claims: (press) =>
      store.state.tool === "probe" ||
      (grabOverlay(plot, press) ?? grabEdge(plot, press)) !== null ||
      (store.state.canEdit && (["spray", "erase"].includes(store.state.tool) || plot.markAt(press) !== null)),
    tap: (press) => useTool(plot, press),
    drag: (press) => startDrag(plot, press),
    dragging: (isDragging) => {
      dropped = store.state.isDragging ? store.state.hovered : null;
      if (dropped !== null) plot.isPointedAt = false;
      store.set({ isDragging });
    },
    hover: (at) => {
      plot.hover(at);
      if (store.state.hovered !== dropped) dropped = null;
      if (dropped !== null) plot.isPointedAt = false;
      const press = at && { at, isTouch: false, isShifted: false };
      surface.classList.toggle("is-over-overlay", Boolean(press && grabOverlay(plot, press)));
      surface.classList.toggle("is-over-edge", Boolean(press && grabEdge(plot, press)));
    },
    zoom: (factor, centre, shift) => plot.zoom(factor, centre, shift),
  });
  let isMouse = false;
  surface.addEventListener("pointerdown", (event) => {
    isMouse = event.pointerType === "mouse";
  });
  surface.addEventListener("contextmenu", (event) => {
    const mark = plot.markAt({ at: positionIn(surface, event), isTouch: false });
    if (!mark || !store.state.canEdit) return;
    event.preventDefault();
    // A long press also fires this event, and must not delete the point.
    if (isMouse) removePoints(store, ({ id }) => id === mark.point.id);
  });
}

/** @type {(plot: PlanePlot, press: Press) => ((at: Pair) => void) | null} */
const grabOverlay = ({ store, surface }, press) =>
  shownModel(store.state).overlay?.grab?.(press, surface) ?? null;

/**
 * A tap, or Enter at the keyboard's cursor.
 * @param {PlanePlot} plot
 * @param {Press} press
 */
export function useTool(plot, press) {
  const { store } = plot;
  const { tool, selected, isPlacing, scene } = store.state;
  const id = plot.markAt(press)?.point.id;
  if (tool === "probe") {
    store.set({ probe: plot.pointAt(press.at) });
  } else if (!store.state.canEdit) {
    store.set({ selected: id === selected ? null : (id ?? null) });
  } else if (isPlacing && selected !== null) {
    const point = scene.points.find((each) => each.id === selected);
    if (point) plot.move(point, press.at);
    store.set({ isPlacing: false });
  } else if (tool === "spray") {
    spray(plot, press, press.at, BURST);
  } else if (tool === "erase") {
    removePoints(store, (point) => point.id === id);
  } else if (id === undefined) {
    store.set({ selected: null });
    const at = tool === "add" && plot.pointAt(press.at);
    if (at) addPoints(store, [at], classFor(plot, press));
  } else if (tool === "relabel") {
    relabelPoint(store, id);
  } else {
    store.set({ selected: id === selected ? null : id });
  }
}

/** @type {(plot: PlanePlot, press: Press) => (at: Pair) => void} */
function startDrag(plot, press) {
  if (plot.store.state.tool === "probe") return (at) => useTool(plot, { ...press, at });
  const tool = plot.store.state.canEdit ? plot.store.state.tool : null;
  if (tool === "spray")
    return along(press.at, BRUSH.spacing * plot.style.scale, (at) => spray(plot, press, at, 1));
  if (tool === "erase") return along(press.at, BRUSH.erase / 2, (at) => erase(plot, at, press));
  const mark = plot.markAt(press);
  const grip = grabOverlay(plot, press) ?? grabEdge(plot, press);
  // Where points cannot be moved, they must not stand in the way of what can.
  if (mark && tool && (!grip || plot.plane.projection().unproject)) return dragPoint(plot, mark, press);
  if (grip) return grip;
  let last = press.at;
  return (at) => {
    plot.zoom(1, undefined, [at[0] - last[0], at[1] - last[1]]);
    last = at;
  };
}

/**
 * @param {PlanePlot} plot
 * @param {Mark} mark
 * @param {Press} press also names the undo step
 * @returns {(at: Pair) => void}
 */
function dragPoint(plot, { point, at: start }, press) {
  plot.store.set({ hovered: point.id, isPlacing: false });
  return (at) => {
    const { width, height } = plot.viewport;
    // Keep the grab offset, and keep the point where it can be grabbed again.
    const [x, y] = [width, height].map((limit, axis) =>
      Math.min(Math.max(at[axis] + start[axis] - press.at[axis], 0), limit),
    );
    // Along w turns in a drag, so each move starts from where the point now is.
    const now = plot.store.state.projected && plot.store.state.scene.points.find(({ id }) => id === point.id);
    plot.move(now ?? point, [x, y], press);
  };
}

/**
 * Calls `visit` at even steps along the pointer's path, however fast it moves.
 * @param {Pair} start
 * @param {number} spacing
 * @param {(at: Pair) => void} visit
 * @returns {(at: Pair) => void}
 */
function along(start, spacing, visit) {
  let last = start;
  visit(start);
  return ([x, y]) => {
    for (let gap = Math.hypot(x - last[0], y - last[1]); gap >= spacing; gap -= spacing) {
      last = [last[0] + ((x - last[0]) * spacing) / gap, last[1] + ((y - last[1]) * spacing) / gap];
      visit(last);
    }
  };
}

/**
 * @param {PlanePlot} plot
 * @param {Press} press
 * @param {Pair} centre
 * @param {number} count
 */
function spray(plot, press, centre, count) {
  const { viewport } = plot;
  const positions = Array.from({ length: count }, () => {
    const [reach, angle] = [
      BRUSH.spray * plot.style.scale * Math.sqrt(Math.random()),
      2 * Math.PI * Math.random(),
    ];
    return /** @type {Pair} */ ([centre[0] + reach * Math.cos(angle), centre[1] + reach * Math.sin(angle)]);
  });
  const inside = positions
    .filter((at) => viewport.shows(at))
    .map((at) => plot.pointAt(at))
    .filter((at) => at !== null);
  addPoints(plot.store, inside, classFor(plot, press), press);
}

/** @type {(plot: PlanePlot, centre: Pair, press: Press) => void} */
function erase(plot, [x, y], press) {
  const reach = BRUSH.erase * plot.style.scale;
  const gone = new Set(
    plot.marks.filter(({ at }) => Math.hypot(at[0] - x, at[1] - y) <= reach).map(({ point }) => point.id),
  );
  if (gone.size) removePoints(plot.store, ({ id }) => gone.has(id), press);
}

/**
 * @param {PlanePlot} plot
 * @param {Press} press
 */
const classFor = ({ store }, press) =>
  press.isShifted ? nextClass(store.state.scene, store.state.classIndex) : store.state.classIndex;
