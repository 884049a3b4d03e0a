/** A static site as the host: Python answers in two workers, so that slow work never holds up a drag. */

import { asFailure } from "../../api/client.js";
import { byId } from "../../dom.js";
import { site } from "./files.js";
import { precomputedReply, showPrecomputed } from "./precomputed.js";
import { showProgress } from "./progress.js";
import { Python } from "./python.js";
import { Queue } from "./queue.js";
import { coreParts } from "./runtime-download.js";

let [isLive, isMounted, starting] = [false, false, 0];

async function startPython() {
  // Nothing is worth downloading behind the still picture.
  if (!byId("still").hidden) await new Promise(() => {});
  starting += 1;
  let lastWords = "";
  try {
    const parts = await coreParts();
    showProgress("Starting the solver…");
    const python = new Python();
    await python.start(parts);
    return python;
  } catch (error) {
    // While a link waits to be opened, nothing else is there to say so.
    if (!isMounted) lastWords = `${asFailure(error).message} Trying again…`;
    throw error;
  } finally {
    starting -= 1;
    if (!starting) showProgress(lastWords);
  }
}

const [forPointers, forSlowWork] = [new Queue(startPython), new Queue(startPython)];

/** It comes after the first answer, so as not to compete with it. A sandbox or plain http:// has none. */
function keepOffline() {
  if (origin !== "null" && !site.isScorm) navigator.serviceWorker?.register("offline.js").catch(() => {});
}

/** @type {import("../../api/client.js").Transport} */
export async function transport(route, body, signal) {
  const prepared = await precomputedReply(route, body);
  if (prepared) return prepared;
  const isForPointer = site.pointerRoutes.includes(route);
  const reply = await (isForPointer ? forPointers : forSlowWork).send(route, body, signal);
  if (["solve", "problems"].includes(route) && !isLive) {
    isLive = true;
    document.body.dataset.solver = "live";
    keepOffline();
  }
  return reply;
}

/** @param {Store} store */
export function mount(store) {
  isMounted = true;
  showPrecomputed(store, () => isLive);
}
