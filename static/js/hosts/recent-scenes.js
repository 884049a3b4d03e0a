/** Stores recent scenes apart from the current one, so that loading other data never loses the user's work. */

import { config } from "../config.js";
import { documentFor, toDocument } from "../scene/document.js";
import { isSameWork, openingScene } from "../scene/scene.js";
import { SCENE_KEY, validationError } from "./scene-storage.js";
import { parseJson, read, remove, write } from "./web-storage.js";

/** @typedef {{time: number, scene: any, isDrawn: boolean}} Entry `isDrawn` if it was edited outside a lesson */

const KEY = "svm-playground.earlier-scenes";
const MAX_ENTRIES = 24;
/** About half of the localStorage quota, which leaves room for the current scene. */
const MAX_CHARACTERS = 2_000_000;
const DEBOUNCE_MS = 300;

/** @param {{points: unknown, labels: unknown}} document */
const pointsOf = ({ points, labels }) => JSON.stringify([points, labels]);

/** @returns {Entry[]} newest first */
export function recentScenes() {
  const entries = parseJson(read("localStorage", KEY) ?? "[]");
  return Array.isArray(entries) ? entries.filter((entry) => !validationError(entry?.scene)) : [];
}

export const clearRecentScenes = () => remove("localStorage", KEY);

/**
 * Entries are identified by their points, so two tabs that start from one scene each keep their own.
 * @param {Pick<State, "scene" | "panelSettings">} work
 * @param {Scene | null} outdated an earlier version of this scene, which it replaces
 * @param {boolean} isDrawn
 */
function addRecentScene(work, outdated, isDrawn) {
  const document = documentFor("browser", work);
  const gone = [document, ...(outdated ? [toDocument(outdated)] : [])].map(pointsOf);
  const before = recentScenes();
  const others = before.filter((entry) => !gone.includes(pointsOf(entry.scene)));
  const wasDrawn = before.some((entry) => entry.isDrawn && !others.includes(entry));
  const entries = [{ time: Date.now(), scene: document, isDrawn: isDrawn || wasDrawn }, ...others];
  while (entries.length) {
    const text = JSON.stringify(entries);
    if (entries.length <= MAX_ENTRIES && text.length <= MAX_CHARACTERS && write("localStorage", KEY, text))
      return true;
    // Evict links, files and lesson attempts before anything that the user drew.
    entries.splice(
      entries.findLastIndex((entry, index) => index > 0 && !entry.isDrawn),
      1,
    );
  }
  return false;
}

/** @type {(before: Point[], after: Point[]) => boolean} whether none of the points is left */
function isReplaced(before, after) {
  if (before[0]?.id === after[0]?.id) return false;
  const ids = new Set(before.map(({ id }) => id));
  return !after.some(({ id }) => ids.has(id));
}

/** @param {Scene} scene */
function couldBeWork(scene) {
  const { x1, x2, positive, negative, others } = scene.names;
  const isRealSet = Object.values(config.datasets).some(
    ({ choice }) =>
      choice &&
      choice.x1 === x1 &&
      choice.x2 === x2 &&
      (choice.classes ? others : choice.positive === positive && choice.negative === negative),
  );
  if (scene.test) return true;
  if (scene.recipe || scene.lesson || isRealSet) return false;
  return pointsOf(toDocument(scene)) !== pointsOf(toDocument(openingScene()));
}

/** @type {(store: Store, onChange: () => void) => void} */
export function trackRecentScenes(store, onChange) {
  let [last, lastSettings, timer] = [store.state.scene, store.state.panelSettings, 0];
  /** @type {Scene | null} the version of this scene that this tab last stored */
  let outdated = null;
  // With no list of recent scenes yet, assume that a stored scene was edited.
  let isEdited = read("localStorage", KEY) === null && read("localStorage", SCENE_KEY) !== null;
  let isWork = couldBeWork(isEdited ? { ...last, recipe: null, names: {} } : last);
  let isSaved = false;
  const save = () => {
    clearTimeout(timer);
    if (isSaved || !isWork || !last.points.length) return;
    // Erasing many points may be a mistake, so keep the larger version too.
    const isMuchSmaller = outdated && last.points.length < 0.5 * outdated.points.length;
    isSaved = addRecentScene(
      { scene: last, panelSettings: lastSettings },
      isMuchSmaller ? null : outdated,
      isEdited && !last.lesson,
    );
    outdated = last;
    onChange();
  };
  store.watch(
    (state) => [state.scene, state.panelSettings, state.isDragging],
    ({ scene, panelSettings, isDragging }) => {
      if (isReplaced(last.points, scene.points)) {
        // Save again, since another tab may have evicted the entry.
        isSaved = false;
        save();
        const shouldNotify =
          isSaved &&
          !last.lesson &&
          !scene.lesson &&
          pointsOf(toDocument(last)) !== pointsOf(toDocument(scene));
        if (shouldNotify) store.notify("Your points are kept under “Earlier points”.");
        // Data sets and lessons can be loaded again, so only other scenes need saving.
        [isWork, isEdited, outdated] = [couldBeWork(scene), false, null];
      } else if (scene.points !== last.points || scene.test !== last.test) [isWork, isEdited] = [true, true];
      if (!isSameWork(scene, last) || panelSettings !== lastSettings) isSaved = false;
      [last, lastSettings] = [scene, panelSettings];
      clearTimeout(timer);
      if (!isDragging) timer = setTimeout(save, DEBOUNCE_MS);
    },
  );
  addEventListener("pagehide", save);
  document.addEventListener("visibilitychange", save);
}
