/** Keeping the scene and the preferences across a reload. The page works the same without storage. */

import { fromDocument, toDocument } from "./document.js";
import { openingScene } from "./scene.js";

/**
 * @import {Store} from "../store.js"
 * @import {Scene} from "./scene.js"
 * @typedef {object} Preferences
 * @property {"system" | "light" | "dark"} theme
 * @property {boolean} projector
 * @property {boolean} snap
 * @property {"C" | "lambda"} notation
 */

const SCENE_KEY = "svm-playground.scene";
const UNREADABLE_KEY = "svm-playground.unreadable-scene";
const PREFERENCES_KEY = "svm-playground.preferences";
const QUIET_MS = 300;

/** @returns {{scene: Scene, problem?: string}} */
export function loadScene() {
  // A reload gets this tab's own scene; a new tab gets the one edited last.
  const text = read("sessionStorage", SCENE_KEY) ?? read("localStorage", SCENE_KEY);
  if (text === null) return { scene: openingScene() };
  try {
    return { scene: fromDocument(JSON.parse(text)) };
  } catch (error) {
    write("localStorage", UNREADABLE_KEY, text);
    const reason = error instanceof SyntaxError ? "it is damaged" : /** @type {Error} */ (error).message;
    return { scene: openingScene(), problem: `Your saved scene could not be opened: ${reason}.` };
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
  };
}

/** @param {Store} store */
export function keepSaved(store) {
  let saved = store.state.scene;
  let timer = 0;
  const save = () => {
    if (store.state.scene === saved) return;
    saved = store.state.scene;
    const text = JSON.stringify(toDocument(saved));
    write("sessionStorage", SCENE_KEY, text);
    write("localStorage", SCENE_KEY, text);
  };
  store.watch(
    (state) => [state.scene],
    () => {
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
