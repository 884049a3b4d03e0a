/** A 2D plot in which points can be edited: input space, or a two-dimensional feature space. */

import { find, setText, show } from "../dom.js";
import { movePoint } from "../scene/edits.js";
import { transformed, visibleWindow } from "../scene/view.js";
import { shownProbe } from "../shown-model.js";
import { formatCount } from "../text/numbers.js";
import { snapSteps } from "./axes.js";
import { BasePlot } from "./base-plot.js";
import { trackKeys } from "./keyboard.js";
import { MANY_MARKS, MarkLayer } from "./mark-layer.js";
import { marksOf } from "./marks.js";
import { drawPlane } from "./plane-drawing.js";
import { roundTo } from "./ticks.js";
import { trackTools } from "./tools.js";
import { Viewport } from "./viewport.js";

/**
 * @import {Projection} from "./projection.js"
 * @typedef {object} Plane what differs between the two plots
 * @property {() => Projection} projection
 * @property {() => Rectangle} view
 * @property {(view: Rectangle) => void} setView
 * @property {() => void} fit
 * @property {() => void} [onResize]
 * @property {HTMLElement} [buttons] what holds its zoom buttons, if the figure does not
 */

const ZOOM_STEP = 1.4;

export class PlanePlot extends BasePlot {
  layer = new MarkLayer();

  /**
   * @param {Store} store
   * @param {HTMLElement} figure
   * @param {Plane} plane
   */
  constructor(store, figure, plane) {
    super(store, figure, plane.onResize);
    this.plane = plane;
    this.keys = store.slice(`${figure.id}-keys`, { cursor: /** @type {Pair | null} */ (null) });
    this.slices.push(this.keys);
    trackTools(this);
    trackKeys(this);
    /** @type {Record<string, () => void>} */
    this.viewCommands = {
      in: () => this.zoom(ZOOM_STEP),
      out: () => this.zoom(1 / ZOOM_STEP),
      fit: plane.fit,
    };
    for (const [name, command] of Object.entries(this.viewCommands)) {
      (plane.buttons ?? figure).querySelector(`[data-view="${name}"]`)?.addEventListener("click", command);
    }
    this.offscreenButton = find(".out-of-sight", HTMLButtonElement, figure);
    this.offscreenButton.addEventListener("click", () => {
      plane.fit();
      this.surface.focus({ preventScroll: true });
    });
  }

  /**
   * With many points, the plot that is not being dragged redraws at a third of the rate.
   * @param {Parameters<BasePlot["render"]>[0]} draw
   */
  render(draw) {
    super.render(draw, () => (this.marks.length > MANY_MARKS ? 45 : 0));
  }

  /** The keyboard cursor, in the plot's units. */
  get cursor() {
    return this.keys.value.cursor;
  }

  get viewport() {
    const size = this.size ?? { width: 1, height: 1 };
    return new Viewport(visibleWindow(this.plane.view(), size), size);
  }

  /**
   * @param {State} state
   * @param {Omit<Axes, "viewport" | "layer" | "surface" | "marks" | "axisNames" | "cursor">} axes
   */
  draw(state, axes) {
    const { viewport, cursor, layer, surface } = this;
    this.marks = marksOf(state, (point) => axes.toPixels(point.at));
    const probe = shownProbe(state);
    const probeAt = probe && axes.projection ? axes.toPixels(probe) : null;
    this.probeAt = probeAt && viewport.shows(probeAt) ? probeAt : null;
    const unseen =
      axes.liftProgress < 1
        ? 0
        : this.marks.filter(({ at }) => Number.isFinite(at[0] + at[1]) && !viewport.shows(at, -2)).length;
    show(this.offscreenButton, unseen);
    if (unseen)
      setText(
        this.offscreenButton,
        `${formatCount(unseen)} ${unseen === 1 ? "point" : "points"} out of sight. Fit`,
      );
    // For scripts that drive the page.
    const window = [...viewport.window.x1, ...viewport.window.x2].join(" ");
    if (surface.dataset.window !== window) surface.dataset.window = window;
    drawPlane(this.newPainter(), state, {
      ...axes,
      ...{ viewport, layer, surface, marks: this.marks, axisNames: this.plane.projection().axisNames },
      cursor: cursor && state.selected === null ? viewport.toPixels(cursor) : null,
    });
  }

  /** The smallest move of a point, in the plot's units: a grid cell, or under a pixel. */
  get steps() {
    const { viewport } = this;
    if (this.store.state.preferences.snap) return snapSteps(viewport, this.style.scale);
    return viewport.pixel.map((pixel) => 10 ** Math.floor(Math.log10(pixel)));
  }

  /**
   * @param {Pair} pixels
   * @returns {Pair} in the plot's units, snapped
   */
  positionAt(pixels) {
    const [position, steps] = [this.viewport.fromPixels(pixels), this.steps];
    return [roundTo(position[0], steps[0]), roundTo(position[1], steps[1])];
  }

  /**
   * @param {Pair} pixels
   * @param {Row} [near] chooses among preimages, where the map is not one-to-one
   * @returns {Row | null} in input space, or null where the view has no inputs, which the page then explains
   */
  pointAt(pixels, near) {
    const projection = this.plane.projection();
    if (projection.unproject) return projection.unproject(this.positionAt(pixels), near);
    if (!this.store.state.wasPlacingRefused) this.store.set({ wasPlacingRefused: true });
    return null;
  }

  /** @type {(point: Point, pixels: Pair, step?: unknown) => void} */
  move(point, pixels, step) {
    const at = this.pointAt(pixels, point.at);
    if (at) movePoint(this.store, point.id, at, step);
  }

  /**
   * @param {number} factor
   * @param {Pair} [centre] in pixels
   * @param {Pair} [shift] how far the picture moves, in pixels
   */
  zoom(factor, centre, shift = [0, 0]) {
    const { viewport, plane } = this;
    const [across, up] = viewport.pixel.map((pixel) => pixel / factor);
    const anchor = centre && viewport.fromPixels(centre);
    plane.setView(transformed(plane.view(), { factor, anchor, shift: [-shift[0] * across, shift[1] * up] }));
  }
}
