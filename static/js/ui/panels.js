/** Opening a panel, and drawing in it. One is open at a time. */

import { byId } from "../dom.js";

/** An open panel follows a drag at this pace, so that it never slows the plot. */
const WHILE_DRAGGING_MS = 250;

/** @type {(store: Store, name: string, part?: string) => void} `part` is the id of an element to scroll into view */
export function openPanel(store, name, part) {
  const { enlarged } = store.state;
  store.set({
    panel: name,
    sheet: "view",
    enlarged: enlarged === "plot" ? null : enlarged,
    hiddenLayers: [],
    featureList: null,
  });
  byId("dock").scrollTop = 0;
  requestAnimationFrame(() => {
    byId("dock").focus({ preventScroll: true });
    if (part) byId(part).scrollIntoView({ block: "nearest" });
  });
}

/**
 * Like `Store.render`, for a panel: not while it is closed, and seldom during a drag.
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
