/** Sentences that say what a curve does, from its own values. */

import { formatNumber, formatPercent } from "../text/numbers.js";

/** @typedef {[x: number, y: number | null][]} Curve by rising x */

/** @type {(curve: Curve) => Pair[]} */
const known = (curve) => curve.flatMap(([x, y]) => (y === null ? [] : [/** @type {Pair} */ ([x, y])]));

/** @type {(name: string, symbol: string, curve: Curve, format?: (error: number) => string) => string} where an error is lowest */
export function lowestError(name, symbol, curve, format = formatPercent) {
  const values = known(curve);
  if (!values.length) return "";
  const least = Math.min(...values.map(([, error]) => error));
  const places = values.filter(([, error]) => error === least).map(([x]) => x);
  if (places.length === values.length) return `${name} is ${format(least)} at every ${symbol}.`;
  const where = `${places.length > 1 ? "first " : ""}at ${symbol} = ${formatNumber(places[0])}`;
  return `${name} is lowest, ${format(least)}, ${where}.`;
}

/** @type {(name: string, symbol: string, curve: Curve, format: (value: number) => string) => string} */
export function fromEndToEnd(name, symbol, curve, format) {
  const texts = known(curve).map(([, value]) => format(value));
  if (!texts.length) return "";
  if (new Set(texts).size === 1) return `${name} stays at ${texts[0]}.`;
  return `As ${symbol} grows, ${name.toLowerCase()} goes from ${texts[0]} to ${texts.at(-1)}.`;
}
