/** Canvas drawing in CSS pixels, with line widths and type that grow while presenting. */

import { LabelSpace } from "./label-space.js";

/** @import {Area} from "./label-space.js" */
/** @import {Recorder} from "../figure/recorder.js" */
/** @typedef {{colour: string, width?: number, dash?: number[], opacity?: number}} Stroke */
/** @typedef {{colour?: string, font?: string, align?: CanvasTextAlign, hasBackground?: boolean, isOnTop?: boolean}} TextStyle `isOnTop` waits for `writeOnTop` */

/** How far a label may move to keep clear of another, in pixels. */
const MAX_SHIFT = 48;
const SHARE_TO_THE_LEFT = { center: 0.5, right: 1, end: 1, left: 0, start: 0 };
const ITALICS = { x: "𝑥", y: "𝑦", u: "𝑢", w: "𝑤", f: "𝑓" };

/**
 * Converts variable names to mathematical italics. Do not use it on the user's text.
 * @param {string} name
 */
export const inItalics = (name) =>
  name.replace(/(?<![a-z])[xyuwf](?![a-z])/g, (letter) => ITALICS[/** @type {"x"} */ (letter)]);

export class Painter {
  /** The figure layers that the next shapes belong to, separated by spaces. See app/svm_playground/pages/figure_options.py. */
  layer = "";
  /** @type {Recorder | null} */
  recorder = null;
  /** @type {(() => void)[]} */
  #postponed = [];

  /**
   * Sizes and clears the canvas. An opaque one, in the surface's colour, is quicker to put on the screen.
   * @param {HTMLCanvasElement | Recorder} canvas a recorder describes the drawing instead
   * @param {{width: number, height: number}} size
   * @param {PlotStyle} style
   */
  constructor(canvas, size, style, isOpaque = false) {
    this.style = style;
    this.labels = new LabelSpace(size);
    if (!(canvas instanceof HTMLCanvasElement)) {
      this.recorder = canvas;
      this.context = /** @type {CanvasRenderingContext2D} */ (/** @type {unknown} */ (canvas));
      return;
    }
    const [width, height] = [size.width, size.height].map((length) => Math.round(length * style.density));
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
    this.context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d", { alpha: !isOpaque }));
    this.context.setTransform(style.density, 0, 0, style.density, 0, 0);
    this.context.fillStyle = style.colours.surface;
    this.context[isOpaque ? "fillRect" : "clearRect"](0, 0, size.width + 1, size.height + 1);
    this.context.lineJoin = "round";
  }

  /**
   * The nearest length that is a whole number of device pixels.
   * @param {number} length
   */
  whole(length) {
    return Math.round(length * this.style.density) / this.style.density;
  }

  /**
   * @param {Pair[][]} paths
   * @param {Stroke} stroke
   */
  stroke(paths, { colour, width = 1, dash = [], opacity = 1 }) {
    const { context, style } = this;
    this.#trace(paths);
    context.strokeStyle = colour;
    context.lineWidth = width * style.scale;
    context.setLineDash(dash.map((length) => length * style.scale));
    this.faded(opacity, () => context.stroke());
  }

  /**
   * @param {Pair[][]} rings filled by the even-odd rule
   * @param {string} colour
   */
  fill(rings, colour, opacity = 1) {
    this.#trace(rings);
    this.context.fillStyle = colour;
    this.faded(opacity, () => this.context.fill("evenodd"));
  }

  /**
   * @param {Pair} centre
   * @param {number} radius
   * @param {string} colour
   */
  disc(centre, radius, colour) {
    this.context.beginPath();
    this.context.arc(centre[0], centre[1], radius, 0, 2 * Math.PI);
    this.context.fillStyle = colour;
    this.context.fill();
  }

  /**
   * Draws a label, moved a little if the plot's edge would cut it or an earlier label is in the way.
   * @param {string} text
   * @param {Pair} at
   * @param {TextStyle} [look]
   */
  text(text, at, look = {}) {
    const wanted = this.areaOf(text, at, look);
    if (!this.labels.isInSight(wanted)) return;
    const area = this.labels.nearestFree(wanted, MAX_SHIFT * this.style.scale);
    this.labels.take(area);
    const write = () =>
      this.write(text, [at[0] + area.left - wanted.left, at[1] + area.top - wanted.top], look);
    if (!look.isOnTop) return write();
    const [{ layer }, opacity] = [this, this.context.globalAlpha];
    this.#postponed.push(() => {
      this.layer = layer;
      this.faded(opacity, write);
    });
  }

  /** Draws the labels that have waited for the points, each in its own layer. */
  writeOnTop() {
    const { layer } = this;
    for (const write of this.#postponed.splice(0)) write();
    this.layer = layer;
  }

  /**
   * Draws a label that would be wrong anywhere else, such as a tick's, if its place is free.
   * @param {string} text
   * @param {Pair} at
   * @param {TextStyle} [look]
   */
  textIfFree(text, at, look = {}) {
    const area = this.areaOf(text, at, look);
    if (!this.labels.isFree(area)) return;
    this.labels.take(area);
    this.write(text, at, look);
  }

  /**
   * Draws text exactly where it is told to.
   * @param {string} text
   * @param {Pair} at
   * @param {TextStyle} [look]
   */
  write(text, at, look = {}) {
    const { context, style } = this;
    if (look.hasBackground) {
      const { left, top, width, height } = this.areaOf(text, at, look);
      context.beginPath();
      context.roundRect(left, top, width, height, 6);
      context.fillStyle = style.colours.surface;
      this.faded(0.94, () => context.fill());
    }
    context.font = look.font ?? style.font;
    context.textAlign = look.align ?? "center";
    context.textBaseline = "middle";
    context.fillStyle = look.colour ?? style.colours.muted;
    context.fillText(text, at[0], at[1]);
  }

  /**
   * @param {string} text
   * @param {Pair} at
   * @param {TextStyle} [look]
   * @returns {Area}
   */
  areaOf(text, [x, y], { font = this.style.font, align = "center", hasBackground } = {}) {
    const [width, { scale }] = [this.widthOf(text, font), this.style];
    const padding = (hasBackground ? 5 : 1) * scale;
    const height = hasBackground ? 21 * scale : Number(/([\d.]+)px/.exec(font)?.[1]);
    const left = x - width * SHARE_TO_THE_LEFT[align] - padding;
    return { left, top: y - height / 2, width: width + 2 * padding, height };
  }

  /** @param {string} text */
  widthOf(text, font = this.style.font) {
    this.context.font = font;
    return this.context.measureText(text).width;
  }

  /**
   * Copies another canvas of the same density to the origin, pixel for pixel.
   * @param {HTMLCanvasElement} image
   */
  stamp(image) {
    const { context } = this;
    const { e, f } = context.getTransform();
    context.save();
    context.resetTransform();
    context.drawImage(image, Math.round(e), Math.round(f));
    context.restore();
  }

  /**
   * @param {number} opacity
   * @param {() => void} draw
   */
  faded(opacity, draw) {
    const before = this.context.globalAlpha;
    this.context.globalAlpha = before * opacity;
    draw();
    this.context.globalAlpha = before;
  }

  /** @param {Pair[][]} paths */
  #trace(paths) {
    const { context } = this;
    context.beginPath();
    for (const path of paths) {
      for (let index = 0; index < path.length; index++) {
        if (index === 0) context.moveTo(path[index][0], path[index][1]);
        else context.lineTo(path[index][0], path[index][1]);
      }
    }
  }
}
