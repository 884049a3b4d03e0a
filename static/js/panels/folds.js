/** The panels that stay folded until asked for. One is open at a time. */

import { byId, prefersStillness, show } from "../dom.js";

/** @import {State, Store} from "../store.js" */

/** An open panel follows a drag at this pace, so that it never slows the plot. */
const WHILE_DRAGGING_MS = 200;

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
  let paintedAt = 0;
  store.render(
    (state) => [state.panel, state.isDragging, ...select(state)],
    (state) => {
      if (state.panel !== name || (state.isDragging && performance.now() - paintedAt < WHILE_DRAGGING_MS))
        return;
      paintedAt = performance.now();
      paint(state);
    },
  );
}
