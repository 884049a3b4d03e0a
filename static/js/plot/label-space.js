/** The room that a plot's labels take, so that none is cut by the edge or printed over another. */

/** @typedef {{left: number, top: number, width: number, height: number}} Area in pixels */

/** @type {(a: Area, b: Area) => boolean} */
const overlap = (a, b) =>
  a.left < b.left + b.width &&
  b.left < a.left + a.width &&
  a.top < b.top + b.height &&
  b.top < a.top + a.height;

export class LabelSpace {
  /** @type {Area[]} */
  #taken = [];
  #frame;

  /** @param {{width: number, height: number}} size */
  constructor({ width, height }) {
    this.#frame = { left: 0, top: 0, width, height };
  }

  /** @param {Area} area */
  isInSight(area) {
    return overlap(area, this.#frame);
  }

  /** @param {Area} area */
  isFree(area) {
    const { left, top } = this.#inside(area);
    return left === area.left && top === area.top && !this.#taken.some((other) => overlap(area, other));
  }

  /** @param {Area} area */
  take(area) {
    this.#taken.push(area);
  }

  /**
   * The nearest free place within reach. If there is none, the area is only moved inside the plot.
   * @param {Area} wanted
   * @param {number} reach
   * @returns {Area}
   */
  nearestFree(wanted, reach) {
    const area = this.#inside(wanted);
    if (this.isFree(area)) return area;
    const shift = (/** @type {Area} */ { left, top }) => Math.hypot(left - area.left, top - area.top);
    const beside = this.#taken.flatMap(({ left, top, width, height }) => [
      { ...area, top: top - area.height - 1 },
      { ...area, top: top + height + 1 },
      { ...area, left: left - area.width - 1 },
      { ...area, left: left + width + 1 },
    ]);
    const near = beside.filter((each) => shift(each) <= reach).sort((a, b) => shift(a) - shift(b));
    return near.find((each) => this.isFree(each)) ?? area;
  }

  /** @type {(area: Area) => Area} */
  #inside = (area) => ({
    ...area,
    left: Math.max(Math.min(area.left, this.#frame.width - area.width), 0),
    top: Math.max(Math.min(area.top, this.#frame.height - area.height), 0),
  });
}
