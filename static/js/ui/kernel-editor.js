/** The editor for a typed kernel. Only a valid, symmetric formula is applied. */

import { Failure } from "../api/client.js";
import { parseFormulas } from "../api/formulas.js";
import { Latest } from "../api/latest.js";
import { byId, show } from "../dom.js";
import { changeModel } from "../scene/edits.js";
import { typedFields } from "../scene/scene.js";
import { inputOf } from "../text/formulas.js";
import { line } from "../text/mathml.js";
import { FormulaField } from "./formula-field.js";

/** @param {Store} store */
export function mountKernelEditor(store) {
  const [field, latest] = [new FormulaField("kernel-formula"), new Latest()];
  field.input.ariaLabel = "Kernel formula";
  byId("typed-kernel").prepend(field.input, field.below);
  let step = {};
  field.input.addEventListener("focus", () => {
    step = {};
  });
  field.input.addEventListener("input", async () => {
    const typed = { kernel_formula: field.text };
    const outcome = await latest.only(parseFormulas(store, typed));
    field.showError(outcome instanceof Failure ? outcome : null);
    if (!(outcome instanceof Failure)) changeModel(store, typed, step);
  });

  store.watch(
    ({ scene }) => [typedFields(scene.model).kernel_formula],
    ({ scene }) => {
      const { kernel_formula: text = "" } = typedFields(scene.model);
      show(byId("typed-kernel"), text);
      if (text === field.text) return;
      latest.drop();
      field.input.value = text;
      field.showError(null);
    },
  );
  store.render(
    (state) => [state.scene.model, state.formulaVersion],
    ({ scene }) => field.showTypeset((formula) => line("typed-kernel", { x: inputOf(scene.model), formula })),
  );
}
