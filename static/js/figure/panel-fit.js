/** Lays the open panel out for a figure. One that does not fit is laid out larger, and then drawn smaller. */

import { fontScale } from "../dom.js";

/** Panels are made for a column at least this wide, in pixels. */
const MIN_WIDTH = 260;
const [STEP, MAX_ENLARGEMENT] = [1.05, 8];

/** @type {(node: Element) => boolean} */
const cutsText = (node) =>
  node instanceof HTMLElement &&
  node.clientWidth > 1 &&
  (node.scrollWidth > node.clientWidth + 1 || node.scrollHeight > node.clientHeight + 1) &&
  getComputedStyle(node).overflowX !== "visible" &&
  Boolean(node.textContent?.trim());

/** @type {(dock: HTMLElement, slot: {width: number, height: number}) => void} */
export function fitPanel(dock, slot) {
  const [unit, parts] = [fontScale(), [dock, ...dock.querySelectorAll(".docked:not([hidden]) *")]];
  const least = Math.max(MIN_WIDTH / slot.width, 1);
  for (let factor = least; factor <= least * MAX_ENLARGEMENT; factor *= STEP) {
    dock.style.width = `${Math.round(unit * factor * slot.width)}px`;
    dock.style.height = `${Math.round(unit * factor * slot.height)}px`;
    if (!parts.some(cutsText)) return;
  }
}
