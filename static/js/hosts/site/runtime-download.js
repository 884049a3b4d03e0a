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

/** @type {Set<string[]>} the later parts that each waiting request needs */
const awaited = new Set();

/** @param {string[]} names */
function reportBytes(names) {
  /** @param {(name: string) => number} bytesOf */
  const megabytes = (bytesOf) => names.reduce((sum, name) => sum + bytesOf(name), 0) / 1e6;
  const [done, all] = [megabytes((name) => received[name] ?? 0), megabytes((name) => site.parts[name].bytes)];
  if (names === core)
    showProgress(`Loading the solver: ${done.toFixed(1)} of ${all.toFixed(1)} MB`, done / all);
  else showProgress("Loading what this needs…", done / all, names);
}

/** @type {(name: string) => Promise<Record<string, ArrayBuffer>>} */
async function part(name) {
  const { path, bytes } = site.parts[name];
  /** @param {number} count */
  const onBytes = (count) => {
    received[name] = Math.min(count, bytes);
    for (const names of [core, ...awaited]) if (names.includes(name)) reportBytes(names);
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

/** @type {typeof parts} shows the bar meanwhile, since someone is waiting */
export async function partsInSight(names) {
  if (!names.length) return {};
  awaited.add(names);
  reportBytes(names);
  return parts(names).finally(() => {
    awaited.delete(names);
    showProgress("", undefined, names);
  });
}

/** What every worker starts with. The interpreter comes first, so that it boots while the packages arrive. */
export function startingParts() {
  const boot = parts(namesIn("boot"));
  const solve = boot.then(() => parts(namesIn("solve")));
  return { boot, solve };
}
