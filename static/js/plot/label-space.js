/** The room that a plot's labels take, so that none is cut by the edge or printed over another. */

/** @typedef {{left: number, top: number, width: number, height: number}} Area in pixels */

const STEP = 3;
/** Up and down come first, since a label is wider than it is tall. */
const DIRECTIONS = [9, 3, 0, 6, 10, 8, 2, 4, 11, 7, 1, 5].map((twelfths) =>
  [Math.cos, Math.sin].map((part) => part((twelfths * Math.PI) / 6)),
);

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
    for (let shift = STEP; shift <= reach; shift += STEP)
      for (const [across, down] of DIRECTIONS) {
        const moved = { ...area, left: area.left + shift * across, top: area.top + shift * down };
        if (this.isFree(moved)) return moved;
      }
    return area;
  }

  /** @type {(area: Area) => Area} */
  #inside = (area) => ({
    ...area,
    left: Math.max(Math.min(area.left, this.#frame.width - area.width), 0),
    top: Math.max(Math.min(area.top, this.#frame.height - area.height), 0),
  });
}
