/** Round numbers along an axis. */

import { formatNumber, withMinus } from "../text/numbers.js";

/**
 * The smallest of 1, 2 and 5 times a power of ten that is at least `least`.
 * @param {number} least
 */
export function roundStep(least) {
  const power = 10 ** Math.floor(Math.log10(least));
  return power * ([1, 2, 5].find((multiple) => multiple * power >= least) ?? 10);
}

/**
 * The nearest multiple of `step`, without floating-point noise such as 0.30000000000000004.
 * @param {number} value
 * @param {number} step
 */
export const roundTo = (value, step) => Number((Math.round(value / step) * step).toPrecision(14)) + 0;

/**
 * @param {Pair} ends
 * @param {number} step
 */
export function ticks([low, high], step) {
  const first = Math.ceil(low / step);
  const count = Math.min(Math.floor(high / step) - first + 1, 400);
  return Array.from({ length: count }, (_, index) => roundTo((first + index) * step, step));
}

/**
 * @param {number} value
 * @param {number} step
 */
export function tickLabel(value, step) {
  const isEveryday = step >= 1e-4 && step < 1e6 && Math.abs(value) < 1e9;
  return isEveryday ? withMinus(String(value)) : formatNumber(value, 12);
}
