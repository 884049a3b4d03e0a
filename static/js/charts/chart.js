/** A small chart with two axes. It has a fixed size in its own units, and the stylesheet scales it. */

import { find } from "../dom.js";
import { corners } from "../plot/geometry.js";
import { roundStep, ticks } from "../plot/ticks.js";
import { formatNumber } from "../text/numbers.js";
import { dots, lines, svg } from "./svg.js";

/**
 * @typedef {object} Axis
 * @property {Pair} range
 * @property {boolean} [isLog]
 * @property {number[]} [ticks]
 * @property {(value: number) => string} [format]
 * @property {string} [title]
 */

const WIDTH = 320;
const INSET = { left: 38, right: 12, top: 8, ticks: 18, title: 13 };

/** @type {(axis: Axis, value: number) => number} from 0 at the axis's low end to 1 at its high end */
function shareOf({ range, isLog }, value) {
  const [low, high, at] = [...range, value].map((each) => (isLog ? Math.log(Math.max(each, 1e-300)) : each));
  return (at - low) / (high - low || 1);
}

/** @type {(axis: Axis, most: number) => number[]} */
function ticksOf(axis, most) {
  const [low, high] = axis.range;
  if (axis.ticks || !(high > low)) return axis.ticks ?? [];
  if (!axis.isLog) return ticks(axis.range, roundStep((high - low) / most));
  const powers = /** @type {Pair} */ ([Math.log10(low) - 1e-9, Math.log10(high) + 1e-9]);
  return ticks(powers, Math.ceil((powers[1] - powers[0]) / most)).map((power) => Number(`1e${power}`));
}

export class Chart {
  /** @type {{x: Axis, y: Axis}} */
  #axes = { x: { range: [0, 1] }, y: { range: [0, 1] } };
  #box = { left: 0, top: 0, width: 1, height: 1 };
  #area = svg("svg");

  /** @param {string} id of an empty `svg` */
  constructor(id) {
    this.root = find(`#${id}`, SVGSVGElement);
  }

  /**
   * Clears it and draws the axes.
   * @param {{x: Axis, y: Axis, height: number, summary: string, isSquare?: boolean}} plan `summary` is for screen readers
   */
  start({ x, y, height, summary, isSquare }) {
    const hasRoomLeft = y.ticks?.length !== 0;
    const across = isSquare ? height : WIDTH - (hasRoomLeft ? INSET.left : INSET.right) - INSET.right;
    const left = isSquare ? (WIDTH - across) / 2 : WIDTH - INSET.right - across;
    const [top, bottom] = [INSET.top, INSET.top + height];
    this.#axes = { x, y };
    this.#box = { left, top, width: across, height };
    const total = bottom + (x.ticks?.length === 0 ? 4 : INSET.ticks) + (x.title ? INSET.title : 0);
    this.root.setAttribute("viewBox", `0 0 ${WIDTH} ${total}`);
    this.root.ariaLabel = summary;
    // A nested svg clips what is drawn in it.
    const clip = [left - 1, top - 1, across + 2, height + 2];
    const [x0, y0, width, depth] = clip;
    this.#area = svg("svg", { x: x0, y: y0, width, height: depth, viewBox: clip.join(" ") });
    const [columns, rows] = [ticksOf(x, 7), ticksOf(y, Math.max(height / 32, 2))];
    /** @type {(text: string, at: Pair, anchor: string) => SVGElement} */
    const tick = (text, at, anchor) => svg("text", { x: at[0], y: at[1], "text-anchor": anchor }, text);
    this.root.replaceChildren(
      svg("rect", { class: "frame", x: left, y: top, width: across, height }),
      ...columns.map((value) =>
        tick((x.format ?? formatNumber)(value), [this.at(value, 1)[0], bottom + 13], "middle"),
      ),
      ...rows.map((value) =>
        tick((y.format ?? formatNumber)(value), [left - 5, this.at(1, value)[1] + 3.5], "end"),
      ),
      tick(x.title ?? "", [left + across / 2, total - 3], "middle"),
      svg(
        "text",
        { class: "upright", transform: `translate(${left - 30} ${top + height / 2}) rotate(-90)` },
        y.title ?? "",
      ),
      this.#area,
    );
    for (const value of columns) this.upright(value, value === 0 ? "axis" : "grid");
    for (const value of rows) this.level(value, value === 0 ? "axis" : "grid");
    return this;
  }

  /** @type {(x: number, y: number) => Pair} in the chart's own units */
  at = (x, y) => {
    const { left, top, width, height } = this.#box;
    return [left + width * shareOf(this.#axes.x, x), top + height * (1 - shareOf(this.#axes.y, y))];
  };

  /**
   * @param {number[][][]} paths in the data's units
   * @param {string} look class names from charts.css
   */
  paths(paths, look) {
    const placed = paths.map((path) => path.map(([x, y]) => this.at(x, y)));
    this.#area.append(lines(placed, look));
  }

  /**
   * A line that breaks wherever a value is missing.
   * @param {(number | null | undefined)[][]} places
   * @param {string} look
   */
  curve(places, look) {
    /** @type {number[][][]} */
    const runs = [[]];
    for (const [x, y] of places) {
      if (typeof x === "number" && typeof y === "number") runs[runs.length - 1].push([x, y]);
      else runs.push([]);
    }
    this.paths(
      runs.map((run) => (run.length === 1 ? [run[0], run[0]] : run)),
      look,
    );
  }

  /** @type {(x: number, look: string) => void} */
  upright = (x, look) => this.paths([this.#axes.y.range.map((y) => [x, y])], look);

  /** @type {(y: number, look: string) => void} */
  level = (y, look) => this.paths([this.#axes.x.range.map((x) => [x, y])], look);

  /**
   * @param {[Pair, Pair][]} boxes each as its range along x and along y
   * @param {string} look
   */
  boxes(boxes, look) {
    const rings = boxes.map(([x1, x2]) => corners({ x1, x2 })).map((ring) => [...ring, ring[0]]);
    this.paths(rings, `filled ${look}`);
  }

  /**
   * The user's points, in their classes' colours and shapes.
   * @param {{sign: number}[]} points
   * @param {(index: number) => Pair} placeOf
   */
  points(points, placeOf) {
    const size = points.length > 300 ? 3 : 6;
    for (const sign of [-1, 1]) {
      const places = points.flatMap((point, index) =>
        point.sign === sign ? [this.at(...placeOf(index))] : [],
      );
      this.root.append(dots(places, sign, size));
    }
  }

  /**
   * One marked place. Outside the chart it waits at the edge.
   * @param {Pair} place
   * @param {string} [look]
   */
  spot(place, look = "") {
    const [cx, cy] = this.#inside(this.at(...place), 0);
    this.root.append(svg("circle", { class: `spot ${look}`, cx, cy, r: 4 }));
  }

  /**
   * @param {string} text
   * @param {Pair} place
   * @param {Pair} [shift] in the chart's own units; its sign decides the side, unless there is no room
   */
  label(text, place, [dx, dy] = [5, -5]) {
    const [x, y] = this.#inside(this.at(...place), 0);
    const room = 5.6 * text.length + Math.abs(dx);
    const { left, width } = this.#box;
    const isRight = dx > 0 ? x + room <= left + width : x - room < left;
    const at = { x: x + (isRight ? 1 : -1) * Math.abs(dx), y: this.#inside([x, y + dy], 8)[1] + 3.5 };
    this.root.append(svg("text", { class: "label", ...at, "text-anchor": isRight ? "start" : "end" }, text));
  }

  /**
   * Lets a pointer choose a place along x. A slider beside the chart does the same for the keyboard.
   * @param {(x: number, step: object) => void} onChoose `step` is the same throughout one drag
   */
  scrub(onChoose) {
    const { root } = this;
    let step = {};
    /** @param {PointerEvent} event */
    const choose = (event) => {
      const bounds = root.getBoundingClientRect();
      const at = ((event.clientX - bounds.left) / bounds.width) * WIDTH;
      const share = Math.min(Math.max((at - this.#box.left) / this.#box.width, 0), 1);
      const [low, high] = this.#axes.x.range;
      onChoose(this.#axes.x.isLog ? low * (high / low) ** share : low + share * (high - low), step);
    };
    root.classList.add("scrubs");
    root.addEventListener("pointerdown", (event) => {
      step = {};
      root.setPointerCapture(event.pointerId);
      // A finger may only be starting to scroll the page.
      if (event.pointerType !== "touch") choose(event);
    });
    root.addEventListener("pointermove", (event) => {
      const isSideways =
        event.pointerType !== "touch" || Math.abs(event.movementX) > Math.abs(event.movementY);
      if (root.hasPointerCapture(event.pointerId) && isSideways) choose(event);
    });
    root.addEventListener("pointerup", choose);
    return this;
  }

  /** @type {(at: Pair, inset: number) => Pair} */
  #inside = ([x, y], inset) => {
    const { left, top, width, height } = this.#box;
    return [
      Math.min(Math.max(x, left), left + width),
      Math.min(Math.max(y, top + inset), top + height - inset),
    ];
  };
}

/**
 * Counts values into even bins. Those beyond the range go into its end bins.
 * @param {number[]} values
 * @param {Pair} range
 * @param {number} count
 * @returns {{ends: Pair, size: number}[]}
 */
export function histogram(values, [low, high], count) {
  const width = (high - low) / count;
  const sizes = Array(count).fill(0);
  for (const value of values) sizes[Math.min(Math.max(Math.floor((value - low) / width), 0), count - 1)] += 1;
  return sizes.map((size, index) => ({
    ends: [low + (index + 0.06) * width, low + (index + 0.94) * width],
    size,
  }));
}
