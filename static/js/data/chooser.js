/** A file's first rows, with menus for its two columns and two classes. */

import { byId, element, find, setText, show } from "../dom.js";
import { formatCount } from "../text/numbers.js";

/**
 * @typedef {{name: string, numeric: boolean, classes: {name: string, count: number}[], preview: string[]}} Column
 * @typedef {Partial<Record<"x1" | "x2" | "label" | "positive" | "negative" | "decimal", string | null>>} Query
 * @typedef {{columns: Column[], rows: number, suggested: Query | null}} Choices
 */

const FIELDS = /** @type {const} */ (["x1", "x2", "label", "positive", "negative", "decimal"]);
const ROLES = { x1: "x₁", x2: "x₂", label: "class" };

/** @param {string} field */
const menu = (field) => find(`#choose-${field}`, HTMLSelectElement);

/**
 * @param {string} field
 * @param {[string, string][]} options each a value and its text
 * @param {string | null} [chosen]
 */
function offer(field, options, chosen) {
  menu(field).replaceChildren(...options.map(([value, text]) => element("option", { value }, text)));
  if (options.some(([value]) => value === chosen)) menu(field).value = chosen ?? "";
}

export class Chooser {
  #offered;

  /** @param {Store} store */
  constructor(store) {
    this.#offered = store.part("chooser", { columns: /** @type {Column[]} */ ([]) });
    menu("label").addEventListener("change", () => this.#offerClasses({}));
    for (const field of Object.keys(ROLES)) menu(field).addEventListener("change", () => this.#drawPreview());
  }

  /** @returns {Query} */
  get query() {
    const asked = FIELDS.filter((field) => field !== "decimal" || !byId("decimal-choice").hidden);
    return Object.fromEntries(asked.map((field) => [field, menu(field).value]).filter(([, value]) => value));
  }

  /**
   * @param {Choices} choices
   * @param {boolean} asksForDecimal
   */
  present({ columns, rows, suggested }, asksForDecimal) {
    this.#offered.set({ columns });
    const names = (/** @type {Column[]} */ some) =>
      some.map(({ name }) => /** @type {[string, string]} */ ([name, name]));
    const numeric = names(columns.filter((column) => column.numeric));
    offer("x1", numeric, suggested?.x1);
    offer("x2", numeric, suggested?.x2);
    offer("label", names(columns.filter((column) => column.classes.length > 1)), suggested?.label);
    this.#offerClasses(suggested ?? {});
    show(byId("decimal-choice"), asksForDecimal || suggested?.decimal);
    if (suggested?.decimal) menu("decimal").value = suggested.decimal;
    setText(byId("preview-caption"), `The first of ${formatCount(rows)} rows`);
    this.#drawPreview();
  }

  /** @param {Query} chosen */
  #offerClasses({ positive, negative }) {
    const classes =
      this.#offered.value.columns.find(({ name }) => name === menu("label").value)?.classes ?? [];
    /** @type {[string, string][]} */
    const options = classes.map(({ name, count }) => [name, `${name} (${formatCount(count)})`]);
    offer("positive", options, positive ?? classes[1]?.name);
    offer("negative", [...options, ["", "all the others"]], positive ? (negative ?? "") : classes[0]?.name);
  }

  #drawPreview() {
    const { columns } = this.#offered.value;
    const roles = columns.map(
      ({ name }) => Object.entries(ROLES).find(([field]) => menu(field).value === name)?.[1],
    );
    const marked = (/** @type {number} */ place) => ({ class: roles[place] ? "is-chosen" : "" });
    const headings = columns.map(({ name }, place) =>
      element("th", { scope: "col", ...marked(place) }, element("small", {}, roles[place] ?? "\u00a0"), name),
    );
    const rows = (columns[0]?.preview ?? []).map((_, row) =>
      element("tr", {}, ...columns.map(({ preview }, place) => element("td", marked(place), preview[row]))),
    );
    byId("preview-head").replaceChildren(element("tr", {}, ...headings));
    byId("preview-body").replaceChildren(...rows);
  }
}
