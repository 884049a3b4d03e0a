/** The summary of an imported file. */

import { byId, element, setText, show } from "../dom.js";
import { formatCount } from "../text/numbers.js";

/** @typedef {Pick<Api<"ImportReply">, "skipped" | "notes"> & {count: number}} Account */

const MAX_SKIPPED_SHOWN = 200;

/** @type {(count: number, noun: string) => string} */
const counted = (count, noun) => `${formatCount(count)} ${noun}${count === 1 ? "" : "s"}`;

/** @type {(title: string, reply: Api<"ImportReply">, noun?: string) => string} for a notification */
export function summaryOf(title, { points, skipped, notes }, noun = "point") {
  const skips = skipped.length ? `, ${counted(skipped.length, "row")} skipped` : "";
  return [`${title}: ${counted(points.length, noun)}${skips}.`, ...notes].join(" ");
}

/**
 * @param {string} prefix of the card's ids, which is empty for the training file
 * @param {string} title
 * @param {Account} account
 */
export function fillCard(prefix, title, { count, skipped, notes }) {
  // The button above the training file's card already names it.
  if (prefix) setText(byId("test-source-summary"), `${title}: ${counted(count, "test point")}`);
  setText(byId(`${prefix}source-notes`), notes.join(" "));
  show(byId(`${prefix}skipped`), skipped.length);
  setText(byId(`${prefix}skipped-summary`), `${counted(skipped.length, "row")} skipped`);
  const lines = skipped.slice(0, MAX_SKIPPED_SHOWN).map(({ line, reason }) => `Line ${line}: ${reason}`);
  if (skipped.length > lines.length) lines.push(`and ${formatCount(skipped.length - lines.length)} more`);
  byId(`${prefix}skipped-rows`).replaceChildren(...lines.map((line) => element("li", {}, line)));
}
