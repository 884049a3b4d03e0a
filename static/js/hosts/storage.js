/** Keeping the scene and the preferences across a reload. The page works the same without storage. */

import { config } from "../config.js";
import { openingSetup, setupFromDocument, setupToDocument, toDocument } from "../scene/document.js";
import { isSameProblem } from "../scene/scene.js";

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
  const stored = parsed(text);
  const fault = faultOf(stored);
  if (!fault) return setupFromDocument(stored);
  write("localStorage", UNREADABLE_KEY, text);
  return { ...openingSetup(), problem: `Your saved scene could not be opened: ${fault}.` };
}

/** @param {Setup} saved */
export const loadOwnScene = ({ scene }) => (scene.lesson ? loadSetup(BEFORE_LESSONS_KEY).scene : scene);

/**
 * The page wrote it, but perhaps in a later release, or on a server with other kernels.
 * @param {any} stored
 */
function faultOf(stored) {
  if (stored?.format !== config.scene.format) return "it is damaged";
  if (stored.version !== config.scene.version) return "it comes from a newer version of the playground";
  const { points, labels, view = config.scene.view, model } = stored;
  const isPair = (/** @type {unknown} */ at) =>
    Array.isArray(at) && at.length === 2 && at.every(Number.isFinite);
  const isPoint = (/** @type {unknown} */ at, /** @type {number} */ index) =>
    isPair(at) && [1, -1].includes(labels?.[index]);
  if (!Array.isArray(points) || !points.every(isPoint) || points.length > config.maxPoints)
    return "its points are damaged";
  if (![view?.x1, view?.x2].every((ends) => isPair(ends) && ends[0] < ends[1])) return "its view is damaged";
  const named = [
    ["space", model?.space, { linear: 0, map: 0, kernel: 0 }],
    ["kernel", model?.kernel, config.kernels],
    ["feature_map", model?.feature_map, config.featureMaps],
    ["recipe", stored.recipe?.name, config.datasets],
    ["loss", stored.panel_settings?.loss, config.losses],
  ];
  const [unknown] = named.find(([, name, table]) => name !== undefined && !Object.hasOwn(table, name)) ?? [];
  return unknown && `its ${unknown} is not valid`;
}

/** @returns {Preferences} */
export function loadPreferences() {
  const stored = parsed(read("localStorage", PREFERENCES_KEY) ?? "null");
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
  /** Only the user's edits go to the storage that tabs share: not a link, a zoom or a return from a lesson. */
  let unedited = store.state.ownScene;
  let [saved, timer] = [store.state, 0];
  const save = () => {
    const { scene, ownScene: own, panel, panelSettings } = store.state;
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
    () => {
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
}

/** @param {string} text */
function parsed(text) {
  try {
    return JSON.parse(text);
  } catch {
    return null;
  }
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

/** @type {(area: "localStorage" | "sessionStorage", key: string, text: string) => void} */
function write(area, key, text) {
  try {
    window[area].setItem(key, text);
  } catch {
    // Storage is absent or full. The scene on the page is unaffected.
  }
}
