/** Which plots stand on the stage, and the legend of what they show. */

import { byId, setText, show } from "../dom.js";
import { companionOf } from "../plot/lens.js";
import { overlayOf } from "../plot/plane-drawing.js";

/** @param {Store} store */
export function mountLegend(store) {
  store.watch(
    (state) => [companionOf(state)],
    (state) => {
      const companion = companionOf(state);
      const control = byId("space-heading");
      const before = control.getBoundingClientRect().top;
      byId("stage").dataset.companion = companion;
      show(byId("feature-figure"), companion === "flat");
      show(byId("space-figure"), companion === "lifted" || companion === "surface");
      // In one column the second plot appears above the controls, and would push them from under the finger.
      if (before < innerHeight && scrollY > 0) scrollBy(0, control.getBoundingClientRect().top - before);
    },
  );
  const items = [...byId("legend").children].filter((item) => item instanceof HTMLElement);
  store.render(
    (state) => [state.result, state.scene.model, state.scene.names, state.tested, overlayOf(state)?.hides],
    (state) => {
      const { names } = state.scene;
      setText(byId("legend-positive"), names.positive === undefined ? "class +1" : `+1: ${names.positive}`);
      setText(byId("legend-negative"), names.negative === undefined ? "class −1" : `−1: ${names.negative}`);
      const hidden = overlayOf(state)?.hides;
      const witness = hidden === "fit" ? null : state.result?.witness;
      const isSoft = state.scene.model.mode === "soft" && !hidden;
      /** @type {Record<string, unknown>} */
      const applies = {
        always: true,
        fit: !witness && hidden !== "fit",
        rings: !witness && !hidden,
        weights: hidden === "rings",
        soft: isSoft && !witness,
        slack: isSoft && !witness && ["none", "flat"].includes(companionOf(state)),
        errors: !hidden && state.result?.fit?.standings.wrong.length,
        tested: state.tested,
        witness,
        hulls: witness?.hulls,
      };
      for (const item of items) show(item, applies[item.dataset.when ?? "always"]);
    },
  );
}
