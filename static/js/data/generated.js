/** The generated data sets: their buttons, and the sliders that reshape the one in use. */

import { asFailure, post } from "../api/client.js";
import { config } from "../config.js";
import { buttonById, byId, show } from "../dom.js";
import { DEFAULT_VIEW, pointsFrom } from "../scene/scene.js";
import { slider } from "../ui/slider.js";

/**
 * @import {Recipe} from "../scene/scene.js"
 * @import {Store} from "../store.js"
 */

/** @type {Recipe | null} the recipe asked for last, until its points arrive */
let pending = null;

/** @type {(store: Store, recipe: Recipe, step?: unknown) => Promise<void>} */
export async function drawRecipe(store, recipe, step) {
  pending = recipe;
  const { scene: before, openings } = store.state;
  try {
    const { points, labels } = await post("generate", recipe);
    // A link or a lesson may have been opened, or left, in the meantime.
    if (pending !== recipe || store.state.openings !== openings) return;
    const view = before.recipe?.name === recipe.name && step ? store.state.scene.view : DEFAULT_VIEW;
    store.edit({ points: pointsFrom(points, labels), recipe, names: {}, view }, step);
  } catch (error) {
    store.notify(`The data set could not be loaded. ${asFailure(error).message}`);
  } finally {
    if (pending === recipe) pending = null;
  }
}

/** @param {Store} store */
export function mountGenerated(store) {
  /** @type {(change: Partial<Recipe>, step?: unknown) => void} */
  const reshape = (change, step = {}) => {
    const recipe = pending ?? store.state.scene.recipe;
    if (recipe) drawRecipe(store, { ...recipe, ...change }, step);
  };

  const buttons = [...byId("datasets").querySelectorAll("button")];
  for (const button of buttons) {
    const { name, kind, size, noise } = config.datasets[button.value];
    if (kind === "generated")
      button.addEventListener("click", () => drawRecipe(store, { name, size, noise, balance: 0.5, seed: 0 }));
  }
  const more = buttonById("more-datasets");
  more.addEventListener("click", () => {
    const isOpen = byId("datasets").classList.toggle("shows-all");
    more.ariaExpanded = String(isOpen);
    more.textContent = isOpen ? "Fewer" : "More…";
  });
  buttonById("resample").addEventListener("click", () =>
    reshape({ seed: ((pending ?? store.state.scene.recipe)?.seed ?? 0) + 1 }),
  );

  const sliders = {
    size: slider("size", { min: 2, max: config.maxPoints, isWhole: true }, (size, step) =>
      reshape({ size }, step),
    ),
    noise: slider("noise", { min: 0, max: 2 }, (noise, step) => reshape({ noise }, step)),
    balance: slider("balance", { min: 0, max: 1 }, (balance, step) => reshape({ balance }, step)),
  };
  store.watch(
    (state) => [state.scene.recipe],
    ({ scene: { recipe } }) => {
      show(byId("recipe"), recipe);
      for (const button of buttons) button.ariaCurrent = String(button.value === recipe?.name);
      if (!recipe) return;
      sliders.size(recipe.size);
      sliders.noise(recipe.noise);
      sliders.balance(recipe.balance);
    },
  );
}
