/** A panel shows one chart at a time. The radio buttons `NAME-chart` choose among its `data-chart` elements. */

import { byId, find, radioGroup, show } from "../dom.js";

/**
 * @param {Store} store
 * @param {string} panel
 * @param {(name: string, state: State) => unknown} [isOffered]
 * @returns {(state: State) => string | undefined} the chart shown
 */
export function chartChoice(store, panel, isOffered = () => true) {
  const root = byId(`${panel}-panel`);
  const names = [...document.getElementsByName(`${panel}-chart`)].map(
    (radio) => radio.getAttribute("value") ?? "",
  );
  const offered = (/** @type {State} */ state) => names.filter((name) => isOffered(name, state));
  const chosen = (/** @type {State} */ state) =>
    offered(state).find((name) => name === state.panelSettings.chart) ?? offered(state)[0];
  const check = radioGroup(`${panel}-chart`, (chart) => store.setPanelSettings({ chart }));
  const labels = names.map((name) =>
    find(`label:has([name="${panel}-chart"][value="${name}"])`, HTMLElement, root),
  );
  store.watch(
    (state) => [chosen(state), offered(state).join()],
    (state) => {
      check(chosen(state));
      for (const [index, label] of labels.entries()) show(label, isOffered(names[index], state));
      if (labels[0].parentElement) show(labels[0].parentElement, offered(state).length > 1);
      for (const part of root.querySelectorAll("[data-chart]"))
        if (part instanceof HTMLElement) show(part, part.dataset.chart === chosen(state));
    },
  );
  return chosen;
}
