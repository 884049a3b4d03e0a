/** The user's line on the plot, which can be dragged, with a handle that shifts it and one that turns it. */

import { element, show } from "../../dom.js";
import { drawArrow, drawLabel, toward } from "../../plot/annotations.js";
import { pictureOfLine } from "../../plot/contours.js";
import { between, dot, scaled, unscaled } from "../../plot/geometry.js";
import { positionIn } from "../../plot/gestures.js";
import { markNear } from "../../plot/marks.js";
import { positionsAlong } from "../../plot/other-boundaries.js";
import { sideColour } from "../../plot/style.js";
import { shownModel } from "../../shown-model.js";
import { drawProjection } from "./projection.js";
import { normalAt, userLine } from "./user-line.js";

/** @import {Reply} from "../beat.js" */

/** From the pivot to the handle that turns, in pixels. */
const ARM = 84;
/** How far from the line a press still takes hold of it, in pixels. */
const GRIP = { fine: 8, touch: 16 };

export class LineOverlay {
  #store;
  /** @type {{toPlane: (pixels: Pair) => Pair, pivot: Pair, chord: Pair[], surface: HTMLElement} | null} as last drawn */
  #drawn = null;
  /** The turning handle's position along the line, as a signed multiple of ARM. */
  #reach = 1;
  #isHeld = false;
  #handles;

  /**
   * @param {Store} store
   * @param {{value: {reply: Reply | null}}} measured
   * @param {() => Overlay["candidate"]} candidateOf the line as last measured
   */
  constructor(store, measured, candidateOf) {
    this.#store = store;
    this.#handles = {
      shift: this.#handle("shift", "Drag to shift your line", (position, _, step) =>
        store.editPanel({ through: position }, step),
      ),
      turn: this.#handle("turn", "Drag to turn your line", (position, pivot, step) =>
        this.#turnTo(position, pivot, Math.sign(this.#reach), step),
      ),
    };
    store.watch(
      (state) => [state.panelSettings, measured.value.reply],
      (state) => {
        const [{ panelSettings }, { reply }] = [state, measured.value];
        if (!reply) for (const handle of Object.values(this.#handles)) handle.remove();
        store.overlay(
          "beat",
          reply && {
            draw: (painter, axes) => this.#draw(reply, painter, axes),
            grab: (press, surface) => this.#grab(press, surface),
            candidate: candidateOf(),
            hasRegions: true,
            svm: panelSettings.chart === "projection" ? "faint" : "whole",
          },
        );
      },
    );
  }

  /**
   * @param {Reply} reply
   * @param {Painter} painter
   * @param {Axes} axes
   */
  #draw(reply, painter, axes) {
    const { viewport, solverScaling: scaling, surface, marks } = axes;
    const { state } = this.#store;
    if (!scaling || !state.scene.points.length) return;
    const { colours, scale } = painter.style;
    const toPixels = (/** @type {number[]} */ position) => viewport.toPixels(position);
    /** @type {(position: number[]) => Pair} */
    const fromPlane = (position) => toPixels(unscaled(scaling, position));
    /** @type {(normal: Pair, offset: number, margin?: number) => ReturnType<typeof pictureOfLine>} */
    const picture = (normal, offset, margin = 1) =>
      pictureOfLine({ w: normal.map((part) => part / margin), b: offset / margin, scaling }, viewport.window);

    const { normal, through } = userLine(state);
    const { margin } = reply.line;
    const { bounds, contours, regions } = picture(normal, -dot(normal, through), margin > 0 ? margin : 1);
    const isAlone = !shownModel(state).layers.boundary;
    painter.fill(viewport.pathsToPixels(regions.boundary), sideColour(painter.style, 1), 0.12);
    painter.fill(viewport.pathsToPixels([bounds, ...regions.boundary]), sideColour(painter.style, -1), 0.12);
    if (margin > 0)
      painter.fill(
        viewport.pathsToPixels([...regions.negative_margin, ...regions.positive_margin]),
        colours.ink,
        0.1,
      );
    if (state.panelSettings.show_fan) {
      const fan = reply.fan.flatMap(
        ({ angle, offset }) => picture(normalAt(angle), offset).contours.boundary,
      );
      painter.stroke(viewport.pathsToPixels(fan), { colour: colours.ink, opacity: 0.38 });
    }
    const [chord] = viewport.pathsToPixels(contours.boundary);
    painter.stroke([chord], { colour: colours.surface, width: 6 });
    painter.stroke([chord], {
      colour: colours.ink,
      width: 3,
      dash: isAlone ? [] : [10, 4],
    });

    const isInView = viewport.shows(fromPlane(through), -1);
    const centre = isInView || chord.length < 2 ? fromPlane(through) : between(chord[0], chord[1], 0.5);
    /** @type {(pixels: Pair) => Pair} */
    const toPlane = (pixels) => scaled(scaling, viewport.fromPixels(pixels));
    const pivot = isInView || !state.scene.model.bias ? through : toPlane(centre);
    /** @type {(direction: number[], length: number) => Pair} */
    const along = (direction, length) => {
      const [from, to] = [pivot, pivot.map((value, axis) => value + direction[axis])].map(fromPlane);
      return toward(centre, [centre[0] + to[0] - from[0], centre[1] + to[1] - from[1]], length * scale);
    };
    if (state.panelSettings.chart === "projection") {
      const levels = picture(normal, -dot(normal, through), 1 / (state.panelSettings.w_length ?? 1)).contours;
      painter.stroke(viewport.pathsToPixels([...levels.negative_margin, ...levels.positive_margin]), {
        colour: colours.ink,
        dash: [3, 4],
      });
      drawProjection(painter, axes, { normal, pivot }, state.scene.points[reply.line.nearest]?.id);
    }
    const armEnd = (reach = this.#reach) => along([-normal[1], normal[0]], reach * ARM);
    if (!this.#isHeld) {
      const inView = [this.#reach, 1, 1.35, 0.65, -1, -1.35].filter((reach) =>
        viewport.shows(armEnd(reach), 14),
      );
      this.#reach = inView.find((reach) => !markNear(marks, armEnd(reach), 22 * scale)) ?? inView[0] ?? 1;
    }
    drawArrow(painter, centre, along(normal, 40), 1.8);
    painter.text("+1", along(normal, 52), { colour: colours.ink });
    const beside = [1, 1.5, 0.7, 2].map((arms) => armEnd(-Math.sign(this.#reach) * arms));
    const offHandles = [...beside, ...positionsAlong([chord], viewport, 0.5)].filter(([x, y]) =>
      [centre, armEnd()].every((handle) => Math.hypot(x - handle[0], y - handle[1]) > 48 * scale),
    );
    drawLabel(painter, viewport, marks, "your line", offHandles);

    this.#drawn = { toPlane, pivot, chord, surface };
    for (const [handle, at] of /** @type {const} */ ([
      [this.#handles.shift, centre],
      [this.#handles.turn, armEnd()],
    ])) {
      if (handle.parentElement !== surface) surface.append(handle);
      show(handle, viewport.shows(at, -2) && (handle === this.#handles.turn || state.scene.model.bias));
      handle.style.translate = `${at[0]}px ${at[1]}px`;
    }
  }

  /** @type {(position: Pair, pivot: Pair, side: number, step: unknown) => void} `side` is the end of the line that follows */
  #turnTo([u, v], pivot, side, step) {
    const degrees = (Math.atan2(v - pivot[1], u - pivot[0]) * 180) / Math.PI - 90 * side;
    this.#store.editPanel({ angle: Math.round(10 * ((degrees + 720) % 360)) / 10, through: pivot }, step);
  }

  /** @type {NonNullable<Overlay["grab"]>} the line slides with the pointer, or turns if it has no bias */
  #grab(press, surface) {
    if (this.#drawn?.surface !== surface || this.#drawn.chord.length < 2) return null;
    const { toPlane, pivot, chord } = this.#drawn;
    const across = [chord[0][1] - chord[1][1], chord[1][0] - chord[0][0]];
    const distance = Math.abs(dot(across, press.at) - dot(across, chord[0])) / Math.hypot(...across);
    if (!(distance <= (press.isTouch ? GRIP.touch : GRIP.fine))) return null;
    const { scene, panelSettings } = this.#store.state;
    const [held, [u, v]] = [toPlane(press.at), normalAt(panelSettings.angle)];
    return (at) => {
      const to = toPlane(at);
      if (!scene.model.bias) return this.#turnTo(to, pivot, Math.sign(dot([-v, u], held)), press);
      this.#store.editPanel({ through: [pivot[0] + to[0] - held[0], pivot[1] + to[1] - held[1]] }, press);
    };
  }

  /**
   * The panel's sliders do the same for the keyboard, so screen readers are not shown the handles.
   * @param {string} name
   * @param {string} title
   * @param {(position: Pair, pivot: Pair, step: unknown) => void} onMove
   */
  #handle(name, title, onMove) {
    const handle = element("div", { class: `handle ${name}`, title, "aria-hidden": "true" });
    let step = {};
    handle.addEventListener("pointerdown", (event) => {
      step = {};
      event.stopPropagation();
      handle.setPointerCapture(event.pointerId);
      this.#isHeld = true;
    });
    handle.addEventListener("lostpointercapture", () => {
      this.#isHeld = false;
    });
    handle.addEventListener("pointermove", (event) => {
      event.stopPropagation();
      if (!this.#drawn || !handle.hasPointerCapture(event.pointerId)) return;
      const { toPlane, pivot, surface } = this.#drawn;
      const [x, y] = positionIn(surface, event);
      const isShift = handle === this.#handles.shift;
      /** @type {(value: number, limit: number) => number} */
      const kept = (value, limit) => (isShift ? Math.min(Math.max(value, 0), limit) : value);
      onMove(toPlane([kept(x, surface.clientWidth), kept(y, surface.clientHeight)]), pivot, step);
    });
    return handle;
  }
}
