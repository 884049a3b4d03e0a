/** Stores recent scenes apart from the current one, so that loading other data never loses the user's work. */

import { config } from "../config.js";
import { documentFor, toDocument } from "../scene/document.js";
import { isSameWork } from "../scene/scene.js";
import { SCENE_KEY, validationError } from "./scene-storage.js";
import { isTooLargeToStore } from "./storage-limit.js";
import { parseJson, read, remove, write } from "./web-storage.js";

/** @typedef {{time: number, scene: any, isDrawn: boolean}} Entry `isDrawn` if it was edited outside a lesson */

const KEY = "svm-playground.earlier-scenes";
const MAX_ENTRIES = 24;
/** About half of the localStorage quota, which leaves room for the current scene. */
const MAX_CHARACTERS = 2_000_000;
/** Evicting a smaller entry makes no room to speak of. */
const SMALL_CHARACTERS = MAX_CHARACTERS / 100;
const DEBOUNCE_MS = 300;

/** @param {import("../scene/tasks.js").Columns} document */
const pointsOf = ({ points, labels, targets }) => JSON.stringify([points, labels, targets]);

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
 * @returns {{isSaved: boolean, crowdsOut?: boolean}} `crowdsOut` if a large scene that the user changed had to go
 */
function addRecentScene(work, outdated, isDrawn) {
  const document = documentFor("browser", work);
  const gone = [document, ...(outdated ? [toDocument(outdated)] : [])].map(pointsOf);
  const before = recentScenes();
  const others = before.filter((entry) => !gone.includes(pointsOf(entry.scene)));
  const wasDrawn = before.some((entry) => entry.isDrawn && !others.includes(entry));
  const entries = [{ time: Date.now(), scene: document, isDrawn: isDrawn || wasDrawn }, ...others];
  const sizes = new Map(entries.map((entry) => [entry, JSON.stringify(entry).length]));
  const sizeOf = (/** @type {Entry} */ entry) => sizes.get(entry) ?? 0;
  let crowdsOut = false;
  while (entries.length) {
    const isTooMany = entries.length > MAX_ENTRIES;
    const fits = !isTooMany && entries.reduce((sum, entry) => sum + sizeOf(entry), 0) <= MAX_CHARACTERS;
    if (fits && write("localStorage", KEY, JSON.stringify(entries))) return { isSaved: true, crowdsOut };
    // Evict links, files and lesson attempts before anything that the user drew. For room, evict the largest.
    const older = entries.slice(1).reverse();
    if (!isTooMany) older.sort((one, other) => sizeOf(other) - sizeOf(one));
    const spare = older.find((entry) => !entry.isDrawn && (isTooMany || sizeOf(entry) > SMALL_CHARACTERS));
    const evicted = spare ?? older[0] ?? entries[0];
    crowdsOut ||= !isTooMany && evicted.isDrawn;
    entries.splice(entries.indexOf(evicted), 1);
  }
  return { isSaved: false };
}

/** @type {(before: Point[], after: Point[]) => boolean} whether none of the points is left */
function isReplaced(before, after) {
  if (before[0]?.id === after[0]?.id) return false;
  const ids = new Set(before.map(({ id }) => id));
  return !after.some(({ id }) => ids.has(id));
}

/** @param {Scene} scene */
function couldBeWork(scene) {
  if (scene.test) return true;
  if (scene.recipe || scene.lesson || scene.real) return false;
  return isTooLargeToStore(scene) || pointsOf(toDocument(scene)) !== pointsOf(config.scene);
}

/** @type {(store: Store, onChange: () => void) => void} */
export function trackRecentScenes(store, onChange) {
  let [last, lastSettings, timer] = [store.state.scene, store.state.panelSettings, 0];
  /** @type {Scene | null} the version of this scene that this tab last stored */
  let outdated = null;
  // With no list of recent scenes yet, assume that a stored scene was edited.
  let isEdited = read("localStorage", KEY) === null && read("localStorage", SCENE_KEY) !== null;
  let isWork = couldBeWork(isEdited ? { ...last, recipe: null, real: null } : last);
  let isSaved = false;
  const save = () => {
    clearTimeout(timer);
    if (isSaved || !isWork || !last.points.length || isTooLargeToStore(last)) return;
    // Erasing many points may be a mistake, so keep the larger version too.
    const isMuchSmaller = outdated && last.points.length < 0.5 * outdated.points.length;
    const added = addRecentScene(
      { scene: last, panelSettings: lastSettings },
      isMuchSmaller ? null : outdated,
      isEdited && !last.lesson,
    );
    isSaved = added.isSaved;
    if (added.crowdsOut)
      store.notify("To keep these points, “Earlier points” had to drop another large scene.");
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
          (isTooLargeToStore(scene) || pointsOf(toDocument(last)) !== pointsOf(toDocument(scene)));
        // Each task keeps its own points, so they are not gone.
        const isGone = last.task === scene.task;
        if (isGone && isWork && isTooLargeToStore(last))
          store.notify("Your points were too many to keep. Undo brings them back.");
        else if (isGone && shouldNotify) store.notify("Your points are kept under “Earlier points”.");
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
