/** Stores the preferences, and shares them among tabs. */

import { parseJson, read, write } from "./web-storage.js";

const PREFERENCES_KEY = "svm-playground.preferences";
const PRESENTING_KEY = "svm-playground.presenting";

/** @returns {Preferences} */
export function loadPreferences() {
  const stored = parseJson(read("localStorage", PREFERENCES_KEY) ?? "null");
  return {
    theme: stored?.theme === "light" || stored?.theme === "dark" ? stored.theme : "system",
    // Presenting is stored per tab. Earlier releases stored it in localStorage.
    projector: parseJson(read("sessionStorage", PRESENTING_KEY) ?? "null") ?? stored?.projector === true,
    snap: stored?.snap === true,
    notation: stored?.notation === "lambda" ? "lambda" : "C",
    finished: Array.isArray(stored?.finished) ? stored.finished : [],
  };
}

/**
 * Writes only what this tab changes, so as not to overwrite another tab's choices or store a link's notation.
 * @param {Store} store
 */
export function autosavePreferences(store) {
  let before = store.state.preferences;
  store.watch(
    (state) => [state.preferences],
    ({ preferences }) => {
      const changes = Object.entries(preferences).filter(
        ([name, value]) => value !== Reflect.get(before, name),
      );
      before = preferences;
      if (!changes.length) return;
      const stored = loadPreferences();
      const finished = [...new Set([...stored.finished, ...preferences.finished])];
      const shared = { ...stored, ...Object.fromEntries(changes), finished, projector: false };
      write("localStorage", PREFERENCES_KEY, JSON.stringify(shared));
      write("sessionStorage", PRESENTING_KEY, String(preferences.projector));
    },
  );
}
