/** A problem's table of points and its fields. */

import { byId, element, setText } from "../dom.js";
import { subscript, withMinus } from "../text/numbers.js";
import { splitAtFormulas } from "../text/wrap.js";
import { entriesOf, isRemoved, toggled } from "./work.js";

/** @import {Attempt, Problem} from "./work.js" */

const ROLES = {
  "": "",
  outside: "outside",
  on_margin: "on the margin",
  inside_margin: "inside",
  misclassified: "misclassified",
};
const TUBE_ROLES = { "": "", inside_tube: "inside", on_tube: "on edge", outside_tube: "outside" };
const TYPED = { class: "number", type: "text", autocomplete: "off", autocapitalize: "off" };

/** @type {(text: string) => (Node | string)[]} */
export const withWholeFormulas = (text) =>
  splitAtFormulas(text).map((piece, index) =>
    index % 2 ? element("span", { class: "whole" }, piece) : piece,
  );

/**
 * Builds the form, and returns a function that shows an attempt in it.
 * @param {Problem} problem
 * @param {(change: (attempt: Attempt) => Record<string, string[]>) => void} edit
 * @returns {(attempt: Attempt, hints: Record<string, string>) => void}
 */
export function buildForm(problem, edit) {
  const { points, labels, targets } = problem.problem;
  /** @type {((attempt: Attempt) => void)[]} */
  const fillers = [];

  /** @type {(part: Api<"PartEntry">, index: number, count: number, label: string) => HTMLElement} */
  const control = ({ name, shape }, index, count, label) => {
    const named = { "aria-label": label };
    if (shape === "points") {
      const box = element("input", { type: "checkbox", ...named });
      box.addEventListener("change", () =>
        edit((attempt) => ({ [name]: toggled(attempt, name, index + 1) })),
      );
      fillers.push((attempt) => {
        box.checked = entriesOf(attempt, name).includes(String(index + 1));
        box.disabled = Boolean(attempt.isFinal);
      });
      return element("label", {}, box);
    }
    const options = Object.entries(targets ? TUBE_ROLES : ROLES).map(([value, text]) =>
      element("option", { value }, text),
    );
    const field =
      shape === "roles"
        ? element("select", named, ...options)
        : element("input", { ...TYPED, spellcheck: "false", ...named });
    /** @param {string[]} entries */
    const withOwn = (entries) =>
      Array.from({ length: count }, (_, at) => (at === index ? field.value : (entries[at] ?? "")));
    field.addEventListener("input", () => edit((attempt) => ({ [name]: withOwn(entriesOf(attempt, name)) })));
    fillers.push((attempt) => {
      const entry = entriesOf(attempt, name)[index] ?? "";
      // Compare trimmed, so as not to remove a space that was just typed.
      if (field.value.replace(/[;\s]+/g, " ").trim() !== entry) field.value = entry;
      field.disabled = Boolean(attempt.isFinal);
    });
    return field;
  };

  /** @param {Api<"PartEntry">} part */
  const fieldOf = (part) => {
    const labelled = (/** @type {number} */ axis) => control(part, axis, 2, part.title + subscript(axis + 1));
    const inputs =
      part.shape === "vector" ? ["(", labelled(0), ",", labelled(1), ")"] : [control(part, 0, 1, part.title)];
    return element("div", { "data-part": part.name }, `${part.title} =\u00a0`, ...inputs);
  };
  const isField = (/** @type {Api<"PartEntry">} */ { shape }) => shape === "number" || shape === "vector";
  const columns = problem.parts.filter((part) => !isField(part));
  /** @type {(index: number) => (Node | string)[]} its class, or its target */
  const yOf = (index) => {
    if (!labels) return [withMinus(String(targets?.[index]))];
    const isPositive = labels[index] > 0;
    return [
      element("span", { class: "swatch", "data-class": isPositive ? "B" : "A" }),
      isPositive ? "+1" : "−1",
    ];
  };
  /** @type {(position: number[], index: number) => HTMLElement} */
  const rowOf = (position, index) => {
    const isGone = isRemoved(problem, index);
    const x = position.map((part) => withMinus(String(part))).join(", ");
    const cellOf = (/** @type {Api<"PartEntry">} */ part) =>
      isGone ? "removed" : control(part, index, points.length, `${part.title}, point ${index + 1}`);
    return element(
      "tr",
      isGone ? { class: "removed" } : {},
      element("th", { scope: "row" }, String(index + 1)),
      element("td", {}, position.length > 1 ? `(${x})` : x),
      element("td", {}, ...yOf(index)),
      ...columns.map((part) => element("td", {}, cellOf(part))),
    );
  };
  const headings = [
    ...["Point", "x", "y"].map((text) => element("th", { scope: "col" }, text)),
    ...columns.map(({ name, title }) => element("th", { scope: "col", "data-part": name }, title)),
  ];
  byId("point-table").replaceChildren(
    element("thead", {}, element("tr", {}, ...headings)),
    element("tbody", {}, ...points.map(rowOf)),
  );
  byId("fields").replaceChildren(...problem.parts.filter(isField).map(fieldOf));
  const ofBlanks = columns.some(({ shape }) => shape === "numbers") ? " An empty cell counts as 0." : "";
  setText(byId("number-note"), `Write 2/3, sqrt(2)/2, or a decimal with three figures.${ofBlanks}`);

  return (attempt, hints) => {
    for (const fill of fillers) fill(attempt);
    for (const node of document.querySelectorAll("[data-part]")) {
      const name = node.getAttribute("data-part") ?? "";
      const verdict = attempt.right.includes(name) ? "right" : hints[name] && "wrong";
      if (verdict) node.setAttribute("data-verdict", verdict);
      else node.removeAttribute("data-verdict");
    }
    const hinted = problem.parts.filter(({ name }) => hints[name]);
    byId("hints").replaceChildren(
      ...hinted.map(({ name, title }) =>
        element("li", {}, element("strong", {}, `${title}: `), ...withWholeFormulas(hints[name])),
      ),
    );
  };
}
