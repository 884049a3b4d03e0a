/** A square to draw on, with a pointer or the keyboard. Its sides run from 0 to 100. */

import { byId, find } from "../../dom.js";

/** @import {Stroke} from "./handwriting.js" */

const [SIDE, KEY_STEP] = [100, 10];
/** A pointer must move this far to add a corner to its stroke. */
const LEAST_MOVE = 2.5;
/** As `PanelSettings.drawing` allows. */
const [MAX_STROKES, MAX_CORNERS] = [20, 200];
/** @type {Record<string, Pair>} the diagonals lie as on a number pad */
const MOVES = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
  Home: [-1, -1],
  PageUp: [1, -1],
  End: [-1, 1],
  PageDown: [1, 1],
};

/** @type {(x: number, y: number) => Pair} */
const onPad = (x, y) =>
  /** @type {Pair} */ ([x, y].map((part) => Math.round(Math.min(Math.max(part, 0), SIDE))));

export class Pad {
  #root = byId("weights-pad");
  /** @type {Stroke[]} */
  #strokes = [];
  /** @type {Stroke | null} the one being drawn */
  #open = null;
  /** @type {Pair} */
  #pen = [30, 20];
  #report;

  /** @param {(strokes: Stroke[], isFinished: boolean) => void} report */
  constructor(report) {
    this.#report = report;
    const root = this.#root;
    /** @type {(event: PointerEvent) => Pair} */
    const at = ({ clientX, clientY }) => {
      const { left, top, width, height } = root.getBoundingClientRect();
      return onPad((SIDE * (clientX - left)) / width, (SIDE * (clientY - top)) / height);
    };
    root.addEventListener("pointerdown", (event) => {
      if (event.button || !event.isPrimary) return;
      root.setPointerCapture(event.pointerId);
      this.#lift();
      this.#drawTo(at(event));
    });
    root.addEventListener("pointermove", (event) => {
      if (!event.isPrimary || !root.hasPointerCapture(event.pointerId)) return;
      const [x, y] = at(event);
      if (Math.hypot(x - this.#pen[0], y - this.#pen[1]) >= LEAST_MOVE) this.#drawTo([x, y]);
    });
    for (const name of ["lostpointercapture", "blur"]) root.addEventListener(name, () => this.#lift());
    root.addEventListener("keydown", (event) => {
      if (this.#obey(event.key)) event.preventDefault();
    });
    byId("weights-clear").addEventListener("click", () => this.#obey("Delete"));
  }

  /** @type {(key: string) => boolean} whether it is one of the pad's keys */
  #obey(key) {
    if (MOVES[key]) {
      this.#pen = onPad(this.#pen[0] + KEY_STEP * MOVES[key][0], this.#pen[1] + KEY_STEP * MOVES[key][1]);
      if (this.#open) this.#drawTo(this.#pen);
      else this.#paint();
    } else if (key === " " || key === "Enter") {
      if (this.#open) this.#lift();
      else this.#drawTo(this.#pen);
    } else if (key === "Delete" || key === "Backspace") {
      this.show(key === "Delete" ? [] : this.#all().slice(0, -1));
      this.#report(this.#strokes, true);
    } else return false;
    return true;
  }

  #all = () => (this.#open ? [...this.#strokes, this.#open] : this.#strokes).slice(-MAX_STROKES);

  /** @param {Pair} at */
  #drawTo(at) {
    const before = this.#open ?? [];
    this.#pen = at;
    this.#open = [
      ...(before.length < MAX_CORNERS ? before : before.filter((_, index) => index % 2 === 0)),
      at,
    ];
    this.#paint();
    this.#report(this.#all(), false);
  }

  #lift() {
    if (!this.#open) return;
    this.show(this.#all());
    this.#report(this.#strokes, true);
  }

  /** @param {Stroke[]} strokes */
  show(strokes) {
    [this.#strokes, this.#open] = [strokes, null];
    this.#paint();
  }

  #paint() {
    const paths = this.#all().map((stroke) => `M${stroke[0]}L${stroke.join("L")}`);
    find("path", SVGPathElement, this.#root).setAttribute("d", paths.join(""));
    const pen = find("circle", SVGCircleElement, this.#root);
    pen.setAttribute("cx", String(this.#pen[0]));
    pen.setAttribute("cy", String(this.#pen[1]));
    this.#root.dataset.pen = this.#open ? "down" : "up";
    this.#root.classList.toggle("is-empty", !paths.length);
  }
}
