/** The Capacity panel: Rademacher complexity, and bounds against polynomial degree and dimension. */

import { chartChoice } from "../ui/chart-choice.js";
import { mountDegrees } from "./capacity/degrees.js";
import { mountNorms } from "./capacity/norms.js";
import { mountRademacher } from "./capacity/rademacher.js";

/** @typedef {(name: string) => (state: State) => string | false} Waiting stops a hidden chart from sending requests */

/** @param {Store} store */
export function mount(store) {
  const chart = chartChoice(store, "capacity");
  /** @type {Waiting} */
  const waiting = (name) => (state) => chart(state) !== name && "Measuring…";
  for (const mountChart of [mountRademacher, mountDegrees, mountNorms]) mountChart(store, waiting);
}
