/** Shows the solver's download progress. */

import { byId, find, setText, show } from "../../dom.js";

byId("plots").append(byId("loading"));

/** @type {Map<unknown, {text: string, share?: number}>} the bar shows the oldest */
const jobs = new Map();

/**
 * @param {string} text an empty string ends the job
 * @param {number} [share] omit it for an indeterminate bar
 * @param {unknown} [job] by default the solver's start
 */
export function showProgress(text, share, job = "start") {
  if (text) jobs.set(job, { text, share });
  else jobs.delete(job);
  const [shown = { text: "" }] = jobs.values();
  const bar = find("#loading progress", HTMLProgressElement);
  if (shown.share === undefined) bar.removeAttribute("value");
  else bar.value = shown.share;
  setText(byId("loading-text"), shown.text);
  show(byId("loading"), shown.text);
}
