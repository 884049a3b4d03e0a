/** The transport for a static site. Python runs in two workers, so that slow work never blocks a drag. */

import { asFailure } from "../../api/client.js";
import { byId } from "../../dom.js";
import { site } from "./files.js";
import { precomputedReply, showPrecomputed } from "./precomputed.js";
import { showProgress } from "./progress.js";
import { COMMON, Python } from "./python.js";
import { Queue } from "./queue.js";
import { isSeen, parts, startingParts } from "./runtime-download.js";

/** How long after the first live answer the rest of the site is downloaded. */
const IDLE_MS = 1000;
const HEAD_START_MS = 300;

let [isLive, isMounted, hasFailed, starting] = [false, false, false, 0];

/** @type {(outcome: unknown) => void} */
let onBooting;
const booting = new Promise((resolve) => {
  onBooting = resolve;
});

async function startPython() {
  // Download nothing while the fallback image is shown.
  if (!byId("still").hidden) await new Promise(() => {});
  await isSeen;
  starting += 1;
  let errorText = "";
  const downloads = startingParts();
  const downloaded = downloads.solve.then(() => showProgress("Starting the solver…"), asFailure);
  /** @type {Python | undefined} */
  let python;
  try {
    // On a bad connection, do not boot an interpreter for each try.
    if (hasFailed) await downloads.solve;
    python = new Python();
    downloads.boot.then(onBooting, onBooting);
    await python.start(downloads);
    return python;
  } catch (error) {
    python?.end();
    hasFailed = true;
    await downloaded;
    // Until the page is mounted, only the progress text can show the error.
    if (!isMounted) errorText = `${asFailure(error).message} Trying again…`;
    throw error;
  } finally {
    starting -= 1;
    if (!starting) showProgress(errorText);
  }
}

const [forPointers, forSlowWork] = [new Queue(startPython), new Queue(startPython)];
// A page with a plot will solve, so its Python starts while the plot is being set up.
const startsEarly = Boolean(document.getElementById("input-figure"));
if (startsEarly) forPointers.startEarly();

/**
 * Setting the page up holds back the worker's messages. A saved site is read in a moment, so the page lets
 * the interpreter have its files first.
 */
export const headStart = () =>
  startsEarly && origin !== "null" && navigator.serviceWorker?.controller
    ? Promise.race([booting, new Promise((resolve) => setTimeout(resolve, HEAD_START_MS))])
    : undefined;

/** Sandboxes and plain HTTP have no service workers. */
function downloadTheRest() {
  parts([COMMON]).catch(asFailure);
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
    setTimeout(downloadTheRest, IDLE_MS);
  }
  return reply;
}

/** @param {Store} store */
export function mount(store) {
  isMounted = true;
  showPrecomputed(store, () => isLive);
}
