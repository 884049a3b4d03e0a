/** The panels that stay folded until asked for. One is open at a time. */

import { byId, prefersStillness, show } from "../dom.js";

/** @import {State, Store} from "../store.js" */

/** An open panel follows a drag at this pace, so that it never slows the plot. */
const WHILE_DRAGGING_MS = 250;

/** @param {Store} store */
export function mountFolds(store) {
  for (const toggle of byId("folds").querySelectorAll("button")) {
    const name = toggle.dataset.panel ?? "";
    const panel = byId(`${name}-panel`);
    toggle.addEventListener("click", () => {
      store.set({ panel: store.state.panel === name ? null : name });
      const behavior = prefersStillness() ? "auto" : "smooth";
      if (store.state.panel)
        requestAnimationFrame(() => panel.scrollIntoView({ block: "nearest", behavior }));
    });
    store.watch(
      (state) => [state.panel],
      (state) => {
        toggle.ariaExpanded = String(state.panel === name);
        show(panel, state.panel === name);
      },
    );
  }
  byId("proof").addEventListener("click", () => {
    store.set({ panel: "maths" });
    requestAnimationFrame(() => byId("certificate").scrollIntoView({ block: "nearest" }));
  });
}

/**
 * Like `Store.render`, for a panel: not while it is folded, and seldom during a drag.
 * @param {Store} store
 * @param {string} name
 * @param {(state: State) => unknown[]} select
 * @param {(state: State) => void} paint
 */
export function renderPanel(store, name, select, paint) {
  store.render(
    (state) => [state.panel, ...select(state)],
    (state) => state.panel === name && paint(state),
    () => WHILE_DRAGGING_MS,
  );
}
