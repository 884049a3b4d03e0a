/** The controls for the space, the settings that are folded away, and the problem being solved. */

import { config } from "../config.js";
import { byId, element, inputById, radioGroup, setText, show } from "../dom.js";
import { isMulticlass, isWeighted } from "../scene/classes.js";
import { changeModel } from "../scene/edits.js";
import { kernelParameters } from "../scene/scene.js";
import { hasClasses, hasTarget, squaresSlack } from "../scene/tasks.js";
import { primal } from "../text/formulas.js";
import { limitsOf, slider } from "./slider.js";

/**
 * The folded settings that are in use, since they change the picture.
 * @param {Scene} scene
 */
function settingsInUse(scene) {
  const { model, pinned } = scene;
  const uses = {
    "against the rest": model.strategy === "ovr" && isMulticlass(scene),
    "squared hinge": squaresSlack(scene),
    "no bias": !model.bias && scene.task !== "outliers",
    standardized: model.standardize,
    "target standardized": hasTarget(scene) && model.standardize_target,
    weighted: isWeighted(scene),
    "a pinned model": pinned,
  };
  return Object.entries(uses).flatMap(([name, isInUse]) => (isInUse ? [name] : []));
}

/** @param {Store} store */
function mountFold(store) {
  const fold = byId("settings");
  fold.addEventListener("toggle", () => fold.scrollIntoView({ block: "nearest" }));
  store.render(
    ({ scene }) => [String(settingsInUse(scene))],
    ({ scene }) => setText(byId("settings-in-use"), settingsInUse(scene).join(", ")),
  );
}

/** @param {Store} store */
export function mountModelControls(store) {
  /** @type {(change: Partial<Model>, step?: unknown) => void} */
  const change = (fields, step) => changeModel(store, fields, step);
  const setSpace = radioGroup("space", (/** @type {Model["space"]} */ space) => change({ space }));
  const flags = /** @type {const} */ (["bias", "standardize", "standardize_target"]);
  for (const name of flags)
    inputById(name).addEventListener("change", () => change({ [name]: inputById(name).checked }));
  const ofKernels = [...new Set(Object.values(config.kernels).flatMap((kernel) => kernel.parameters))];
  const sliders = ofKernels.map((name) =>
    slider(name, limitsOf(name), (to, step) => change({ [name]: to }, step)),
  );

  if (!config.isEmbedded) mountFold(store);

  // Use `watch`, not `render`, so that a control that appears is there for the very next key press.
  store.watch(
    (state) => [state.scene.model, state.preferences.notation, isWeighted(state.scene)],
    ({ scene, preferences: { notation } }) => {
      const { model } = scene;
      setSpace(model.space);
      for (const name of flags) inputById(name).checked = Boolean(model[name]);
      for (const [index, name] of ofKernels.entries()) {
        show(byId(`${name}-control`), kernelParameters(model).includes(name));
        sliders[index](Number(model[/** @type {keyof Model} */ (name)]));
      }
      show(byId("slack-note"), model.mode === "soft" || !hasClasses(scene));
      show(byId("weight-note"), isWeighted(scene));
      byId("being-solved").replaceChildren(
        ...primal(scene, hasClasses(scene) ? notation : "C").map((line) => element("p", {}, ...line)),
      );
    },
  );
}
