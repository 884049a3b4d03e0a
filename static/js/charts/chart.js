/** An SVG chart with two axes. The stylesheet sets its size, and it redraws when that changes. */

import { find, fontScale } from "../dom.js";
import { corners } from "../plot/geometry.js";
import { roundStep, ticks } from "../plot/ticks.js";
import { extent } from "../scene/view.js";
import { formatNumber } from "../text/numbers.js";
import { placeNames } from "./curve-names.js";
import { dots, lines, svg } from "./svg.js";

/**
 * @typedef {object} Axis
 * @property {Pair} range
 * @property {boolean} [isLog]
 * @property {boolean} [isCount] whether its ticks must be whole numbers
 * @property {number[]} [ticks]
 * @property {(value: number) => string} [format]
 * @property {string} [title]
 * @property {[string, string]} [ends] captions for the low and the high end
 * @typedef {{x: Axis, y: Axis, height?: number, summary: string, isSquare?: boolean}} Plan `summary` is for screen readers
 */

/** In chart units, which are pixels at the default font size. */
const DEFAULT_SIZE = { width: 320, height: 160 };
const INSET = { left: 52, right: 14, top: 8, ticks: 20, title: 18 };
const DIGIT_WIDTH = 7.5;

/** @type {(title: string) => Axis} from 0 to 100% */
export const shareAxis = (title) => ({
  range: [0, 1],
  title,
  format: (share) => `${formatNumber(100 * share)}%`,
});

/** @type {(axis: Axis, value: number) => number} from 0 at the axis's low end to 1 at its high end */
function shareOf({ range, isLog }, value) {
  const [low, high, at] = [...range, value].map((each) => (isLog ? Math.log(Math.max(each, 1e-300)) : each));
  return (at - low) / (high - low || 1);
}

/** @type {(axis: Axis, most: number) => number[]} closer where there would be one, which gives no scale */
function ticksOf(axis, most) {
  const [low, high] = axis.range;
  if (axis.ticks || !(high > low)) return axis.ticks ?? [];
  if (!axis.isLog) {
    const [usual, closer] = [most, 2 * most].map((count) =>
      ticks(axis.range, roundStep(Math.max((high - low) / count, axis.isCount ? 1 : 0))),
    );
    return usual.length < 2 ? closer : usual;
  }
  const powers = /** @type {Pair} */ ([Math.log10(low) - 1e-9, Math.log10(high) + 1e-9]);
  const step = Math.ceil((powers[1] - powers[0]) / most);
  return ticks(powers, ticks(powers, step).length < 2 ? Math.max(step - 1, 1) : step).map((power) =>
    Number(`1e${power}`),
  );
}

export class Chart {
  /** @type {{x: Axis, y: Axis}} */
  #axes = { x: { range: [0, 1] }, y: { range: [0, 1] } };
  #box = { left: 0, top: 0, width: 1, height: 1 };
  #area = svg("svg");
  #size = DEFAULT_SIZE;
  /** @type {import("./curve-names.js").Box[]} the room that labels take up */
  #labels = [];
  /** @type {(() => void)[]} the drawing calls since `start`, replayed on resize */
  #steps = [];

  /** @param {string} id of an empty `svg` */
  constructor(id) {
    this.root = find(`#${id}`, SVGSVGElement);
    new ResizeObserver(([{ contentRect }]) => {
      const unit = fontScale();
      if (!contentRect.width || !this.root.classList.contains("fills")) return;
      this.#size = { width: contentRect.width / unit, height: contentRect.height / unit };
      for (const step of this.#steps) step();
    }).observe(this.root);
  }

  /** @param {() => void} step */
  #draw(step) {
    this.#steps.push(step);
    step();
  }

  /**
   * Clears it and draws the axes.
   * @param {Plan} plan
   */
  start(plan) {
    this.#steps = [];
    this.#draw(() => this.#drawAxes(plan));
    return this;
  }

  /** @param {Plan} plan */
  #drawAxes({ x, y, height: wanted = DEFAULT_SIZE.height, summary, isSquare }) {
    const below = (x.ticks?.length === 0 ? 4 : INSET.ticks) + (x.title ? INSET.title : 0);
    const total = this.root.classList.contains("fills") ? this.#size.height : INSET.top + wanted + below;
    const rows = ticksOf(y, Math.max((total - INSET.top - below) / 40, 2));
    const widest = Math.max(0, ...rows.map((value) => (y.format ?? formatNumber)(value).length));
    const inset = Math.max(INSET.left, INSET.title + 6 + DIGIT_WIDTH * widest);
    const room = [this.#size.width - inset - INSET.right, total - INSET.top - below];
    const [across, height] = isSquare ? [Math.min(...room), Math.min(...room)] : room;
    const [left, top] = [inset + (room[0] - across) / 2, INSET.top];
    const bottom = top + height;
    this.#axes = { x, y };
    this.#labels = [];
    this.#box = { left, top, width: across, height };
    this.root.setAttribute("viewBox", `0 0 ${this.#size.width} ${total}`);
    this.root.ariaLabel = summary;
    // A nested svg clips what is drawn in it.
    const clip = [left - 1, top - 1, across + 2, height + 2];
    const [x0, y0, width, depth] = clip;
    this.#area = svg("svg", { x: x0, y: y0, width, height: depth, viewBox: clip.join(" ") });
    const columns = ticksOf(x, Math.max(across / 48, 2));
    /** @type {(text: string, at: Pair, anchor: string) => SVGElement} */
    const tick = (text, at, anchor) => svg("text", { x: at[0], y: at[1], "text-anchor": anchor }, text);
    this.root.replaceChildren(
      svg("rect", { class: "frame", x: left, y: top, width: across, height }),
      ...columns.map((value) =>
        tick((x.format ?? formatNumber)(value), [this.at(value, 1)[0], bottom + 15], "middle"),
      ),
      ...rows.map((value) =>
        tick((y.format ?? formatNumber)(value), [left - 5, this.at(1, value)[1] + 3.5], "end"),
      ),
      svg("text", { class: "title", x: left + across / 2, y: bottom + below - 4 }, x.title ?? ""),
      ...(x.ends && across > 260
        ? [
            tick(`← ${x.ends[0]}`, [left, bottom + below - 4], "start"),
            tick(`${x.ends[1]} →`, [left + across, bottom + below - 4], "end"),
          ]
        : []),
      svg(
        "text",
        { class: "title", transform: `translate(${left - inset + 11} ${top + height / 2}) rotate(-90)` },
        y.title ?? "",
      ),
      this.#area,
    );
    for (const value of columns)
      this.#trace([y.range.map((at) => [value, at])], value === 0 ? "axis" : "grid");
    for (const value of rows) this.#trace([x.range.map((at) => [at, value])], value === 0 ? "axis" : "grid");
  }

  /** @type {(x: number, y: number) => Pair} in the chart's own units */
  at = (x, y) => {
    const { left, top, width, height } = this.#box;
    return [left + width * shareOf(this.#axes.x, x), top + height * (1 - shareOf(this.#axes.y, y))];
  };

  /**
   * @param {number[][][]} paths in the data's units
   * @param {string} cssClass class names from charts.css
   * @param {Record<string, string>} [attributes]
   */
  paths(paths, cssClass, attributes = {}) {
    this.#draw(() => {
      const path = this.#trace(paths, cssClass);
      for (const [name, value] of Object.entries(attributes)) path.setAttribute(name, value);
    });
  }

  /** @type {(paths: number[][][], cssClass: string) => SVGElement} */
  #trace(paths, cssClass) {
    const placed = paths.map((path) => path.map(([x, y]) => this.at(x, y)));
    return this.#area.appendChild(lines(placed, cssClass));
  }

  /**
   * A line that breaks wherever a value is missing.
   * @param {(number | null | undefined)[][]} positions
   * @param {string} cssClass
   */
  curve(positions, cssClass) {
    /** @type {number[][][]} */
    const runs = [[]];
    for (const [x, y] of positions) {
      if (typeof x === "number" && typeof y === "number") runs[runs.length - 1].push([x, y]);
      else runs.push([]);
    }
    this.paths(
      runs.map((run) => (run.length === 1 ? [run[0], run[0]] : run)),
      cssClass,
    );
  }

  /**
   * Draws curves, each with its name beside it.
   * @param {{name: string, positions: (number | null | undefined)[][], look: string}[]} curves `look` is a CSS class
   * @param {number} [near] an x that the names should be close to
   */
  namedCurves(curves, near) {
    for (const { positions, look } of curves) this.curve(positions, look);
    this.#draw(() => {
      const named = curves
        .filter(({ name }) => name)
        .map(({ name, positions }) => ({
          name,
          path: positions.flatMap(([x, y]) =>
            typeof x === "number" && typeof y === "number" ? [this.at(x, y)] : [],
          ),
        }));
      for (const { name, left, top, width, height } of placeNames(
        named,
        this.#box,
        this.#labels,
        near && this.at(near, 1)[0],
      )) {
        const at = { x: left + width / 2, y: top + height - 3, "text-anchor": "middle" };
        this.root.append(svg("text", { class: "label", ...at }, name));
      }
    });
  }

  /** @type {(x: number, cssClass: string) => void} */
  verticalLine = (x, cssClass) => this.paths([this.#axes.y.range.map((y) => [x, y])], cssClass);

  /** @type {(y: number, cssClass: string) => void} */
  horizontalLine = (y, cssClass) => this.paths([this.#axes.x.range.map((x) => [x, y])], cssClass);

  /**
   * @param {[Pair, Pair][]} boxes each as its range along x and along y
   * @param {string} cssClass
   * @param {Record<string, string>} [attributes]
   */
  boxes(boxes, cssClass, attributes) {
    const rings = boxes.map(([x1, x2]) => corners({ x1, x2 })).map((ring) => [...ring, ring[0]]);
    this.paths(rings, `filled ${cssClass}`, attributes);
  }

  /**
   * The user's points, in their classes' colours and shapes.
   * @param {({classIndex: number} | null)[]} points null for one to leave out
   * @param {(index: number) => Pair} positionOf
   */
  points(points, positionOf) {
    const size = points.length > 300 ? 3 : 7;
    for (const classIndex of new Set(points.flatMap((point) => point?.classIndex ?? []).sort())) {
      const positions = points.flatMap((point, index) =>
        point?.classIndex === classIndex ? [positionOf(index)] : [],
      );
      this.#draw(() =>
        this.root.append(
          dots(
            positions.map((position) => this.at(...position)),
            classIndex,
            size,
          ),
        ),
      );
    }
  }

  /**
   * Marks one position, clamped to the chart's edges.
   * @param {Pair} position
   * @param {string} [cssClass]
   */
  marker(position, cssClass = "") {
    this.#draw(() => {
      const [cx, cy] = this.#inside(this.at(...position), 0);
      this.root.append(
        svg("circle", { class: `spot ${cssClass}`, cx, cy, r: cssClass === "small" ? 3 : 4.5 }),
      );
    });
  }

  /**
   * @param {string} text
   * @param {Pair} position
   * @param {Pair} [shift] in the chart's own units; its sign decides the side, unless there is no room
   */
  label(text, position, [dx, dy] = [5, -5]) {
    this.#draw(() => {
      const [x, y] = this.#inside(this.at(...position), 0);
      const room = 6.8 * text.length + Math.abs(dx);
      const { left, width } = this.#box;
      const isRight = dx > 0 ? x + room <= left + width : x - room < left;
      const at = { x: x + (isRight ? 1 : -1) * Math.abs(dx), y: this.#inside([x, y + dy], 8)[1] + 3.5 };
      this.#labels.push({ left: isRight ? at.x : at.x - room, top: at.y - 11, width: room, height: 14 });
      this.root.append(
        svg("text", { class: "label", ...at, "text-anchor": isRight ? "start" : "end" }, text),
      );
    });
  }

  /**
   * Lets a pointer choose a value of x. A slider beside the chart does the same for the keyboard.
   * @param {(x: number, step: object) => void} onChoose `step` is the same throughout one drag
   */
  scrub(onChoose) {
    const { root } = this;
    let step = {};
    /** @param {PointerEvent} event */
    const choose = (event) => {
      const bounds = root.getBoundingClientRect();
      const at = ((event.clientX - bounds.left) / bounds.width) * this.#size.width;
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

  /**
   * Lets a pointer slide along a curve. A slider beside the chart does the same for the keyboard.
   * @param {() => Pair[]} vertices
   * @param {(index: number, step: object) => void} onChoose gets the nearest of them
   */
  slide(vertices, onChoose) {
    const { root } = this;
    let step = {};
    /** @param {PointerEvent} event */
    const choose = ({ clientX, clientY, pointerId }) => {
      if (!root.hasPointerCapture(pointerId)) return;
      const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(root.getScreenCTM()?.inverse());
      const distances = vertices()
        .map((vertex) => this.at(...vertex))
        .map(([across, down]) => Math.hypot(across - x, down - y));
      if (distances.length) onChoose(distances.indexOf(extent(distances)[0]), step);
    };
    root.classList.add("slides");
    root.addEventListener("pointerdown", (event) => {
      step = {};
      root.setPointerCapture(event.pointerId);
      choose(event);
    });
    root.addEventListener("pointermove", choose);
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
