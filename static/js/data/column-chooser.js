/** A file's first rows, with menus for what to predict, and from which columns. */

import { config } from "../config.js";
import { buttonById, byId, element, inputById, menuById, setOptions, setText, show } from "../dom.js";
import { formatCount } from "../text/numbers.js";
import { columnsQuery, hasUnusualScale, unequalScales } from "./feature-columns.js";

/** @typedef {Partial<Pick<Model, "standardize" | "standardize_target">>} Scaling */

const FIELDS = /** @type {const} */ ([
  "x1",
  "x2",
  "label",
  "target",
  "weight",
  "classes",
  "positive",
  "negative",
  "decimal",
]);
const MAX_PREVIEWED = 12;
const MAX_LISTED = 6;
const ROLES = { x1: "x₁", x2: "x₂", label: "class", target: "target", weight: "weight" };
const SCALINGS = /** @type {const} */ (["standardize", "standardize_target"]);
/** @type {Record<Task, string>} */
const PREDICTED = { classify: "a class", regress: "a number", outliers: "nothing: find outliers" };

/** @type {(query: Api<"ImportQuery"> | null) => Task} */
export const taskIn = (query) =>
  query?.target != null ? "regress" : query?.unlabelled ? "outliers" : "classify";

/** @param {string} field */
const menu = (field) => menuById(`choose-${field}`);

/** @param {string} field */
const holder = (field) => byId(`${field}-choice`);

/** @type {(columns: Api<"ColumnOption">[]) => [string, string][]} */
const names = (columns) => columns.map(({ name }) => [name, name]);

/** @param {Api<"ColumnOption">} column */
function spanOf({ name, span }) {
  const rounded = Number(span.toPrecision(2));
  return `“${name}” spans ${rounded < 1 ? rounded : formatCount(rounded)}`;
}

/** @type {(features: Api<"ColumnOption">[], task: Task) => string} why to standardize them, if there is a reason */
function scalesNote(features, task) {
  // With two features to classify, the plot itself shows the scales, and offers this.
  if (task === "classify" && features.length <= 2) return "";
  const [wide, narrow] = unequalScales(features) ?? [];
  if (wide && narrow) {
    const ratio = formatCount(Number((wide.span / narrow.span).toPrecision(2)));
    return `“${wide.name}” spans ${ratio} times as much as “${narrow.name}”, and would outweigh it.`;
  }
  // The other tasks open with a kernel.
  const unusual = task !== "classify" && features.find(hasUnusualScale);
  return unusual ? `${spanOf(unusual)}, and a kernel expects about unit scale.` : "";
}

export class ColumnChooser {
  #offered;

  /** @param {Store} store */
  constructor(store) {
    const none = /** @type {Api<"ColumnOption">[]} */ ([]);
    this.#offered = store.slice("chooser", { columns: none, rows: 0, ticked: new Set(none), isTest: false });
    menu("task").addEventListener("change", () => {
      this.#offerTask({ classes: "all" });
      this.#showFeatures();
    });
    menu("label").addEventListener("change", () => this.#offerClasses({ classes: "all" }));
    menu("classes").addEventListener("change", () => this.#showSides());
    for (const field of ["features", ...Object.keys(ROLES)])
      menu(field).addEventListener("change", () => this.#showFeatures());
    byId("column-list").addEventListener("change", ({ target }) => {
      if (!(target instanceof HTMLInputElement)) return;
      const { columns, ticked: before } = this.#offered.value;
      const ticked = new Set(before);
      ticked[target.checked ? "add" : "delete"](columns[Number(target.value)]);
      this.#offered.set({ ticked });
      this.#describeFeatures();
    });
    for (const isAll of [true, false])
      buttonById(isAll ? "all-features" : "no-features").addEventListener("click", () => {
        this.#offered.set({ ticked: new Set(isAll ? this.#usual : []) });
        this.#showFeatures();
      });
  }

  /** @returns {Api<"ImportQuery">} */
  get query() {
    const asked = FIELDS.filter((field) => !holder(field).hidden).map((field) => [field, menu(field).value]);
    const { columns, isTest } = this.#offered.value;
    const way = menu("features").value;
    return {
      // An empty `weight` stops the API from guessing a weight column by its name.
      weight: "",
      ...Object.fromEntries(asked.filter(([, value]) => value)),
      ...(this.#task === "outliers" && { unlabelled: true }),
      ...(way !== "two" &&
        !isTest && { columns: way === "all" ? "all" : columnsQuery(this.#features, columns) }),
    };
  }

  /** @returns {Scaling} whether to standardize, as far as that was offered */
  get scaling() {
    const offered = SCALINGS.filter((field) => !holder(field).hidden);
    return Object.fromEntries(offered.map((field) => [field, inputById(`choose-${field}`).checked]));
  }

  get #task() {
    return /** @type {Task} */ (menu("task").value);
  }

  /** The names of the columns of the label or the target, and of the weights. */
  get #taken() {
    const fields = ["label", "target", "weight"].filter(
      (field) => field === "weight" || !holder(field).hidden,
    );
    return fields.map((field) => menu(field).value);
  }

  /** The columns of numbers that have no other role. */
  get #free() {
    const taken = this.#taken;
    return this.#offered.value.columns.filter(({ name, numeric }) => numeric && !taken.includes(name));
  }

  /** What `columns=all` takes. */
  get #usual() {
    return this.#free.filter((column) => !column.left_out);
  }

  get #features() {
    const { columns, ticked } = this.#offered.value;
    const way = menu("features").value;
    if (way === "two")
      return columns.filter(({ name }) => [menu("x1").value, menu("x2").value].includes(name));
    return way === "all" ? this.#usual : this.#free.filter((column) => ticked.has(column));
  }

  /**
   * @param {Api<"Choices">} choices
   * @param {object} options
   * @param {number} [options.testWidth] for a test set, which has the training set's features and classes, and no weights
   * @param {string[]} [options.features] those in use; by default, all
   * @param {Scaling} [options.scaling] by default, whatever is offered
   * @param {Task} [options.task] by default, the suggested one
   */
  present({ columns, rows, suggested, decimal_in_doubt }, { testWidth, features, scaling, task }) {
    const isTest = testWidth !== undefined;
    this.#offered.set({ columns, rows, isTest });
    const numeric = columns.filter((column) => column.numeric);
    const labels = columns.filter(({ classes }) => classes.length > (isTest ? 0 : 1));
    const tasks = Object.entries(PREDICTED).filter(
      ([each]) => ({ classify: labels.length > 0, regress: numeric.length > 1 })[each] ?? true,
    );
    setOptions(menu("task"), tasks, task ?? taskIn(suggested));
    show(holder("task"), !isTest);
    const likelyLabel = labels.findLast(({ measured }) => !measured);
    setOptions(menu("label"), names(labels), suggested?.label ?? likelyLabel?.name);
    const likelyTarget =
      numeric.findLast(({ measured, left_out }) => measured && !left_out) ?? numeric.at(-1);
    setOptions(menu("target"), names(numeric), suggested?.target ?? likelyTarget?.name);
    setOptions(menu("weight"), [["", "none"], ...names(numeric)], suggested?.weight ?? "");
    for (const field of SCALINGS) inputById(`choose-${field}`).checked = scaling?.[field] ?? true;
    this.#offerTask(suggested ?? {}, features, testWidth);
    show(holder("decimal"), decimal_in_doubt);
    menu("decimal").value = suggested?.decimal ?? "";
    this.#showFeatures();
  }

  /** @type {(suggested: Api<"ImportQuery">, features?: string[], testWidth?: number) => void} the menus that the task needs */
  #offerTask(suggested, features, testWidth) {
    const [{ columns, isTest }, hasClasses] = [this.#offered.value, this.#task === "classify"];
    show(holder("label"), hasClasses);
    show(holder("target"), this.#task === "regress");
    const [usual, inUse] = [this.#usual, new Set(features)];
    const pair = features?.length === 2 ? features : [suggested.x1, suggested.x2];
    for (const [index, field] of ["x1", "x2"].entries())
      setOptions(
        menu(field),
        names(columns.filter(({ numeric }) => numeric)),
        pair[index] ?? usual[index]?.name,
      );
    const ticked = features ? columns.filter(({ name }) => inUse.has(name)) : usual;
    this.#offered.set({ ticked: new Set(ticked) });
    const isUsual = ticked.length === usual.length && ticked.every((column) => !column.left_out);
    // In regression, it is the target that goes upward.
    const hasPlane = this.#task !== "regress";
    const isPair = hasPlane && (testWidth ?? ticked.length) === 2;
    const ways = Object.entries({ all: "all", ...(hasPlane && { two: "choose two" }), some: "choose some" });
    setOptions(menu("features"), ways, isPair ? "two" : isUsual || isTest ? "all" : "some");
    const hasSpare = this.#free.length > (hasPlane ? 2 : 1) || Boolean(menu("weight").value);
    show(holder("features"), !isTest && hasSpare);
    show(holder("weight"), !isTest && hasSpare);
    this.#offerClasses(suggested);
  }

  askForDecimal() {
    show(holder("decimal"), true);
    menu("decimal").value ||= "point";
  }

  /** @param {Api<"ImportQuery">} chosen */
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
    const canKeepAll =
      this.#task === "classify" && !isTest && classes.length > 2 && classes.length <= config.classes.length;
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
      show(holder(side), this.#task === "classify" && !this.#offered.value.isTest && !menu("classes").value);
  }

  #showFeatures() {
    const { columns, ticked } = this.#offered.value;
    const way = menu("features").value;
    const usual = this.#usual;
    setText(
      menu("features").options[0],
      usual.length === 1 ? usual[0].name : `all ${formatCount(usual.length)}`,
    );
    for (const field of ["x1", "x2"]) show(holder(field), way === "two");
    show(byId("column-list-holder"), way === "some");
    const free = new Set(way === "some" ? this.#free : []);
    const boxes = columns.flatMap((column, index) => {
      if (!free.has(column)) return [];
      const box = element("input", {
        type: "checkbox",
        value: String(index),
        ...(ticked.has(column) && { checked: "" }),
      });
      return element("label", {}, box, column.name);
    });
    byId("column-list").replaceChildren(...boxes);
    this.#describeFeatures();
  }

  #describeFeatures() {
    const [{ columns, isTest }, features] = [this.#offered.value, this.#features];
    const isTwo = menu("features").value === "two";
    setText(
      byId("column-count"),
      `${formatCount(features.length)} of ${formatCount(this.#free.length)} chosen.`,
    );
    buttonById("use-choice").disabled = !features.length && !isTest;

    const used = new Set([...features.map(({ name }) => name), ...this.#taken]);
    const omitted = columns.filter(({ name, left_out }) => left_out && !used.has(name) && !isTwo && !isTest);
    const listed = omitted.slice(0, MAX_LISTED).map(({ name, left_out }) => `“${name}” (${left_out})`);
    const more = omitted.length > MAX_LISTED ? ` and ${formatCount(omitted.length - MAX_LISTED)} more` : "";
    show(byId("left-out"), omitted.length);
    setText(byId("left-out"), `Left out: ${listed.join(", ")}${more}.`);

    const scales = isTest ? "" : scalesNote(features, this.#task);
    show(holder("standardize"), scales);
    setText(byId("scales-note"), scales);
    const target = columns.find(({ name }) => this.#task === "regress" && name === menu("target").value);
    show(holder("standardize_target"), target && !isTest && hasUnusualScale(target));
    if (target) setText(byId("target-note"), `${spanOf(target)}, and ε and C would be in its units.`);
    this.#drawPreview(new Set(isTest && !isTwo ? [] : features));
  }

  /** @param {Set<Api<"ColumnOption">>} features */
  #drawPreview(features) {
    /** @param {Api<"ColumnOption">} column */
    const roleOf = ({ name }) =>
      Object.entries(ROLES).find(([field]) => !holder(field).hidden && menu(field).value === name)?.[1];
    const all = this.#offered.value.columns;
    const columns = all.filter((column, index) => index < MAX_PREVIEWED || roleOf(column));
    const roles = columns.map((column) => roleOf(column) ?? (features.has(column) ? "feature" : undefined));
    const part =
      columns.length < all.length ? `, in ${columns.length} of ${formatCount(all.length)} columns` : "";
    setText(byId("preview-caption"), `The first of ${formatCount(this.#offered.value.rows)} rows${part}`);
    const outcome = this.#task !== "outliers" && menu(this.#task === "regress" ? "target" : "label").value;
    const marked = (/** @type {number} */ index) => ({
      class: columns[index].name === outcome ? "is-chosen is-outcome" : roles[index] ? "is-chosen" : "",
    });
    const headings = columns.map(({ name }, index) =>
      element(
        "th",
        { scope: "col", ...marked(index) },
        element("small", {}, roles[index] ?? "\u00a0"),
        element("span", { title: name }, name),
      ),
    );
    const rows = (columns[0]?.preview ?? []).map((_, row) =>
      element("tr", {}, ...columns.map(({ preview }, index) => element("td", marked(index), preview[row]))),
    );
    byId("preview-head").replaceChildren(element("tr", {}, ...headings));
    byId("preview-body").replaceChildren(...rows);
  }
}
