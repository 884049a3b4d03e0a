/** A file's first rows, with menus for its columns and classes. */

import { config } from "../config.js";
import { byId, element, menuById, setOptions, setText, show } from "../dom.js";
import { formatCount } from "../text/numbers.js";

/**
 * @typedef {{name: string, numeric: boolean, classes: {name: string, count: number}[], preview: string[]}} Column
 * @typedef {Partial<Record<typeof FIELDS[number] | "known", string | null>>} Query
 * @typedef {{columns: Column[], rows: number, decimal_in_doubt: boolean, suggested: Query | null}} Choices
 */

const FIELDS = /** @type {const} */ ([
  "x1",
  "x2",
  "label",
  "weight",
  "classes",
  "positive",
  "negative",
  "decimal",
]);
const ROLES = { x1: "x₁", x2: "x₂", label: "class", weight: "weight" };

/** @param {string} field */
const menu = (field) => menuById(`choose-${field}`);

/** @param {string} field */
const holder = (field) => byId(`${field}-choice`);

/** @type {(columns: Column[]) => [string, string][]} */
const names = (columns) => columns.map(({ name }) => [name, name]);

export class ColumnChooser {
  #offered;

  /** @param {Store} store */
  constructor(store) {
    this.#offered = store.slice("chooser", { columns: /** @type {Column[]} */ ([]), isTest: false });
    menu("label").addEventListener("change", () => this.#offerClasses({ classes: "all" }));
    menu("classes").addEventListener("change", () => this.#showSides());
    for (const field of Object.keys(ROLES)) menu(field).addEventListener("change", () => this.#drawPreview());
  }

  /** @returns {Query} */
  get query() {
    const asked = FIELDS.filter((field) => !holder(field).hidden).map((field) => [field, menu(field).value]);
    // An empty `weight` stops the API from guessing a weight column by its name.
    return { weight: "", ...Object.fromEntries(asked.filter(([, value]) => value)) };
  }

  /**
   * @param {Choices} choices
   * @param {boolean} isTest a test set has the training set's classes, and no weights
   * @param {boolean} asksForDecimal
   */
  present({ columns, rows, suggested, decimal_in_doubt }, isTest, asksForDecimal) {
    this.#offered.set({ columns, isTest });
    const numeric = names(columns.filter((column) => column.numeric));
    setOptions(menu("x1"), numeric, suggested?.x1);
    setOptions(menu("x2"), numeric, suggested?.x2);
    setOptions(
      menu("label"),
      names(columns.filter(({ classes }) => classes.length > (isTest ? 0 : 1))),
      suggested?.label,
    );
    setOptions(menu("weight"), [["", "none"], ...numeric], suggested?.weight ?? "");
    show(
      holder("weight"),
      !isTest && numeric.some(([name]) => ![suggested?.x1, suggested?.x2, suggested?.label].includes(name)),
    );
    this.#offerClasses(suggested ?? {});
    show(holder("decimal"), asksForDecimal || decimal_in_doubt);
    menu("decimal").value = suggested?.decimal ?? (asksForDecimal ? "point" : "");
    setText(byId("preview-caption"), `The first of ${formatCount(rows)} rows`);
    this.#drawPreview();
  }

  /** @param {Query} chosen */
  #offerClasses({ positive, negative, classes: kept }) {
    const { columns, isTest } = this.#offered.value;
    const classes = columns.find(({ name }) => name === menu("label").value)?.classes ?? [];
    /** @type {[string, string][]} */
    const options = classes.map(({ name, count }) => [name, `${name} (${formatCount(count)})`]);
    const commonest = [...classes].sort((a, b) => b.count - a.count).slice(0, 2);
    const [first, second] = classes.filter((each) => commonest.includes(each));
    setOptions(menu("positive"), options, positive ?? second?.name);
    setOptions(
      menu("negative"),
      [...options, ["", "all the others"]],
      positive ? (negative ?? "") : first?.name,
    );
    const canKeepAll = !isTest && classes.length > 2 && classes.length <= config.classes.length;
    setOptions(
      menu("classes"),
      [
        ["all", `all ${classes.length}`],
        ["", "choose two"],
      ],
      canKeepAll ? (kept ?? "") : "",
    );
    show(holder("classes"), canKeepAll);
    this.#showSides();
  }

  #showSides() {
    for (const side of ["positive", "negative"])
      show(holder(side), !this.#offered.value.isTest && !menu("classes").value);
  }

  #drawPreview() {
    const { columns } = this.#offered.value;
    const roles = columns.map(
      ({ name }) => Object.entries(ROLES).find(([field]) => menu(field).value === name)?.[1],
    );
    const marked = (/** @type {number} */ index) => ({ class: roles[index] ? "is-chosen" : "" });
    const headings = columns.map(({ name }, index) =>
      element("th", { scope: "col", ...marked(index) }, element("small", {}, roles[index] ?? "\u00a0"), name),
    );
    const rows = (columns[0]?.preview ?? []).map((_, row) =>
      element("tr", {}, ...columns.map(({ preview }, index) => element("td", marked(index), preview[row]))),
    );
    byId("preview-head").replaceChildren(element("tr", {}, ...headings));
    byId("preview-body").replaceChildren(...rows);
  }
}
