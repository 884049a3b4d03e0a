/** Keeping the scene and the preferences across a reload. The page works the same without storage. */

import { openingSetup, setupFromDocument, setupToDocument, toDocument } from "./document.js";
import { isSameProblem } from "./scene.js";

/**
 * @import {Store} from "../store.js"
 * @import {Scene} from "./scene.js"
 * @import {Setup} from "./document.js"
 * @typedef {object} Preferences
 * @property {"system" | "light" | "dark"} theme
 * @property {boolean} projector
 * @property {boolean} snap
 * @property {"C" | "lambda"} notation
 * @property {string[]} finished the lessons whose task has been done
 */

const SCENE_KEY = "svm-playground.scene";
const BEFORE_LESSONS_KEY = "svm-playground.scene-before-lessons";
const UNREADABLE_KEY = "svm-playground.unreadable-scene";
const PREFERENCES_KEY = "svm-playground.preferences";
const QUIET_MS = 300;

/**
 * A reload gets this tab's own scene. A new tab gets the one edited last, which is never a lesson's.
 * @param {string} [ownKey] where this tab keeps it
 * @returns {Setup & {problem?: string}}
 */
export function loadSetup(ownKey = SCENE_KEY) {
  const text = read("sessionStorage", ownKey) ?? read("localStorage", SCENE_KEY);
  if (text === null) return openingSetup();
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

/**
 * @param {Store} store
 * @param {Scene} loaded the scene from storage, which a link may have replaced since
 * @returns {() => Scene} the latest scene that is no lesson's
 */
export function keepSaved(store, loaded) {
  let own = loaded.lesson ? loadSetup(BEFORE_LESSONS_KEY).scene : loaded;
  /** Only the user's edits go to the storage that tabs share: not a link, a zoom or a return from a lesson. */
  let unedited = own;
  let [saved, timer] = [store.state, 0];
  const save = () => {
    const { scene, panel, panelSettings } = store.state;
    if (scene === saved.scene && panel === saved.panel && panelSettings === saved.panelSettings) return;
    saved = store.state;
    write("sessionStorage", SCENE_KEY, JSON.stringify(setupToDocument(saved)));
    if (scene.lesson) write("sessionStorage", BEFORE_LESSONS_KEY, JSON.stringify(toDocument(own)));
    if (isSameProblem(own, unedited)) return;
    write("localStorage", SCENE_KEY, JSON.stringify(toDocument(own)));
    unedited = own;
  };
  store.watch(
    (state) => [state.scene, state.panel, state.panelSettings],
    ({ scene }) => {
      if (!scene.lesson) own = scene;
      clearTimeout(timer);
      timer = setTimeout(save, QUIET_MS);
    },
  );
  store.watch(
    (state) => [state.openings],
    ({ scene }) => {
      if (!scene.lesson) unedited = scene;
    },
  );
  addEventListener("pagehide", save);
  document.addEventListener("visibilitychange", save);
  store.watch(
    (state) => [state.preferences],
    (state) => write("localStorage", PREFERENCES_KEY, JSON.stringify(state.preferences)),
  );
  return () => own;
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
