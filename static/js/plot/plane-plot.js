/** A flat plot in which points can be edited: input space, or a two-dimensional feature space. */

import { snapSteps } from "./axes.js";
import { trackKeys } from "./keyboard.js";
import { CROWD, MarkLayer } from "./mark-layer.js";
import { Stage } from "./stage.js";
import { roundTo } from "./ticks.js";
import { trackTools } from "./tools.js";
import { transformed, Viewport, visibleWindow } from "./viewport.js";

/**
 * @import {Pair, Rectangle} from "../scene/scene.js"
 * @import {Store} from "../store.js"
 * @import {Lens} from "./lens.js"
 * @typedef {object} Plane what differs between the two plots
 * @property {() => Lens} lens
 * @property {() => Rectangle} view
 * @property {(view: Rectangle) => void} setView
 * @property {() => void} fit
 * @property {() => void} [onResize]
 */

const ZOOM_STEP = 1.4;

export class PlanePlot extends Stage {
  /** @type {Pair | null} the keyboard's cursor, in the plot's units */
  cursor = null;
  layer = new MarkLayer();

  /**
   * @param {Store} store
   * @param {HTMLElement} figure
   * @param {Plane} plane
   */
  constructor(store, figure, plane) {
    super(store, figure, plane.onResize);
    this.plane = plane;
    trackTools(this);
    trackKeys(this);
    /** @type {Record<string, () => void>} */
    this.viewCommands = {
      in: () => this.zoom(ZOOM_STEP),
      out: () => this.zoom(1 / ZOOM_STEP),
      fit: plane.fit,
    };
    for (const [name, command] of Object.entries(this.viewCommands)) {
      figure.querySelector(`[data-view="${name}"]`)?.addEventListener("click", command);
    }
  }

  /**
   * With a crowd of points, the plot that is not being dragged in follows at a third of the rate.
   * @param {Parameters<Stage["render"]>[0]} draw
   */
  render(draw) {
    super.render(draw, () => (this.marks.length > CROWD ? 45 : 0));
  }

  get viewport() {
    const size = this.size ?? { width: 1, height: 1 };
    return new Viewport(visibleWindow(this.plane.view(), size), size);
  }

  /** States the visible rectangle on the element, for scripts that drive the page. */
  publishWindow() {
    const { x1, x2 } = this.viewport.window;
    const text = [...x1, ...x2].join(" ");
    if (this.surface.dataset.window !== text) this.surface.dataset.window = text;
  }

  /** The smallest move of a point, in the plot's units: a grid cell, or under a pixel. */
  get steps() {
    const { viewport } = this;
    if (this.store.state.preferences.snap) return snapSteps(viewport, this.look.scale);
    return viewport.pixel.map((pixel) => 10 ** Math.floor(Math.log10(pixel)));
  }

  /**
   * @param {Pair} pixels
   * @returns {Pair} in the plot's units, snapped
   */
  placeAt(pixels) {
    const [place, steps] = [this.viewport.fromPixels(pixels), this.steps];
    return [roundTo(place[0], steps[0]), roundTo(place[1], steps[1])];
  }

  /**
   * @param {Pair} pixels
   * @param {Pair} [near] decides between originals that the map sends to one place
   * @returns {Pair} in input space
   */
  pointAt(pixels, near = [Infinity, Infinity]) {
    return this.plane.lens().unproject(this.placeAt(pixels), near);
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
