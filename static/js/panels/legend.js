/** Which plots stand on the stage, and the legend of what they show. */

import { byId, show } from "../dom.js";
import { companionOf } from "../plot/lens.js";

/** @import {Store} from "../store.js" */

/** @param {Store} store */
export function mountLegend(store) {
  store.watch(
    (state) => [companionOf(state)],
    (state) => {
      const companion = companionOf(state);
      byId("stage").dataset.companion = companion;
      show(byId("feature-figure"), companion === "flat");
      show(byId("space-figure"), companion === "lifted" || companion === "surface");
    },
  );
  const items = [...byId("legend").children].filter((item) => item instanceof HTMLElement);
  store.render(
    (state) => [state.result, state.scene.model],
    (state) => {
      const witness = state.result?.witness;
      const isSoft = state.scene.model.mode === "soft";
      /** @type {Record<string, unknown>} */
      const applies = {
        always: true,
        fit: !witness,
        soft: isSoft && !witness,
        slack: isSoft && !witness && ["none", "flat"].includes(companionOf(state)),
        witness,
        hulls: witness?.hulls,
      };
      for (const item of items) show(item, applies[item.dataset.when ?? "always"]);
    },
  );
}
