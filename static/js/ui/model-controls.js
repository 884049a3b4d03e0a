/** The controls for the space and the margin. */

import { config } from "../config.js";
import { byId, element, find, inputById, radioGroup, show } from "../dom.js";
import { changeModel } from "../scene/edits.js";
import { PARAMETER_RANGE } from "../scene/scene.js";
import { primal } from "../text/formulas.js";
import { slider } from "./slider.js";

/**
 * @import {Model} from "../scene/scene.js"
 * @import {Store} from "../store.js"
 */

/** @param {Store} store */
export function mountModelControls(store) {
  /** @type {(change: Partial<Model>, step?: unknown) => void} */
  const change = (fields, step) => changeModel(store, fields, step);
  const setSpace = radioGroup("space", (/** @type {Model["space"]} */ space) => change({ space }));
  const setMode = radioGroup("mode", (/** @type {Model["mode"]} */ mode) => change({ mode }));
  const setNotation = radioGroup("notation", (/** @type {"C" | "lambda"} */ notation) =>
    store.prefer({ notation }),
  );
  const [maps, kernels] = ["#feature-map", "#kernel"].map((id) => find(id, HTMLSelectElement));
  maps.addEventListener("change", () => change({ featureMap: maps.value }));
  kernels.addEventListener("change", () => change({ kernel: kernels.value }));
  const [bias, standardize] = ["bias", "standardize"].map(inputById);
  bias.addEventListener("change", () => change({ bias: bias.checked }));
  standardize.addEventListener("change", () => change({ standardize: standardize.checked }));

  const setCost = slider("cost", PARAMETER_RANGE, (C, step) => change({ C }, step));
  const setLambda = slider("lambda", PARAMETER_RANGE, (lambda, step) => change({ C: 1 / lambda }, step));
  const parameters = {
    gamma: slider("gamma", PARAMETER_RANGE, (gamma, step) => change({ gamma }, step)),
    degree: slider("degree", { min: 1, max: config.maxDegree, isWhole: true }, (degree, step) =>
      change({ degree }, step),
    ),
    coef0: slider("coef0", { ...PARAMETER_RANGE, min: 0 }, (coef0, step) => change({ coef0 }, step)),
  };

  // At once, not on the next frame: a control that appears should be there for the very next key.
  store.watch(
    (state) => [state.scene.model, state.preferences.notation],
    ({ scene: { model }, preferences: { notation } }) => {
      setSpace(model.space);
      setMode(model.mode);
      setNotation(notation);
      [maps.value, kernels.value] = [model.featureMap, model.kernel];
      [bias.checked, standardize.checked] = [model.bias, model.standardize];
      show(byId("map-controls"), model.space === "map");
      show(byId("kernel-controls"), model.space === "kernel");
      for (const [name, set] of Object.entries(parameters)) {
        show(byId(`${name}-control`), config.kernels[model.kernel].parameters.includes(name));
        set(model[/** @type {keyof typeof parameters} */ (name)]);
      }
      show(byId("soft-controls"), model.mode === "soft");
      show(byId("cost-control"), notation === "C");
      show(byId("lambda-control"), notation === "lambda");
      setCost(model.C);
      setLambda(1 / model.C);
      byId("being-solved").replaceChildren(
        ...primal(model, notation).map((line) => element("p", {}, ...line)),
      );
    },
  );
}
