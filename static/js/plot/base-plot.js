/** What every plot has: a canvas, the surface that takes input, a tooltip, and the marks last drawn. */

import { find, setText, show } from "../dom.js";
import { shownModel } from "../shown-model.js";
import { projectionInView } from "../shown-projection.js";
import { markNear } from "./marks.js";
import { Painter } from "./painter.js";
import { describePoint, describeProbe } from "./point-text.js";
import { currentStyle } from "./style.js";

/** The hit radius of a point, in pixels. Both give targets of at least 24 px. */
const REACH = { fine: 12, touch: 22 };

/** @type {Map<string, BasePlot>} by their figure's id */
export const plots = new Map();

export class BasePlot {
  /** @type {Mark[]} */
  marks = [];
  /** @type {{width: number, height: number} | null} of the surface; null while hidden */
  size = null;
  /** Counts calls of `redraw`, which come from animations, resizing and hovering. */
  revision = 0;
  /** @type {Slice<any>[]} the state slices that trigger a redraw */
  slices = [];
  isPointedAt = false;
  /** @type {Pair | null} in pixels, if this plot shows the probe's tooltip */
  probeAt = null;
  #isPressed = false;
  #tooltip;
  /** @type {(state: State, size: {width: number, height: number}) => void} */
  #draw = () => {};
  /** @type {Painter | null} */
  #figurePainter = null;

  /**
   * @param {Store} store
   * @param {HTMLElement} figure
   * @param {() => void} [onResize]
   */
  constructor(store, figure, onResize) {
    this.store = store;
    this.figure = figure;
    plots.set(figure.id, this);
    this.canvas = find("canvas", HTMLCanvasElement, figure);
    this.surface = find(".surface", HTMLElement, figure);
    this.#tooltip = find(".tooltip", HTMLElement, figure);
    addEventListener("pointerdown", ({ target }) => {
      this.#isPressed = target === this.surface;
    });
    new ResizeObserver(() => {
      const { width, height } = this.surface.getBoundingClientRect();
      this.size = width > 0 && height > 0 ? { width, height } : null;
      onResize?.();
      this.redraw();
    }).observe(this.surface);
  }

  get style() {
    return this.#figurePainter?.style ?? currentStyle(this.store.state.styleVersion);
  }

  redraw() {
    this.revision += 1;
    this.store.requestFrame();
  }

  /**
   * @param {(state: State, size: {width: number, height: number}) => void} draw
   * @param {() => number} [paceMs] see `Store.render`; it does not apply while this plot is the one being dragged
   */
  render(draw, paceMs = () => 0) {
    this.#draw = draw;
    this.store.render(
      (state) => [
        this.revision,
        state.scene,
        state.result,
        projectionInView(state),
        state.projectedView,
        state.pinnedAnswer,
        state.userBoundary,
        state.formulaVersion,
        state.panelSettings.shown_features,
        state.selected,
        state.hovered,
        state.styleVersion,
        state.preferences,
        state.isDragging,
        state.tested,
        state.probe,
        state.panelSettings.show_tested,
        state.panelSettings.show_doubts,
        shownModel(state),
        ...this.slices.map((part) => part.value),
      ],
      (state) => {
        if (!this.size || this.figure.hidden) return;
        draw(state, this.size);
        this.#placeTooltip(state, this.size);
      },
      () => (this.#isPressed ? 0 : paceMs()),
    );
  }

  /**
   * Draws the plot once with another painter, for an exported figure.
   * @param {Painter} painter
   * @param {State} state
   * @param {{width: number, height: number}} size
   */
  drawWith(painter, state, size) {
    const own = this.size;
    [this.#figurePainter, this.size] = [painter, size];
    this.#draw(state, size);
    [this.#figurePainter, this.size] = [null, own];
    this.redraw();
  }

  /** Returns a painter on the cleared canvas. */
  newPainter() {
    if (this.#figurePainter) return this.#figurePainter;
    const painter = new Painter(this.canvas, this.size ?? { width: 1, height: 1 }, this.style, true);
    // A canvas stretched over a fraction of a pixel would blur.
    const [width, height] = [this.canvas.width, this.canvas.height].map(
      (size) => `${size / this.style.density}px`,
    );
    Object.assign(this.canvas.style, { width, height });
    return painter;
  }

  /** @param {{at: Pair, isTouch: boolean}} press */
  markAt({ at, isTouch }) {
    return markNear(this.marks, at, (isTouch ? REACH.touch : REACH.fine) * this.style.scale);
  }

  /** @param {Pair | null} at */
  hover(at) {
    const hovered = (at && this.markAt({ at, isTouch: false })?.point.id) ?? null;
    if (this.isPointedAt !== (at !== null)) this.redraw();
    this.isPointedAt = at !== null;
    this.surface.classList.toggle("is-over-point", hovered !== null);
    if (hovered !== this.store.state.hovered) this.store.set({ hovered });
  }

  /** @type {(state: State) => {at: Pair, title: string, detail: string} | null} */
  #tipFor(state) {
    const [title, ...lines] = describeProbe(shownModel(state));
    if (this.probeAt && title) return { at: this.probeAt, title, detail: lines.join("\n") };
    const wantsTooltip = this.isPointedAt && !state.isDragging;
    const about = wantsTooltip ? describePoint(state, state.hovered) : null;
    const mark = about && this.marks.find(({ point }) => point.id === about.point.id);
    return about && mark ? { ...about, at: mark.at } : null;
  }

  /**
   * @param {State} state
   * @param {{width: number, height: number}} size
   */
  #placeTooltip(state, size) {
    const tip = this.#tipFor(state);
    show(this.#tooltip, tip);
    if (!tip) return;
    setText(this.#tooltip.children[0], tip.title);
    setText(this.#tooltip.children[1], tip.detail);
    const { offsetWidth, offsetHeight } = this.#tooltip;
    const gap = 22 * this.style.scale;
    const left = Math.max(Math.min(tip.at[0] - offsetWidth / 2, size.width - offsetWidth - 4), 4);
    const above = tip.at[1] - gap - offsetHeight;
    this.#tooltip.style.translate = `${Math.round(left)}px ${Math.round(above < 4 ? tip.at[1] + gap : above)}px`;
  }
}
