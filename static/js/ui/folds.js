/** The panels that stay folded until asked for. One is open at a time. */

import { config } from "../config.js";
import { byId, prefersStillness, setText, show } from "../dom.js";

/** An open panel follows a drag at this pace, so that it never slows the plot. */
const WHILE_DRAGGING_MS = 250;

/** @type {(store: Store, name: string, part?: string) => void} `part` is the id of what to bring into sight */
export function unfold(store, name, part = config.panels[name].is_docked ? "dock" : `${name}-panel`) {
  store.set({ panel: name });
  requestAnimationFrame(() => {
    const target = byId(part);
    // A docked panel comes before its button in the page's order, where Tab would never lead.
    if (part === "dock") target.focus({ preventScroll: true });
    bringIntoSight(target);
  });
}

/** @param {Store} store */
export function mountFolds(store) {
  /** @param {string | null} name */
  const toggleOf = (name) => document.querySelector(`#folds [data-panel="${name}"]`);
  for (const name of Object.keys(config.panels))
    toggleOf(name)?.addEventListener("click", () =>
      store.state.panel === name ? store.set({ panel: null }) : unfold(store, name),
    );
  if (config.panels.maths)
    byId("proof").addEventListener("click", () => unfold(store, "maths", "certificate"));
  byId("dock-close").addEventListener("click", () => {
    const toggle = toggleOf(store.state.panel);
    store.set({ panel: null });
    if (toggle instanceof HTMLElement) toggle.focus();
  });

  store.watch(
    (state) => [state.panel],
    ({ panel }) => {
      for (const name of Object.keys(config.panels)) {
        toggleOf(name)?.setAttribute("aria-expanded", String(panel === name));
        show(byId(`${name}-panel`), panel === name);
      }
      const open = config.panels[panel ?? ""];
      show(byId("dock"), open?.is_docked);
      setText(byId("dock-title"), open?.title ?? "");
      byId("dock").scrollTop = 0;
    },
  );
}

/**
 * The dock is shown with the plot that it draws on: beside it, or in one column under its lower part.
 * @param {HTMLElement} target
 */
function bringIntoSight(target) {
  const behavior = prefersStillness() ? "auto" : "smooth";
  if (target.id !== "dock") return target.scrollIntoView({ block: "nearest", behavior });
  const [dock, stage] = [target, byId("stage")].map((node) => node.getBoundingClientRect().top + scrollY);
  scrollTo({ top: dock <= stage + 1 ? 0 : dock - 0.45 * innerHeight, behavior });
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
