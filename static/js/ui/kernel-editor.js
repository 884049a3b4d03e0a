/** The editor for a typed kernel. Only a valid, symmetric formula is applied. */

import { byId, element, setText, show } from "../dom.js";
import { typedFields } from "../scene/scene.js";
import { shownModel } from "../shown-model.js";
import { textPaceMs } from "../store.js";
import { line } from "../text/mathml.js";
import { FormulaDraft, pictureIsBehind } from "./formula-draft.js";
import { FormulaField } from "./formula-field.js";

/** @type {Record<string, string>} by a reply's `definiteness` */
const CHECKS = {
  always: "A kernel, on any points.",
  on_points: "A kernel on these points: its matrix has no negative eigenvalue.",
  indefinite: "Not a kernel: its matrix on these points has a negative eigenvalue.",
  unknown: "Rounding hides whether this is a kernel on these points.",
};
const STILL_CONVEX =
  "But the constraint on their sum allows only some α, and on those it acts as one. So the optimum is still proved.";

/**
 * Every solve checks the matrix, so this costs a drag nothing.
 * @param {State} state
 */
function kernelCheck(state) {
  const { result, scene } = state;
  const { kernel_formula: formula } = typedFields(scene.model);
  if (!result || typedFields(result.scene.model).kernel_formula !== formula) return "";
  const [{ definiteness }, { isWhole, candidate }] = [result.machines[0], shownModel(state)];
  const isProved =
    definiteness === "indefinite" && result.reply.status === "optimal" && isWhole && !candidate;
  return `${CHECKS[definiteness ?? ""] ?? ""}${isProved ? ` ${STILL_CONVEX}` : ""}`;
}

/** @param {Store} store */
export function mountKernelEditor(store) {
  const draft = new FormulaDraft(store, "kernel", (failure) => field.showError(failure));
  /** @type {FormulaField} */
  const field = new FormulaField("kernel-formula", draft);
  const check = element("p", { id: "kernel-check", class: "formula-status", role: "status" });
  field.input.ariaLabel = "Kernel formula";
  byId("typed-kernel").prepend(field.input, field.below, check);
  field.input.addEventListener("input", (event) => draft.edit({ kernel_formula: field.text }, event));

  store.watch(
    ({ scene }) => [typedFields(scene.model).kernel_formula],
    ({ scene }) => {
      const { kernel_formula: text = "" } = typedFields(scene.model);
      show(byId("typed-kernel"), text);
      draft.drop();
      if (text !== field.text) field.input.value = text;
      field.showError(null);
    },
  );
  store.render(
    (state) => [state.scene.model, state.formulaVersion],
    () => field.showTypeset((formula) => line("typed-kernel", { formula })),
  );
  store.render(
    (state) => [pictureIsBehind(state) || kernelCheck(state)],
    (state) => setText(check, pictureIsBehind(state) || kernelCheck(state)),
    textPaceMs,
  );
}
