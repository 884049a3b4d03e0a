/** A text field for a number, which explains a bad entry and leaves the scene as it was. */

import { element } from "../dom.js";
import { formatNumber, formatTyped, parseNumber } from "../text/numbers.js";

/** @typedef {{min: number, max: number, isWhole?: boolean, allowsZero?: boolean}} Limits */

/**
 * Whether Undo belongs to a field's text, and not to the scene. A number's `defaultValue` is its last applied text.
 * A formula is applied as it is typed, so the scene follows the field's own undo.
 * @param {EventTarget | null} target
 */
export const isBeingTyped = (target) =>
  target instanceof HTMLInputElement &&
  target.type === "text" &&
  (target.value !== target.defaultValue || target.classList.contains("formula"));

export class NumberField {
  #input;
  #limits;
  #error;
  #value = Number.NaN;

  /**
   * @param {HTMLInputElement} input inside an element of class `field-group`, which gets the error
   * @param {Limits} limits
   * @param {(value: number) => void} [onChange]
   */
  constructor(input, limits, onChange) {
    this.#input = input;
    this.#limits = limits;
    this.#error = element("p", { class: "field-error", id: `${input.id}-error`, role: "alert" });
    input.closest(".field-group")?.append(this.#error);
    input.setAttribute("aria-describedby", this.#error.id);
    input.addEventListener("input", () => this.#showError(""));
    if (!onChange) return;
    input.addEventListener("change", () => {
      const value = this.read();
      if (value === null) return;
      input.defaultValue = input.value;
      onChange(value);
    });
    input.addEventListener("keydown", (event) => {
      if (event.key !== "Escape") return;
      event.stopPropagation();
      this.#write();
    });
  }

  /** @returns {number | null} null, with the reason shown, if the text will not do */
  read() {
    const { min, max, isWhole, allowsZero } = this.#limits;
    const value = parseNumber(this.#input.value);
    const isInRange =
      (value >= min || (allowsZero && value === 0)) && value <= max && (!isWhole || Number.isInteger(value));
    if (isInRange) this.#showError("");
    else if (Number.isNaN(value) && !isWhole) this.#showError("Type a number, such as 2, 0.5, 1/3 or 1e-4.");
    else
      this.#showError(
        `Type ${allowsZero ? "0, or " : ""}a ${isWhole ? "whole " : ""}number from ${formatNumber(min)} to ${formatNumber(max)}.`,
      );
    return isInRange ? value : null;
  }

  /**
   * Leaves the typed text alone, unless the value has changed or the field now edits another point.
   * @param {number} value
   */
  set(value, isNewOwner = false) {
    if (value === this.#value && !isNewOwner) return;
    this.#value = value;
    this.#write();
  }

  #write() {
    this.#input.defaultValue = formatTyped(this.#value);
    this.#input.value = this.#input.defaultValue;
    this.#showError("");
  }

  /** @param {string} text */
  #showError(text) {
    if (this.#error.textContent === text) return;
    this.#error.textContent = text;
    this.#input.setAttribute("aria-invalid", String(text !== ""));
  }
}
