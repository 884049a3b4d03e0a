/** The choice of what to search, and of its values. */

import { config } from "../../config.js";
import { byId, inputById, menuById, setOptions, setText, show } from "../../dom.js";
import { formatNumber, formatTyped, parseNumber } from "../../text/numbers.js";
import { limitsOf } from "../../ui/slider.js";
import { showSymbols } from "../../ui/symbols.js";
import { axesOf, SEARCHED, searchableIn } from "./search-axes.js";

const ROWS = ["first", "second"];

/** @type {(text: string, name: string) => number[] | string} the values in rising order, or what is wrong with them */
function valuesIn(text, name) {
  const [words, { min, max, isWhole }] = [text.split(/[\s,;]+/).filter(Boolean), limitsOf(name)];
  const isAllowed = (/** @type {number} */ value) =>
    value >= min && value <= max && (!isWhole || Number.isInteger(value));
  const odd = words.find((word) => !isAllowed(parseNumber(word)));
  if (odd)
    return `“${odd}” will not do. Type ${isWhole ? "whole " : ""}numbers from ${formatNumber(min)} to ${formatNumber(max)}, with commas between them.`;
  const values = [...new Set(words.map(parseNumber))].sort((a, b) => a - b);
  return values.length > config.maxGridSide ? `Type at most ${config.maxGridSide} values.` : values;
}

/** @param {Store} store */
export function mountSearchControls(store) {
  const menus = ROWS.map((row) => menuById(`grid-${row}`));
  const fields = ROWS.map((row) => inputById(`grid-${row}-values`));
  /** @type {(typed?: Record<string, number[]>) => void} an empty list stands for the usual values */
  const apply = (typed) => {
    const lists = { ...store.state.panelSettings.search, ...typed };
    const names = menus.map(({ value }) => value).filter(Boolean);
    store.editPanel({ search: Object.fromEntries(names.map((name) => [name, lists[name] ?? []])) });
  };
  for (const [row, field] of fields.entries()) {
    menus[row].addEventListener("change", () => apply());
    field.addEventListener("change", () => {
      const values = valuesIn(field.value, menus[row].value);
      field.ariaInvalid = String(typeof values === "string");
      setText(byId("grid-error"), typeof values === "string" ? values : "");
      if (typeof values !== "string") apply({ [menus[row].value]: values });
    });
  }
  store.watch(
    (state) =>
      state.panel === "test" && !state.isDragging
        ? [state.panelSettings.search, state.scene.points, state.scene.model]
        : [null],
    (state) => {
      if (state.panel !== "test" || state.isDragging) return;
      const [axes, searchable] = [axesOf(state), searchableIn(state.scene)];
      for (const [row, field] of fields.entries()) {
        const others = searchable.filter((name) => name !== axes[1 - row]?.name);
        /** @type {[string, string][]} */
        const options = others.map((name) => [name, SEARCHED[name].symbol]);
        setOptions(menus[row], row ? [...options, ["", "nothing else"]] : options, axes[row]?.name ?? "");
        field.value = field.defaultValue = axes[row]?.values.map(formatTyped).join(", ") ?? "";
        field.ariaInvalid = "false";
        show(field, axes[row]);
      }
      show(menus[1], searchable.length > 1);
      setText(byId("grid-error"), "");
      const symbols = axes.map(({ name }) => SEARCHED[name].symbol);
      setText(byId("grid-names"), symbols.join(" and "));
      showSymbols(
        byId("grid"),
        Object.fromEntries(Object.values(SEARCHED).map(({ symbol }) => [symbol, symbols.includes(symbol)])),
      );
    },
  );
}
