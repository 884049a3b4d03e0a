/** Keeping the scene and the preferences across a reload. The page works the same without storage. */

import { openingSetup, setupFromDocument, setupToDocument, toDocument } from "./document.js";

/**
 * @import {Store} from "../store.js"
 * @import {Setup} from "./document.js"
 * @typedef {object} Preferences
 * @property {"system" | "light" | "dark"} theme
 * @property {boolean} projector
 * @property {boolean} snap
 * @property {"C" | "lambda"} notation
 * @property {string[]} finished the lessons whose task has been done
 */

const SCENE_KEY = "svm-playground.scene";
const UNREADABLE_KEY = "svm-playground.unreadable-scene";
const PREFERENCES_KEY = "svm-playground.preferences";
const QUIET_MS = 300;

/**
 * A reload gets this tab's own scene. A new tab gets the one edited last, which is never a lesson's.
 * @param {("sessionStorage" | "localStorage")[]} [areas]
 * @returns {Setup & {problem?: string}}
 */
export function loadSetup(areas = ["sessionStorage", "localStorage"]) {
  const text = areas.map((area) => read(area, SCENE_KEY)).find((found) => found !== null);
  if (text === undefined) return openingSetup();
  try {
    return setupFromDocument(JSON.parse(text));
  } catch (error) {
    write("localStorage", UNREADABLE_KEY, text);
    const reason = error instanceof SyntaxError ? "it is damaged" : /** @type {Error} */ (error).message;
    return { ...openingSetup(), problem: `Your saved scene could not be opened: ${reason}.` };
  }
}

/** @returns {Preferences} */
export function loadPreferences() {
  let stored;
  try {
    stored = JSON.parse(read("localStorage", PREFERENCES_KEY) ?? "null");
  } catch {
    stored = null;
  }
  return {
    theme: stored?.theme === "light" || stored?.theme === "dark" ? stored.theme : "system",
    projector: stored?.projector === true,
    snap: stored?.snap === true,
    notation: stored?.notation === "lambda" ? "lambda" : "C",
    finished: Array.isArray(stored?.finished) ? stored.finished : [],
  };
}

/** @param {Store} store */
export function keepSaved(store) {
  let saved = store.state;
  let [own, kept] = [saved.scene, saved.scene];
  let timer = 0;
  const save = () => {
    const { scene, panel, panelSettings } = store.state;
    if (scene === saved.scene && panel === saved.panel && panelSettings === saved.panelSettings) return;
    write("sessionStorage", SCENE_KEY, JSON.stringify(setupToDocument(store.state)));
    if (own !== kept) write("localStorage", SCENE_KEY, JSON.stringify(toDocument(own)));
    [saved, kept] = [store.state, own];
  };
  store.watch(
    (state) => [state.scene, state.panel, state.panelSettings],
    ({ scene }) => {
      if (!scene.lesson) own = scene;
      clearTimeout(timer);
      timer = setTimeout(save, QUIET_MS);
    },
  );
  addEventListener("pagehide", save);
  document.addEventListener("visibilitychange", save);
  store.watch(
    (state) => [state.preferences],
    (state) => write("localStorage", PREFERENCES_KEY, JSON.stringify(state.preferences)),
  );
}

/**
 * @param {"localStorage" | "sessionStorage"} area
 * @param {string} key
 */
function read(area, key) {
  try {
    return window[area].getItem(key);
  } catch {
    return null; // Sandboxed frames and some private windows have no storage.
  }
}

/**
 * @param {"localStorage" | "sessionStorage"} area
 * @param {string} key
 * @param {string} text
 */
function write(area, key, text) {
  try {
    window[area].setItem(key, text);
  } catch {
    // Storage is absent or full. The scene on the page is unaffected.
  }
}
