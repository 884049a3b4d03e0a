/** The transport for a static site. Python runs in two workers, so that slow work never blocks a drag. */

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
  // Download nothing while the fallback image is shown.
  if (!byId("still").hidden) await new Promise(() => {});
  starting += 1;
  let errorText = "";
  try {
    const parts = await coreParts();
    showProgress("Starting the solver…");
    const python = new Python();
    await python.start(parts);
    return python;
  } catch (error) {
    // Until the page is mounted, only the progress text can show the error.
    if (!isMounted) errorText = `${asFailure(error).message} Trying again…`;
    throw error;
  } finally {
    starting -= 1;
    if (!starting) showProgress(errorText);
  }
}

const [forPointers, forSlowWork] = [new Queue(startPython), new Queue(startPython)];

/** Called after the first reply, so as not to compete with it. Sandboxes and plain HTTP have no service workers. */
function registerServiceWorker() {
  if (origin !== "null" && !site.isScorm) navigator.serviceWorker?.register("offline.js").catch(() => {});
}

/** @type {import("../../api/client.js").Transport} */
export async function transport(route, body, signal) {
  const prepared = await precomputedReply(route, body);
  if (prepared) return prepared;
  const isForPointer = site.pointerRoutes.includes(route);
  const reply = await (isForPointer ? forPointers : forSlowWork).send(route, body, signal);
  if (["solve", "multiclass", "regress", "one-class", "project", "problems"].includes(route) && !isLive) {
    isLive = true;
    document.body.dataset.solver = "live";
    registerServiceWorker();
  }
  return reply;
}

/** @param {Store} store */
export function mount(store) {
  isMounted = true;
  showPrecomputed(store, () => isLive);
}
