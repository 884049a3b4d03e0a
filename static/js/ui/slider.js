/** A slider with a typed value. The value may lie beyond the slider's ends. */

import { config } from "../config.js";
import { inputById } from "../dom.js";
import { PARAMETER_RANGE } from "../scene/scene.js";
import { formatNumber } from "../text/numbers.js";
import { NumberField } from "./number-field.js";

/** @import {Limits} from "./number-field.js" */

/** Ten round stops to a power of ten, about evenly spaced in the logarithm. */
const STOPS = [1, 1.2, 1.5, 2, 2.5, 3, 4, 5, 6, 8];

/** @param {number} position in tenths of a power of ten */
export function logStop(position) {
  const decade = Math.floor(position / STOPS.length);
  return Number(`${STOPS[position - decade * STOPS.length]}e${decade}`);
}

/** @type {(name: string) => Limits} the values that may be typed for one of the model's parameters */
export function limitsOf(name) {
  const { range, is_whole: isWhole } = config.parameters[name];
  const [low, high] = range ?? [0, 0];
  return {
    min: low > 0 ? Math.max(low, PARAMETER_RANGE.min) : low,
    max: Math.min(high, PARAMETER_RANGE.max),
    isWhole,
  };
}

/**
 * A slider with `data-scale="log"` counts in tenths of a power of ten.
 * @param {string} name of the field `#name` and the slider `#name-slider`
 * @param {Limits} limits
 * @param {(value: number, step?: unknown) => void} onChange
 * @returns {(value: number) => void}
 */
export function slider(name, limits, onChange) {
  const range = inputById(`${name}-slider`);
  const field = new NumberField(inputById(name), limits, onChange);
  const isLogarithmic = range.dataset.scale === "log";
  let step = {};
  range.addEventListener("input", () =>
    onChange(isLogarithmic ? logStop(range.valueAsNumber) : range.valueAsNumber, step),
  );
  for (const type of ["pointerdown", "focus"]) {
    range.addEventListener(type, () => {
      step = {};
    });
  }
  return (value) => {
    field.set(value);
    range.valueAsNumber = isLogarithmic ? Math.round(Math.log10(value) * STOPS.length) : value;
    range.setAttribute("aria-valuetext", formatNumber(value));
    const [low, high] = [Number(range.min), Number(range.max)];
    range.style.setProperty("--filled", String((range.valueAsNumber - low) / (high - low)));
  };
}
