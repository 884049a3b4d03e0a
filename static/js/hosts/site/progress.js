/** Shows the solver's download progress. */

import { byId, find, setText, show } from "../../dom.js";

byId("plots").append(byId("loading"));

/**
 * @param {string} text an empty string hides the bar
 * @param {number} [share] omit it for an indeterminate bar
 */
export function showProgress(text, share) {
  const bar = find("#loading progress", HTMLProgressElement);
  if (share === undefined) bar.removeAttribute("value");
  else bar.value = share;
  setText(byId("loading-text"), text);
  show(byId("loading"), text);
}
