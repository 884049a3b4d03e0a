/** The compact layout's own parts: which controls show, "Reset" and "Open in full". */

import { asFailure } from "../api/client.js";
import { config } from "../config.js";
import { buttonById, find } from "../dom.js";
import { makeLink } from "../scene/link.js";
import { frameOptions } from "./options.js";

/**
 * @import {Setup} from "../scene/document.js"
 * @import {Store} from "../store.js"
 */

const REST_MS = 400;

/**
 * @param {Store} store
 * @returns {{reset: () => void, restartFrom: (setup: Setup) => void}}
 */
export function mountFrame(store) {
  const { controls, canEdit } = frameOptions;
  document.body.dataset.controls = controls.filter((name) => canEdit || name !== "tools").join(" ");
  document.body.classList.toggle("is-read-only", !canEdit);

  /** @type {Setup} */
  let start = store.state;
  const reset = () => store.open(start);
  buttonById("reset").addEventListener("click", reset);

  // A real link, made ahead of the click: opening a window after a request would be blocked.
  const open = find("#open-in-full", HTMLAnchorElement);
  open.href = `${config.root}/${location.search}${location.hash}`;
  const first = store.state;
  let timer = 0;
  store.watch(
    (state) => [state.scene, state.panelSettings],
    (state) => {
      clearTimeout(timer);
      if (state.scene === first.scene && state.panelSettings === first.panelSettings) return;
      timer = setTimeout(async () => {
        const reply = await makeLink(state).catch(asFailure);
        if (reply.link && store.state.scene === state.scene) open.href = reply.link;
      }, REST_MS);
    },
  );
  return {
    reset,
    restartFrom(setup) {
      start = setup;
      reset();
    },
  };
}
