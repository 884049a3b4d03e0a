/** The controls for the space and the margin. */

import { config } from "../config.js";
import { byId, element, inputById, radioGroup, setText, show } from "../dom.js";
import { isMulticlass, isWeighted } from "../scene/classes.js";
import { changeModel } from "../scene/edits.js";
import { kernelParameters, PARAMETER_RANGE } from "../scene/scene.js";
import { primal } from "../text/formulas.js";
import { slider } from "./slider.js";

/**
 * The range of values that may be typed for a parameter.
 * @param {string} name
 */
function limitsOf(name) {
  const { range, is_whole: isWhole } = config.parameters[name];
  const [low, high] = range ?? [0, 0];
  return {
    min: low > 0 ? Math.max(low, PARAMETER_RANGE.min) : low,
    max: Math.min(high, PARAMETER_RANGE.max),
    isWhole,
  };
}

/**
 * The folded settings that are in use, since they change the picture.
 * @param {Scene} scene
 */
function settingsInUse(scene) {
  const { model, pinned } = scene;
  const uses = {
    "against the rest": model.strategy === "ovr" && isMulticlass(scene),
    "no bias": !model.bias,
    standardized: model.standardize,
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
  const setMode = radioGroup("mode", (/** @type {Model["mode"]} */ mode) => change({ mode }));
  const setNotation = radioGroup("notation", (/** @type {"C" | "lambda"} */ notation) =>
    store.setPreferences({ notation }),
  );
  const [bias, standardize] = ["bias", "standardize"].map(inputById);
  bias.addEventListener("change", () => change({ bias: bias.checked }));
  standardize.addEventListener("change", () => change({ standardize: standardize.checked }));

  const setCost = slider("cost", limitsOf("C"), (C, step) => change({ C }, step));
  const setLambda = slider("lambda", limitsOf("C"), (lambda, step) => change({ C: 1 / lambda }, step));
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
      setMode(model.mode);
      setNotation(notation);
      [bias.checked, standardize.checked] = [model.bias, model.standardize];
      for (const [index, name] of ofKernels.entries()) {
        show(byId(`${name}-control`), kernelParameters(model).includes(name));
        sliders[index](Number(model[/** @type {keyof Model} */ (name)]));
      }
      show(byId("soft-controls"), model.mode === "soft");
      show(byId("slack-note"), model.mode === "soft");
      show(byId("weight-note"), isWeighted(scene));
      show(byId("cost-control"), notation === "C");
      show(byId("lambda-control"), notation === "lambda");
      setCost(model.C);
      setLambda(1 / model.C);
      byId("being-solved").replaceChildren(
        ...primal(scene, notation).map((line) => element("p", {}, ...line)),
      );
    },
  );
}
