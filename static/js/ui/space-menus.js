/** The menus of feature maps and kernels, with entries for typing a formula. */

import { config } from "../config.js";
import { byId, inputById, menuById, show } from "../dom.js";
import { changeModel, constrainToLine, exampleFeatures } from "../scene/edits.js";
import { featureCountOf, hasTarget } from "../scene/tasks.js";

const OWN = "own:";
const PARABOLA = "parabola:";
const PARABOLA_FEATURES = ["x1", "x1^2"];

/** @param {number} width */
const examplesFor = (width) => ({
  width,
  // The parabola has an entry of its own.
  features: width === 1 ? ["x1", "sin(x1)"] : exampleFeatures(width),
  kernel_formula: "1/(1 + gamma*dist^2)",
});

/** @type {(choice: string, width: number) => boolean} the built-in maps need two features */
const isOffered = (choice, width) => choice === OWN || width === 2 || (choice === PARABOLA && width === 1);

/** @param {Store} store */
export function mountSpaceMenus(store) {
  const [maps, kernels, onLine] = [menuById("feature-map"), menuById("kernel"), inputById("on-line")];
  /** The last formulas typed outside a lesson, restored after switching to a built-in one and back. */
  const typed = store.slice("typed", examplesFor(2));

  maps.addEventListener("change", () => {
    const features = { [OWN]: typed.value.features, [PARABOLA]: PARABOLA_FEATURES }[maps.value];
    changeModel(store, features ? { features } : { feature_map: maps.value });
  });
  kernels.addEventListener("change", () => {
    const { value } = kernels;
    const formula = value.slice(OWN.length) || typed.value.kernel_formula;
    changeModel(store, value.startsWith(OWN) ? { kernel_formula: formula } : { kernel: value });
  });
  onLine.addEventListener("change", () => constrainToLine(store, onLine.checked));

  store.watch(
    ({ scene }) => [scene.model, scene.on_line, featureCountOf(scene)],
    ({ scene, canEdit }) => {
      const [{ model, on_line: isOnLine, lesson }, width] = [scene, featureCountOf(scene)];
      if (width !== typed.value.width) typed.set(examplesFor(width));
      for (const option of maps.options) option.hidden = option.disabled = !isOffered(option.value, width);
      const { features, kernel_formula: formula } = model;
      const isReadyMade = Object.values(config.readyKernels).includes(formula ?? "");
      const isParabola = width <= 2 && String(features) === String(PARABOLA_FEATURES);
      maps.value = isParabola ? PARABOLA : features ? OWN : model.feature_map;
      kernels.value = formula ? OWN + (isReadyMade ? formula : "") : model.kernel;
      if (features && !isParabola && !lesson) typed.set({ features });
      if (formula && !isReadyMade && !lesson) typed.set({ kernel_formula: formula });
      onLine.checked = isOnLine;
      show(
        byId("on-line-control"),
        canEdit && width === 2 && !hasTarget(scene) && (isOnLine || (model.space === "map" && features)),
      );
      show(byId("map-controls"), model.space === "map");
      show(byId("kernel-controls"), model.space === "kernel");
      // Hide the menu itself too, since a lesson may have moved it out of its group.
      show(kernels, model.space === "kernel");
    },
  );
}
