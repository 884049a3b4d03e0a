/** The editor for a typed feature map: one formula and its coefficient per row. Only a valid map is applied. */

import { config } from "../config.js";
import { buttonById, byId, element, find, setText, show } from "../dom.js";
import { companionOf, MAX_SHOWN_FEATURES, shownFeatures } from "../plot/projection.js";
import { shownModel } from "../shown-model.js";
import { textPaceMs } from "../store.js";
import { line } from "../text/mathml.js";
import { formatNumber, subscript } from "../text/numbers.js";
import { FormulaDraft, pictureIsBehind } from "./formula-draft.js";
import { FormulaField } from "./formula-field.js";

const BARS_ROUND_X = /(?<!\|)\|\s*x\s*\|(?!\|)/i;
const BARS_NOTE = "Since x alone is x₁, |x| is |x₁|. For the point’s length, type ||x||.";

/**
 * @param {number} index
 * @param {FormulaDraft} draft
 */
function newRow(index, draft) {
  const copy = document.importNode(find("#feature-row", HTMLTemplateElement).content, true);
  const [root, field] = [find("li", HTMLElement, copy), new FormulaField(`feature-${index + 1}`, draft)];
  const [box, coefficient, remove] = [
    find("input", HTMLInputElement, root),
    find("output", HTMLElement, root),
    find("button", HTMLElement, root),
  ];
  [field.input.ariaLabel, box.ariaLabel, remove.ariaLabel] = [
    "Feature",
    "View feature",
    "Remove feature",
  ].map((words) => `${words} ${index + 1}`);
  remove.before(field.input);
  coefficient.before(field.below);
  byId("feature-rows").append(root);
  return { root, field, box, coefficient, remove };
}

/** @param {Store} store */
export function mountFeatureEditor(store) {
  const draft = new FormulaDraft(store, "map", (failure) => {
    const index = failure?.reply.field?.match(/\d+/);
    // A failure that names no feature, such as the network's, goes under the one being changed.
    const changed = used().find(({ field }, at) => field.text !== store.state.scene.model.features?.[at]);
    const faulty = index ? used()[Number(index)] : (changed ?? used()[0]);
    for (const row of rows) row.field.showError(row === faulty ? failure : null);
  });
  /** @type {ReturnType<typeof newRow>[]} */
  const rows = Array.from({ length: config.maxFeatures }, (_, index) => newRow(index, draft));
  const add = buttonById("add-feature");
  const status = element("p", { id: "features-status", class: "formula-status", role: "status" });
  byId("feature-rows").after(status);
  const open = () => rows.filter(({ root }) => !root.hidden);
  const filled = () => open().filter(({ field }) => field.text);
  const used = () => (filled().length ? filled() : rows.slice(0, 1));

  /** @param {string[]} texts */
  const write = (texts) => {
    for (const [index, { root, field, remove }] of rows.entries()) {
      show(root, index < texts.length);
      show(remove, texts.length > 1);
      field.input.value = texts[index] ?? "";
      field.showError(null);
    }
    show(add, texts.length < rows.length);
  };
  /** @param {Event} [event] */
  const commit = (event) => draft.edit({ features: used().map(({ field }) => field.text) }, event);
  const addRow = () => {
    if (open().length === rows.length) return;
    if (open().at(-1)?.field.text) write([...open().map(({ field }) => field.input.value), ""]);
    open().at(-1)?.field.input.focus();
    commit();
  };

  add.addEventListener("click", addRow);
  for (const row of rows) {
    row.field.input.addEventListener("input", commit);
    row.remove.addEventListener("click", () => {
      write(open().flatMap((each) => (each === row ? [] : each.field.input.value)));
      store.setPanelSettings({ shown_features: null });
      add.focus();
      draft.newStep();
      commit();
    });
    row.box.addEventListener("change", () => {
      const [index, shown] = [filled().indexOf(row), shownFeatures(store.state)];
      const wanted = row.box.checked
        ? [...shown, index].slice(-MAX_SHOWN_FEATURES)
        : shown.filter((each) => each !== index);
      store.setPanelSettings({ shown_features: wanted.length ? wanted : [...shown] });
    });
  }

  store.watch(
    ({ scene }) => [scene.model.features, scene.model.space],
    ({ scene }) => {
      const { features = [] } = scene.model;
      show(byId("typed-features"), features.length && scene.model.space === "map");
      draft.drop();
      if (JSON.stringify(features) !== JSON.stringify(filled().map(({ field }) => field.text)))
        write(features);
    },
  );
  write(store.state.scene.model.features ?? []);
  const statusOf = (/** @type {State} */ state) =>
    pictureIsBehind(state) ||
    (state.scene.model.features?.some((text) => BARS_ROUND_X.test(text)) ? BARS_NOTE : "");
  store.render(
    (state) => [statusOf(state)],
    (state) => setText(status, statusOf(state)),
  );
  store.render(
    (state) => [
      state.scene.model,
      state.formulaVersion,
      shownModel(state),
      state.panelSettings.shown_features,
    ],
    (state) => {
      const { model } = state.scene;
      if (model.space !== "map" || !model.features) return;
      const { svm, candidate, isWhole } = shownModel(state);
      const w = isWhole && !candidate && svm?.scene.model.features === model.features ? svm.fit?.w : null;
      const hasChoice = model.features.length > MAX_SHOWN_FEATURES && companionOf(state) !== "none";
      for (const row of open()) {
        const index = filled().indexOf(row);
        const isInUse = row.field.text === model.features[index];
        row.field.showTypeset((formula) => line("typed-feature", { index: index + 1, formula }));
        setText(row.coefficient, w && isInUse ? `w${subscript(index + 1)} = ${formatNumber(w[index])}` : "");
        show(row.box, isInUse && hasChoice);
        row.box.checked = shownFeatures(state).includes(index);
      }
      show(byId("shown-features-note"), hasChoice);
    },
    textPaceMs,
  );
}
