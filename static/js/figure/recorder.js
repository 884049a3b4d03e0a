/** A stand-in for a canvas context that records what is drawn, so that figures reuse the screen's drawing code. */

import { clip, corners } from "../plot/geometry.js";
import { rounded } from "./description.js";

/** @import {Group, Path, Shape} from "./description.js" */

/** Coordinates are clipped to this, since TeX overflows on much larger lengths. */
const MAX_COORDINATE = 4000;
const ANCHORS = /** @type {const} */ ({
  left: "start",
  start: "start",
  center: "middle",
  right: "end",
  end: "end",
});
const STATE = [
  "fillStyle",
  "strokeStyle",
  "lineWidth",
  "lineCap",
  "globalAlpha",
  "font",
  "textAlign",
  "textBaseline",
  "dash",
  "matrix",
  "area",
];
const probe = /** @type {OffscreenCanvasRenderingContext2D} */ (
  new OffscreenCanvas(1, 1).getContext("2d", { willReadFrequently: true })
);
/** @type {Map<string, number[]>} */
const known = new Map();

/** @param {string} colour in any of CSS's notations */
export function channelsOf(colour) {
  const plain = /^rgba?\(([\d., ]+)\)$/.exec(colour)?.[1].split(",").map(Number);
  if (!plain && !known.has(colour)) {
    probe.clearRect(0, 0, 1, 1);
    probe.fillStyle = colour;
    probe.fillRect(0, 0, 1, 1);
    const [red, green, blue, alpha] = probe.getImageData(0, 0, 1, 1).data;
    known.set(colour, [red, green, blue, alpha / 255]);
  }
  const [red, green, blue, alpha = 1] = plain ?? known.get(colour) ?? [];
  return { colour: [red, green, blue], opacity: alpha };
}

export class Recorder {
  /** @type {Group[]} */
  groups = [];
  /** @type {() => string[]} the layers that the next shapes belong to */
  layers = () => [];
  fillStyle = "#000";
  strokeStyle = "#000";
  lineWidth = 1;
  lineCap = "butt";
  globalAlpha = 1;
  font = "12px sans-serif";
  /** @type {CanvasTextAlign} */
  textAlign = "left";
  textBaseline = "alphabetic";
  /** @type {number[]} */
  dash = [];
  matrix = new DOMMatrix();
  /** @type {Path[] | null} the current clip; nested clips always lie inside their parent */
  area = null;
  /** @type {Path[]} */
  #paths = [];
  /** @type {object[]} */
  #saved = [];

  save() {
    this.#saved.push(Object.fromEntries(STATE.map((name) => [name, Reflect.get(this, name)])));
  }

  restore() {
    Object.assign(this, this.#saved.pop());
  }

  /** @param {DOMMatrix} matrix */
  apply(matrix) {
    this.matrix = this.matrix.multiply(matrix);
  }

  /** @type {(x: number, y: number) => void} */
  translate = (x, y) => this.apply(new DOMMatrix().translate(x, y));
  /** @type {(radians: number) => void} */
  rotate = (radians) => this.apply(new DOMMatrix().rotate((180 * radians) / Math.PI));

  /** @param {number[]} dash */
  setLineDash(dash) {
    this.dash = dash;
  }

  beginPath() {
    this.#paths = [];
  }

  /** @type {(x: number, y: number) => void} */
  moveTo = (x, y) => void this.#paths.push([this.#transform(x, y)]);

  /** @type {(x: number, y: number) => void} */
  lineTo = (x, y) => {
    const last = this.#paths.at(-1);
    if (Array.isArray(last)) last.push(this.#transform(x, y));
    else this.moveTo(x, y);
  };

  closePath() {
    const last = this.#paths.at(-1);
    if (Array.isArray(last)) last.push(last[0]);
  }

  /** @type {(x: number, y: number, radius: number) => void} the page draws only whole circles */
  arc = (x, y, radius) =>
    void this.#paths.push({ centre: this.#transform(x, y), radius: rounded(radius * this.#scale) });

  /** @type {(x: number, y: number, width: number, height: number) => void} */
  rect = (x, y, width, height) => {
    const ring = corners({ x1: [x, x + width], x2: [y, y + height] }).map((at) => this.#transform(...at));
    this.#paths.push([...ring, ring[0]]);
  };

  roundRect = this.rect;

  clip() {
    this.area = this.#drawn();
  }

  /** @param {string} [rule] */
  fill(rule) {
    this.#add({
      kind: "fill",
      paths: this.#drawn(),
      isEvenOdd: rule === "evenodd",
      ...this.#paint(this.fillStyle),
    });
  }

  stroke() {
    const [width, ...dash] = [this.lineWidth, ...this.dash].map((length) => rounded(length * this.#scale));
    const isRound = this.lineCap === "round";
    this.#add({
      kind: "stroke",
      paths: this.#drawn(),
      width,
      dash,
      isRound,
      ...this.#paint(this.strokeStyle),
    });
  }

  /** @type {(x: number, y: number, width: number, height: number) => void} */
  fillRect = (x, y, width, height) => {
    this.beginPath();
    this.rect(x, y, width, height);
    this.fill();
  };

  /** @param {string} text */
  measureText(text) {
    probe.font = this.font;
    return probe.measureText(text);
  }

  /** @type {(text: string, x: number, y: number) => void} */
  fillText = (text, x, y) => {
    const size = Number(/([\d.]+)px/.exec(this.font)?.[1]);
    this.#add({
      kind: "text",
      // Neither XML nor TeX takes a control character.
      text: text.replace(/[\p{Cc}\p{Cs}\p{Zl}\p{Zp}\ufffe\uffff]/gu, " "),
      at: this.#transform(x, y + (this.textBaseline === "middle" ? 0.33 * size : 0)),
      size: rounded(size * this.#scale),
      width: rounded(this.measureText(text).width * this.#scale),
      anchor: ANCHORS[this.textAlign],
      angle: rounded((180 * Math.atan2(this.matrix.b, this.matrix.a)) / Math.PI),
      isBold: /^[6-9]\d\d /.test(this.font),
      isMaths: this.font.includes("Math"),
      ...this.#paint(this.fillStyle),
    });
  };

  /** Does nothing, since TeX cannot outline text. */
  strokeText() {}

  /** @type {(image: HTMLCanvasElement, ...box: number[]) => void} a coarse grid of values, as a square for each */
  drawImage = (image, fromX, fromY, fromWidth, fromHeight, left, top, width, height) => {
    const { data = [] } = image.getContext("2d")?.getImageData(0, 0, image.width, image.height) ?? {};
    const [across, down] = [width / fromWidth, height / fromHeight];
    // One path for each of a few shades leaves no seams, and keeps the file small.
    /** @type {Map<string, Pair[]>} */
    const shades = new Map();
    for (let index = 0; index < data.length / 4; index++) {
      const [red, green, blue] = [0, 1, 2].map((channel) => 8 * Math.round(data[4 * index + channel] / 8.25));
      const shade = `rgba(${red}, ${green}, ${blue}, ${Math.round(data[4 * index + 3] / 6.375) / 40})`;
      if (!shades.has(shade)) shades.set(shade, []);
      shades.get(shade)?.push([(index % image.width) - fromX, Math.floor(index / image.width) - fromY]);
    }
    for (const [shade, cells] of shades) {
      this.beginPath();
      for (const [column, row] of cells) this.rect(left + column * across, top + row * down, across, down);
      this.fillStyle = shade;
      this.fill();
    }
  };

  /** @type {(positions: Pair[], draw: (context: any) => void) => void} `draw` draws one copy at the origin */
  repeat = (positions, draw) => {
    const one = new Recorder();
    one.globalAlpha = this.globalAlpha;
    draw(one);
    const copies = positions.map((at) => this.#transform(...at)).filter(isNear);
    const shapes = one.groups.flatMap((group) => group.shapes);
    if (copies.length && shapes.length)
      this.groups.push({ layers: this.layers(), clip: this.area, shapes, copies });
  };

  get #scale() {
    return Math.hypot(this.matrix.a, this.matrix.b);
  }

  /** @type {(x: number, y: number) => Pair} */
  #transform = (x, y) => {
    const { a, b, c, d, e, f } = this.matrix;
    return [rounded(a * x + c * y + e), rounded(b * x + d * y + f)];
  };

  /** @param {string} style */
  #paint(style) {
    const { colour, opacity } = channelsOf(style);
    return { colour, opacity: rounded(opacity * this.globalAlpha) };
  }

  #drawn() {
    return this.#paths
      .map((path) => (Array.isArray(path) ? clipToRange(path) : path))
      .filter((path) =>
        Array.isArray(path) ? path.length > 1 : isNear(path.centre) && path.radius < MAX_COORDINATE,
      );
  }

  /** @param {Shape} shape */
  #add(shape) {
    if (
      !shape.opacity ||
      !(shape.kind === "text" ? shape.text.trim() && isNear(shape.at) : shape.paths.length)
    )
      return;
    const [last, layers] = [this.groups.at(-1), this.layers()];
    if (last && !last.copies && last.clip === this.area && String(last.layers) === String(layers))
      last.shapes.push(shape);
    else this.groups.push({ layers, clip: this.area, shapes: [shape] });
  }
}

/** @param {Pair} at */
const isNear = (at) => at.every((part) => Math.abs(part) < MAX_COORDINATE);

/** @type {(line: Pair[]) => Pair[]} clips it to a box far outside the figure */
function clipToRange(line) {
  if (line.every(isNear)) return line;
  let kept = line.filter((at) => Number.isFinite(at[0] + at[1]));
  // `clip` takes polygons, so a single segment comes back as a closed loop.
  for (const axis of [0, 1])
    for (const side of [1, -1]) kept = clip(kept, (at) => MAX_COORDINATE - side * at[axis]).kept;
  return kept.map(([x, y]) => [rounded(x), rounded(y)]);
}
