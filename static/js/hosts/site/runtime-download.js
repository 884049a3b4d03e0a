/** Downloads the parts of the Python runtime, once for all of the page's workers. */

import { download, notLoaded, site } from "./files.js";
import { showProgress } from "./progress.js";

/** @type {Map<string, Promise<ArrayBuffer>>} */
const asked = new Map();
/** @type {Record<string, number>} */
const received = {};
/** @param {import("../../config.js").Stage} stage */
const namesIn = (stage) => Object.keys(site.parts).filter((name) => site.parts[name].stage === stage);
const core = [...namesIn("boot"), ...namesIn("solve")];

/** @type {Promise<void>} resolves when the page scrolls into view, so that an offscreen iframe downloads nothing */
export const isSeen = new Promise((resolve) => {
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
async function part(name) {
  const { path, bytes } = site.parts[name];
  /** @param {number} count */
  const onBytes = (count) => {
    received[name] = Math.min(count, bytes);
    if (core.includes(name)) reportBytes();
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

/** @type {(names: string[]) => Promise<Record<string, ArrayBuffer>>} */
export async function parts(names) {
  // Wait for all, so that no download reports progress after another has failed.
  const downloads = names.map(part);
  await Promise.allSettled(downloads);
  return Object.assign({}, ...(await Promise.all(downloads)));
}

/** What every worker starts with. The interpreter comes first, so that it boots while the packages arrive. */
export function startingParts() {
  const boot = parts(namesIn("boot"));
  const solve = boot.then(() => parts(namesIn("solve")));
  return { boot, solve };
}
