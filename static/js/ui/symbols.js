/** The lists that explain a panel's symbols (see templates/panels/parts.html). */

import { show } from "../dom.js";

/** @type {(root: HTMLElement, isInUse: Record<string, unknown>) => void} hides those that are not on screen */
export function showSymbols(root, isInUse) {
  for (const entry of root.querySelectorAll(".symbols > div")) {
    const symbol = entry.firstElementChild?.textContent ?? "";
    if (entry instanceof HTMLElement && symbol in isInUse) show(entry, isInUse[symbol]);
  }
}
