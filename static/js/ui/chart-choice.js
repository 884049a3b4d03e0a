/** A panel shows one chart at a time. The radio buttons `NAME-chart` choose among its `data-chart` elements. */

import { byId, find, radioGroup, show } from "../dom.js";
import { revealChart } from "./panels.js";

/**
 * The setting is a chart's name, and may go on to name a variant of it, as "bars-vc" does.
 * @param {State} state
 */
export function chartSetting({ panelSettings }) {
  const [name, variant = ""] = (panelSettings.chart ?? "").split("-");
  return { name, variant };
}

/** @type {(store: Store, change: {name?: string, variant?: string}) => void} */
export function setChart(store, change) {
  const { name, variant } = { ...chartSetting(store.state), ...change };
  store.setPanelSettings({ chart: variant ? `${name}-${variant}` : name });
  revealChart(store);
}

/**
 * Connects the radio buttons `NAME-variant`, which choose among a chart's variants.
 * @type {(store: Store, name: string, variants: string[]) => (state: State) => string} the first is the default
 */
export function variantChoice(store, name, variants) {
  const chosen = (/** @type {State} */ state) =>
    variants.find((variant) => variant === chartSetting(state).variant) ?? variants[0];
  const check = radioGroup(`${name}-variant`, (variant) =>
    setChart(store, { name, variant: variant === variants[0] ? "" : variant }),
  );
  store.watch(
    (state) => [chosen(state)],
    (state) => check(chosen(state)),
  );
  return chosen;
}

/** @type {(group: string, value: string, text: string) => void} a radio button whose words depend on the model */
export function renameChoice(group, value, text) {
  find(`[name="${group}"][value="${value}"]`, HTMLInputElement).nextSibling?.replaceWith(text);
}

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
    offered(state).find((name) => name === chartSetting(state).name) ?? offered(state)[0];
  const check = radioGroup(`${panel}-chart`, (name) =>
    // A variant carries over only among one panel's charts.
    setChart(store, names.includes(chartSetting(store.state).name) ? { name } : { name, variant: "" }),
  );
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
        if (part instanceof HTMLElement)
          show(part, part.dataset.chart?.split(" ").includes(chosen(state) ?? ""));
    },
  );
  return chosen;
}
