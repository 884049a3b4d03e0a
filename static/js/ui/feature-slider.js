/** One row of the list of features: a slider over the feature's range in the data, and a field for any value. */

import { find, setName } from "../dom.js";
import { roundTo } from "../plot/ticks.js";
import { span } from "../scene/view.js";
import { formatNumber } from "../text/numbers.js";
import { NumberField } from "./number-field.js";

/** @typedef {{owner: unknown, feature: number, name: string, range?: Pair}} Subject */

export class FeatureSlider {
  /** @type {Subject | undefined} */
  #subject;
  /** @type {Pair} */
  #ends = [0, 1];
  #field;
  #label;
  #slider;

  /**
   * @param {HTMLElement} list
   * @param {import("./number-field.js").Limits} limits
   * @param {(feature: number, value: number, step?: unknown) => void} onChange
   */
  constructor(list, limits, onChange) {
    const { content } = find("#feature-value", HTMLTemplateElement);
    this.node = list.appendChild(find(".slider", HTMLElement, document.importNode(content, true)));
    const input = find(".number", HTMLInputElement, this.node);
    this.#label = find("label", HTMLLabelElement, this.node);
    this.#slider = find('[type="range"]', HTMLInputElement, this.node);
    input.id = `feature-value-${list.children.length}`;
    this.#label.htmlFor = input.id;
    /** @type {(value: number, step?: unknown) => void} */
    const change = (value, step) => this.#subject && onChange(this.#subject.feature, value, step);
    this.#field = new NumberField(input, limits, change);
    let step = {};
    this.#slider.addEventListener("input", () => {
      const stride = span(this.#ends) / Number(this.#slider.max);
      const value = this.#ends[0] + stride * this.#slider.valueAsNumber;
      change(roundTo(value, 10 ** Math.floor(Math.log10(stride))), step);
    });
    for (const type of ["pointerdown", "focus"])
      this.#slider.addEventListener(type, () => {
        step = {};
      });
  }

  /** @type {(subject: Subject, value: number) => void} */
  set(subject, value) {
    const { owner, feature, name, range: [low, high] = [value, value] } = subject;
    const isNew = owner !== this.#subject?.owner || feature !== this.#subject?.feature;
    this.#subject = subject;
    // Moving the outermost point changes the range, and the ends must not slip under the thumb.
    if (isNew || document.activeElement !== this.#slider)
      this.#ends = low < high ? [low, high] : [low - (Math.abs(low) || 1), high + (Math.abs(high) || 1)];
    setName(this.#label, name);
    this.#field.set(value, isNew);
    const share = Math.min(Math.max((value - this.#ends[0]) / span(this.#ends), 0), 1);
    this.#slider.valueAsNumber = Math.round(share * Number(this.#slider.max));
    this.#slider.ariaLabel = `${name} slider`;
    this.#slider.ariaValueText = formatNumber(value);
    this.#slider.style.setProperty("--filled", String(share));
  }
}
