/** Remembers the name of the file that points came from. It is kept apart from the scene, so no link gives it away. */

import { parseJson, read, remove, write } from "./web-storage.js";

const KEY = "svm-playground.file-titles";
/** Enough for "Earlier points" and the scenes of several tabs. */
const MAX_ENTRIES = 60;
const DEBOUNCE_MS = 300;

/** @type {(scene: Scene) => number} FNV-1a over the bits of the points */
function fingerprintOf({ points }) {
  const number = new Float64Array(1);
  const bytes = new Uint8Array(number.buffer);
  let hash = 0x811c9dc5;
  for (const { at } of points)
    for (const value of at) {
      // JSON has no −0.
      number[0] = value + 0;
      for (let index = 0; index < 8; index++) hash = Math.imul(hash ^ bytes[index], 0x01000193);
    }
  return hash;
}

/** @returns {[fingerprint: number, title: string][]} newest first */
function entries() {
  const stored = parseJson(read("localStorage", KEY) ?? "[]");
  return Array.isArray(stored) ? stored.filter((entry) => typeof entry?.[1] === "string") : [];
}

export const clearFileTitles = () => remove("localStorage", KEY);

/** @type {(scene: Scene) => string | undefined} */
export function storedFileTitle(scene) {
  const known = entries();
  return known.length && scene.points.length ? new Map(known).get(fingerprintOf(scene)) : undefined;
}

/**
 * @param {Store} store
 * @param {() => string | undefined} openedTitle of a file that is still at hand
 * @returns {() => string | undefined} the name of the scene's file
 */
export function trackFileTitles(store, openedTitle) {
  /** @type {WeakMap<Names, {title?: string, fingerprint?: number}>} edits keep a scene's `names` */
  const origins = new WeakMap();
  const origin = () => {
    const { scene } = store.state;
    const known = origins.get(scene.names) ?? { title: storedFileTitle(scene) };
    known.title = openedTitle() ?? known.title;
    origins.set(scene.names, known);
    return known;
  };
  let timer = 0;
  const save = () => {
    const [known, { scene }] = [origin(), store.state];
    if (!known.title || scene.real || !scene.points.length) return;
    const gone = [known.fingerprint, fingerprintOf(scene)];
    known.fingerprint = gone[1];
    const others = entries().filter(([fingerprint]) => !gone.includes(fingerprint));
    write("localStorage", KEY, JSON.stringify([[gone[1], known.title], ...others].slice(0, MAX_ENTRIES)));
  };
  store.watch(
    ({ scene }) => [scene.points, origin().title],
    () => {
      clearTimeout(timer);
      timer = setTimeout(save, DEBOUNCE_MS);
    },
  );
  addEventListener("pagehide", save);
  return () => origin().title;
}
