/** The legend of what the plots show. */

import { find, setText, show } from "../dom.js";
import { companionOf } from "../plot/lens.js";
import { overlayOf } from "../plot/plane-drawing.js";
import { canCountStacks, stacksOf } from "../plot/stacks.js";
import { readingPace } from "../store.js";

/** @param {Store} store */
export function mountLegend(store) {
  for (const legend of document.querySelectorAll(".legend")) keepInStep(store, legend);
}

/** @type {(store: Store, legend: Element) => void} */
function keepInStep(store, legend) {
  const items = [...legend.children].filter((item) => item instanceof HTMLElement);
  const [positive, negative] = ["positive", "negative"].map((side) =>
    find(`.legend-${side}`, HTMLElement, legend),
  );
  let hasStacks = false;
  store.render(
    (state) => [
      state.isDragging,
      state.result,
      state.scene.model,
      state.scene.names,
      state.tested,
      overlayOf(state)?.hides,
    ],
    (state) => {
      const { names } = state.scene;
      setText(positive, names.positive === undefined ? "class +1" : `+1: ${names.positive}`);
      setText(negative, names.negative === undefined ? "class −1" : `−1: ${names.negative}`);
      if (canCountStacks(state)) hasStacks = stacksOf(state.scene.points, ({ at }) => at).length > 0;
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
        stacks: hasStacks,
        witness,
        hulls: witness?.hulls,
      };
      for (const item of items) show(item, applies[item.dataset.when ?? "always"]);
    },
    readingPace,
  );
}
