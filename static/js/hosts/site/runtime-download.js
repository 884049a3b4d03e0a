/** Downloads the parts of the Python runtime, once for all of the page's workers. */

import { download, notLoaded, site } from "./files.js";
import { showProgress } from "./progress.js";

/** @type {Map<string, Promise<ArrayBuffer>>} */
const asked = new Map();
/** @type {Record<string, number>} */
const received = {};
const core = Object.keys(site.parts).filter((name) => !site.parts[name].isRare);

/** @type {Promise<void>} resolves when the page scrolls into view, so that an offscreen iframe downloads nothing */
const isSeen = new Promise((resolve) => {
  if (parent === window) return resolve();
  new IntersectionObserver((entries) => {
    if (entries.some((entry) => entry.isIntersecting)) resolve();
  }).observe(document.body);
});

function reportBytes() {
  /** @param {(name: string) => number} bytesOf */
  const megabytes = (bytesOf) => core.reduce((sum, name) => sum + bytesOf(name), 0) / 1e6;
  const [done, all] = [megabytes((name) => received[name] ?? 0), megabytes((name) => site.parts[name].bytes)];
  showProgress(`Loading the solver: ${done.toFixed(1)} of ${all.toFixed(1)} MB`, done / all);
}

/** @type {(name: string) => Promise<Record<string, ArrayBuffer>>} */
export async function part(name) {
  const { path, bytes, isRare } = site.parts[name];
  /** @param {number} count */
  const onBytes = (count) => {
    received[name] = Math.min(count, bytes);
    if (!isRare) reportBytes();
  };
  const content =
    asked.get(name) ??
    download(path, onBytes).then((file) =>
      file.byteLength < bytes ? Promise.reject(notLoaded(false)) : file,
    );
  asked.set(name, content);
  content.catch(() => asked.delete(name));
  return { [name]: await content };
}

/** @returns {Promise<Record<string, ArrayBuffer>>} what every worker starts with */
export async function coreParts() {
  await isSeen;
  // Wait for all, so that no download reports progress after another has failed.
  const downloads = core.map(part);
  await Promise.allSettled(downloads);
  return Object.assign({}, ...(await Promise.all(downloads)));
}
