/** A text field for a formula, with a typeset preview or an error message under it. */

import { element, show } from "../dom.js";
import { parsedFormulas } from "../scene/parsed-formulas.js";
import { typeset } from "../text/mathml.js";

/** @import {FormulaDraft} from "./formula-draft.js" */

export class FormulaField {
  #preview = element("p", { class: "preview-line" });
  #error;

  /**
   * @param {string} id
   * @param {FormulaDraft} draft
   */
  constructor(id, draft) {
    this.#error = element("p", { id: `${id}-error`, class: "formula-error", role: "status" });
    this.input = element("input", {
      id,
      class: "number formula",
      type: "text",
      autocomplete: "off",
      autocapitalize: "off",
      autocorrect: "off",
      spellcheck: "false",
      "aria-describedby": this.#error.id,
    });
    this.input.addEventListener("focus", () => draft.newStep());
    this.input.addEventListener("change", () => draft.finish());
    this.below = element("div", { class: "below" }, this.#preview, this.#error);
  }

  get text() {
    return this.input.value.trim();
  }

  /** @param {(formula: Element) => Element[]} inContext */
  showTypeset(inContext) {
    const parsed = parsedFormulas.get(this.text);
    this.#preview.replaceChildren(...(parsed ? inContext(typeset(parsed.mathml)) : []));
  }

  /** @param {Failure | null} failure */
  showError(failure) {
    const isWaiting = failure?.kind === "unreachable";
    const message = isWaiting
      ? `${failure.message} This will be applied once it can be read.`
      : failure?.message;
    const { place, fault } = failure?.reply ?? {};
    const letters = [...this.text];
    const part = (/** @type {number} */ from, /** @type {number} */ to) =>
      letters.slice(Math.max(from, 0), to).join("");
    const marked = place
      ? [
          element(
            "code",
            {},
            part(place[0] - 18, place[0]),
            element("mark", {}, part(...place)),
            part(place[1], place[1] + 10),
          ),
          " ",
        ]
      : [];
    this.#error.replaceChildren(...marked, fault ?? message ?? "");
    this.input.ariaInvalid = String(Boolean(failure) && !isWaiting);
    show(this.#preview, !failure);
  }
}
