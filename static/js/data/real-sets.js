/** The real data sets: their buttons, and the credit of the one in use. */

import { Failure } from "../api/client.js";
import { Latest } from "../api/latest.js";
import { openScene } from "../api/links.js";
import { config } from "../config.js";
import { byId, setText, show } from "../dom.js";
import { positionsOf } from "../scene/auto-fit.js";
import { widthOf } from "../scene/scene.js";
import { enclosing } from "../scene/view.js";
import { resetFor } from "./new-points.js";

/** @type {(store: Store, buttons: HTMLButtonElement[]) => void} */
export function mountRealSets(store, buttons) {
  const latest = new Latest();
  /** @param {string} name */
  const load = async (name) => {
    store.set({ pendingRecipe: null });
    const setup = await latest.only(openScene(`dataset=${name}`));
    if (setup instanceof Failure) return store.notify(`The data set could not be loaded. ${setup.message}`);
    const [before, { points, names, view }] = [store.state.scene, setup.scene];
    if (before.task !== setup.scene.task) return;
    const width = widthOf(setup.scene);
    store.edit({
      ...resetFor(before, width, config.datasets[name].model),
      points,
      names,
      real: name,
      view: width === 2 ? enclosing(positionsOf(setup.scene), { mayStretch: true }) : view,
      lesson: null,
    });
    if (before.test) store.notify("The test points belonged to the earlier data, so they are gone.");
  };
  for (const button of buttons) {
    if (config.datasets[button.value].kind === "real")
      button.addEventListener("click", () => load(button.value));
  }
  // A slow download must not replace what was chosen after it.
  store.watch(
    (state) => [state.pendingRecipe, state.openCount, state.scene.names],
    () => latest.drop(),
  );
  store.watch(
    (state) => [state.scene.real],
    ({ scene: { real } }) => {
      show(byId("real-source"), real);
      setText(byId("credit"), (real && config.datasets[real].credit) || "");
    },
  );
}
