/** The generated data sets: their buttons, and the sliders for the current one. */

import { Failure } from "../api/client.js";
import { Latest } from "../api/latest.js";
import { postPatiently } from "../api/patient.js";
import { config } from "../config.js";
import { buttonById, byId, show } from "../dom.js";
import { fitToAllPoints, showsAll } from "../scene/auto-fit.js";
import { DEFAULT_VIEW, pointsFrom, widthOf } from "../scene/scene.js";
import { fromColumns } from "../scene/tasks.js";
import { slider } from "../ui/slider.js";
import { resetFor } from "./new-points.js";
import { mountRealSets } from "./real-sets.js";

/** @type {(store: Store, recipe: Recipe, step?: unknown) => void} */
export const drawRecipe = (store, recipe, step) => store.set({ pendingRecipe: { recipe, step } });

/**
 * With more or fewer noisy features, the model and the kind of view stay, so that only their effect shows.
 * @type {(scene: Scene, width: number) => Partial<Scene>}
 */
function withOtherNoise(scene, width) {
  const { model, projection } = scene;
  const { gamma, standardize, standardize_target, epsilon } = model;
  const reset = resetFor(scene, width, {
    gamma,
    standardize,
    ...(standardize_target && { standardize_target, epsilon }),
  });
  return { ...reset, projection: projection ? { method: projection.method } : null };
}

/** @param {Store} store */
export function mountGenerated(store) {
  const latest = new Latest();
  store.watch(
    (state) => [state.pendingRecipe],
    async ({ pendingRecipe, scene: before }) => {
      if (!pendingRecipe) return latest.drop();
      const { recipe, step } = pendingRecipe;
      const reply = await latest.only(postPatiently("generate", recipe));
      store.set({ pendingRecipe: null });
      if (reply instanceof Failure) return store.notify(`The data set could not be loaded. ${reply.message}`);
      const isReshaped = before.recipe?.name === recipe.name && step;
      const view = isReshaped ? store.state.scene.view : DEFAULT_VIEW;
      const [present, { points, labels }] = [store.state.scene, fromColumns(reply)];
      if (present.task !== config.datasets[recipe.name].task) return;
      const width = points[0].length;
      const scene = {
        ...present,
        ...(!isReshaped && resetFor(present, width)),
        ...(isReshaped && width !== widthOf(present) ? withOtherNoise(present, width) : {}),
        points: pointsFrom(points, labels),
        recipe,
        names: {},
        view,
      };
      store.edit(view === DEFAULT_VIEW || showsAll(before) ? fitToAllPoints(scene) : scene, step);
    },
  );
  const newest = () => store.state.pendingRecipe?.recipe ?? store.state.scene.recipe;
  /** @type {(change: Partial<Recipe>, step?: unknown) => void} */
  const reshape = (change, step = {}) => {
    const recipe = newest();
    if (recipe) drawRecipe(store, { ...recipe, ...change }, step);
  };

  const buttons = [...byId("datasets").querySelectorAll("button")];
  for (const button of buttons) {
    const { name, size, noise, noisy_features } = config.datasets[button.value];
    if (size === null || noise === null) continue; // A real set.
    const recipe = {
      name,
      size,
      noise,
      balance: 0.5,
      seed: 0,
      ...(noisy_features > 0 && { noisy_features }),
    };
    button.addEventListener("click", () => drawRecipe(store, { ...recipe }));
  }
  mountRealSets(store, buttons);
  buttonById("resample").addEventListener("click", () => reshape({ seed: (newest()?.seed ?? 0) + 1 }));

  const sliders = {
    size: slider("size", { min: 2, max: config.maxPoints, isWhole: true }, (size, step) =>
      reshape({ size }, step),
    ),
    noise: slider("noise", { min: 0, max: 2 }, (noise, step) => reshape({ noise }, step)),
    balance: slider("balance", { min: 0, max: 1 }, (balance, step) => reshape({ balance }, step)),
    noisy: slider("noisy", { min: 0, max: config.maxWidth - 2, isWhole: true }, (count, step) =>
      reshape({ noisy_features: count }, step),
    ),
  };
  store.watch(
    (state) => [state.scene.recipe, state.scene.real],
    ({ scene: { recipe, real } }) => {
      show(byId("recipe"), recipe);
      show(byId("noisy-control"), recipe?.noisy_features !== undefined);
      for (const button of buttons) button.ariaCurrent = String(button.value === (recipe?.name ?? real));
      if (!recipe) return;
      show(byId("balance-control"), config.datasets[recipe.name].class_count === 2);
      sliders.noisy(recipe.noisy_features ?? 0);
      sliders.size(recipe.size);
      sliders.noise(recipe.noise);
      sliders.balance(recipe.balance);
    },
  );
}
