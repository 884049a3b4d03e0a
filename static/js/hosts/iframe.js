/** What only the embedded page has: the choice of controls, "Reset" and "Open in full". */

import { Failure } from "../api/client.js";
import { Latest } from "../api/latest.js";
import { makeLink } from "../api/links.js";
import { config } from "../config.js";
import { buttonById, find } from "../dom.js";
import { iframeOptions } from "./iframe-options.js";

const DEBOUNCE_MS = 400;

/** @type {(store: Store) => {reset: () => void, restartFrom: (setup: Setup) => void}} */
export function mountIframe(store) {
  const { controls, canEdit } = iframeOptions;
  document.body.dataset.controls = controls.filter((name) => canEdit || name !== "tools").join(" ");
  document.body.classList.toggle("is-read-only", !canEdit);

  const { scene, panel, panelSettings } = store.state;
  const start = store.slice("start", { scene, panel, panelSettings });
  const reset = () => store.open(start.value);
  buttonById("reset").addEventListener("click", reset);
  return {
    reset,
    restartFrom(setup) {
      start.set(setup);
      reset();
    },
  };
}

/** @param {Store} store */
export function mountOpenInFull(store) {
  const { scene, panel, panelSettings } = store.state;
  // Prepare the link before the click, since a popup blocker would stop a window opened after a request.
  const open = find("#open-in-full", HTMLAnchorElement);
  open.href = `${config.pages.full}${location.search}${location.hash}`;
  const latest = new Latest();
  let timer = 0;
  store.watch(
    (state) => [state.scene, state.panel, state.panelSettings],
    (state) => {
      clearTimeout(timer);
      latest.drop();
      if (state.scene === scene && state.panel === panel && state.panelSettings === panelSettings) return;
      timer = setTimeout(async () => {
        const reply = await latest.only(makeLink(state));
        if (!(reply instanceof Failure)) open.href = reply.link;
      }, DEBOUNCE_MS);
    },
  );
}
