/** Downloads a static site's files. */

import { asFailure, Failure } from "../../api/client.js";
import { config } from "../../config.js";
import { unpacked } from "./gzip.js";

export const RETRY_MS = 1500;
const STALLED_MS = 20_000;

export const site = /** @type {import("../../config.js").Site} */ (config.site);
/** @param {string} path */
export const urlOf = (path) => new URL(path, location.href).href;

/** @param {boolean} isGone */
export const notLoaded = (isGone) =>
  new Failure(
    "unreachable",
    isGone ? "This site has been updated, so reload the page." : "The solver could not be downloaded.",
    {},
    RETRY_MS,
  );

/** @type {(path: string, onBytes?: (count: number) => void) => Promise<ArrayBuffer>} rejects with a `Failure` */
export async function download(path, onBytes) {
  const call = new XMLHttpRequest();
  call.open("GET", path);
  call.responseType = "arraybuffer";
  let watchdog = setTimeout(() => call.abort(), STALLED_MS);
  call.addEventListener("progress", ({ loaded }) => {
    clearTimeout(watchdog);
    watchdog = setTimeout(() => call.abort(), STALLED_MS);
    onBytes?.(loaded);
  });
  call.send();
  await new Promise((resolve) => call.addEventListener("loadend", resolve));
  clearTimeout(watchdog);
  // A captive portal may answer with its login page.
  if (call.status === 200 && !call.getResponseHeader("Content-Type")?.startsWith("text/html"))
    return call.response;
  throw notLoaded(call.status === 404);
}

/** @type {(scripts: string[]) => Promise<Failure>} a script that fails to load gives no status, so this asks for it again */
export const whyNotLoaded = (scripts) =>
  Promise.all(scripts.map((script) => download(script))).then(() => notLoaded(false), asFailure);

/** @type {(name: string) => Promise<string | null>} null if the build has no such file */
export async function precomputedFile(name) {
  if (!site.prepared.includes(`${name}.bin`)) return null;
  const packed = await download(`${site.assets}/${name}.bin`);
  return unpacked(packed)
    .text()
    .catch(() => {
      throw notLoaded(false);
    });
}
