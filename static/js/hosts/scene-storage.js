/** Stores the scene across reloads. The page also works without storage. */

import { config } from "../config.js";
import { CLASS_INDICES } from "../scene/classes.js";
import { documentFor, openingSetup, setupFromDocument, VERSIONS } from "../scene/document.js";
import { isSameWork } from "../scene/scene.js";
import { hasClasses, hasTarget, TASKS, taskOf } from "../scene/tasks.js";
import { isTooLargeToStore, warnOfLargeScenes } from "./storage-limit.js";
import { linkInUrl, saveInUrl } from "./url.js";
import { parseJson, read, remove, write } from "./web-storage.js";

export const SCENE_KEY = "svm-playground.scene";
const BEFORE_LESSONS_KEY = "svm-playground.scene-before-lessons";
const LAST_ENTRY_KEY = "svm-playground.last-entry";
const UNREADABLE_KEY = "svm-playground.unreadable-scene";
/** Stands in for a scene that is too large, so that an older one does not come back unexplained. */
const TOO_LARGE = "too large";
const DEBOUNCE_MS = 300;
/** How many of a tab's history entries keep their scene. */
const KEPT_ENTRIES = 8;

/** @param {number} entry */
const keyOfEntry = (entry) => `${SCENE_KEY}-of-entry-${entry}`;

/** @type {(task: string) => string} for a task other than the current one */
const keyOfTask = (task) => `${SCENE_KEY}-of-task-${task}`;

/** @type {(destination: "tab" | "browser", work: Parameters<typeof documentFor>[1]) => string} */
const textFor = (destination, work) =>
  isTooLargeToStore(work.scene) ? TOO_LARGE : JSON.stringify(documentFor(destination, work));

/**
 * If the tab's storage is full, the scenes of its other history entries give way, oldest first.
 * @type {(key: string, text: string, entry: number) => boolean}
 */
function writeInTab(key, text, entry) {
  const last = Number(read("sessionStorage", LAST_ENTRY_KEY));
  for (let old = last - KEPT_ENTRIES + 1; !write("sessionStorage", key, text); old += 1) {
    if (old > last) return false;
    if (old !== entry && read("sessionStorage", keyOfEntry(old)))
      write("sessionStorage", keyOfEntry(old), TOO_LARGE);
  }
  return true;
}

/** The number of the tab's current history entry. A new entry is given the next number. */
function currentEntry() {
  if (history.state?.entry) return history.state.entry;
  const entry = Number(read("sessionStorage", LAST_ENTRY_KEY)) + 1;
  write("sessionStorage", LAST_ENTRY_KEY, String(entry));
  remove("sessionStorage", keyOfEntry(entry - KEPT_ENTRIES));
  history.replaceState({ entry }, "");
  return entry;
}

/**
 * Back and reload restore that history entry's scene. A new tab gets the last edited scene outside a lesson.
 * @param {string} [ownKey] the sessionStorage key to try first
 * @returns {Setup & {problem?: string}}
 */
export function loadSetup(ownKey = keyOfEntry(currentEntry())) {
  const latestKey = ownKey === BEFORE_LESSONS_KEY ? ownKey : SCENE_KEY;
  const inTab = read("sessionStorage", ownKey) ?? read("sessionStorage", latestKey);
  return setupFromText(inTab ?? read("localStorage", SCENE_KEY));
}

/** @type {(task: Task) => Setup & {problem?: string}} the scene that this tab left in a task, or else that any tab edited last */
export function loadTask(task) {
  const latest = read("localStorage", SCENE_KEY);
  const shared = latest && taskOfText(latest) === task ? latest : read("localStorage", keyOfTask(task));
  return setupFromText(read("sessionStorage", keyOfTask(task)) ?? shared, task);
}

/** @type {(text: string) => string} a document names its task before its points, so a long one need not be parsed */
const taskOfText = (text) => /^[^[]*"task":"(\w+)"/.exec(text)?.[1] ?? "classify";

/** @type {(text: string) => void} for new tabs. The last scene of another task moves aside. */
function writeLatest(text) {
  const [before, task] = [read("localStorage", SCENE_KEY), taskOfText(text)];
  remove("localStorage", keyOfTask(task));
  const isWritten = write("localStorage", SCENE_KEY, text);
  if (isWritten && before && taskOfText(before) !== task)
    write("localStorage", keyOfTask(taskOfText(before)), before);
}

/** @type {(text: string | null, task?: Task) => Setup & {problem?: string}} failing that, the task's opening scene */
function setupFromText(text, task) {
  if (text === null) return openingSetup(task);
  if (text === TOO_LARGE)
    return {
      ...openingSetup(task),
      problem: "Your last points were too many for the browser to keep. Open their file again.",
    };
  const stored = parseJson(text);
  const fault = validationError(stored);
  if (!fault) return setupFromDocument(stored);
  write("localStorage", UNREADABLE_KEY, text);
  return { ...openingSetup(task), problem: `Your saved scene could not be opened: ${fault}.` };
}

/** @param {Setup} saved */
export function loadUserWork(saved) {
  const { scene, panel, panelSettings } = saved.scene.lesson ? loadSetup(BEFORE_LESSONS_KEY) : saved;
  return { userScene: scene, userPanel: panel, userPanelSettings: panelSettings };
}

/**
 * Why a stored scene cannot be opened, if so. It may come from a later release, or a server with other kernels.
 * @param {any} stored
 */
export function validationError(stored) {
  if (stored?.format !== config.scene.format) return "it is damaged";
  if (!VERSIONS.includes(stored.version)) return "it comes from a newer version of the playground";
  if (!Object.hasOwn(TASKS, taskOf(stored))) return "its task is not valid";
  const { points, weights, test, view = config.scene.view, model } = stored;
  const width = points?.[0]?.length ?? test?.points?.[0]?.length ?? stored.names?.features?.length ?? 2;
  /** @type {(row: unknown, length?: number) => boolean} */
  const isRow = (row, length = width) =>
    Array.isArray(row) && length > 0 && row.length === length && row.every(Number.isFinite);
  /** @type {(part: any, index: number) => boolean} */
  const hasY = ({ labels, targets }, index) =>
    hasTarget(stored)
      ? Number.isFinite(targets?.[index])
      : !hasClasses(stored) || CLASS_INDICES.includes(labels?.[index]);
  /** @param {{points?: unknown}} part */
  const isLabelled = (part) =>
    Array.isArray(part.points) && part.points.every((at, index) => isRow(at) && hasY(part, index));
  if (!isLabelled(stored) || points.length > config.maxPoints || (test && !isLabelled(test)))
    return "its points are damaged";
  if (
    weights &&
    !(Array.isArray(weights) && weights.every((weight) => Number.isFinite(weight) && weight >= 0))
  )
    return "its weights are damaged";
  if (![view?.x1, view?.x2].every((ends) => isRow(ends, 2) && ends[0] < ends[1]))
    return "its view is damaged";
  const { feature = 0, features: pair = [feature, 1], through } = stored.projection ?? {};
  const hasPair = isRow(pair, 2) && Math.min(...pair) >= 0 && Math.max(...pair) < Math.max(width, 2);
  if (!hasPair || (through && !isRow(through))) return "its projection is damaged";
  const formulas = [model, stored.pinned].flatMap((each) => [
    each?.features ?? [],
    [each?.kernel_formula ?? ""],
  ]);
  if (!formulas.every((texts) => Array.isArray(texts) && texts.every((text) => typeof text === "string")))
    return "its formulas are damaged";
  const named = [
    ["pinned kernel", stored.pinned?.kernel, config.kernels],
    ["pinned feature_map", stored.pinned?.feature_map, config.featureMaps],
    ["space", model?.space, { linear: 0, map: 0, kernel: 0 }],
    ["kernel", model?.kernel, config.kernels],
    ["feature_map", model?.feature_map, config.featureMaps],
    ["recipe", stored.recipe?.name, config.datasets],
    ["real set", stored.real, config.datasets],
    ["projection", stored.projection?.method, { margin: 0, slice: 0, pca: 0, predicted: 0 }],
    ["loss", stored.panel_settings?.loss, config.losses],
  ];
  const [unknown] = named.find(([, name, table]) => name !== undefined && !Object.hasOwn(table, name)) ?? [];
  return unknown && `its ${unknown} is not valid`;
}

/** @type {() => (state: State, entry: number) => void} keeps the scenes of the other tasks for a reload */
function leftTaskSaver() {
  const saved = new WeakSet();
  return ({ leftTasks, userScene }, entry) => {
    remove("sessionStorage", keyOfTask(userScene.task));
    for (const [task, setup] of Object.entries(leftTasks)) {
      if (task === userScene.task || saved.has(setup)) continue;
      saved.add(setup);
      if (!writeInTab(keyOfTask(task), textFor("tab", setup), entry))
        write("sessionStorage", keyOfTask(task), TOO_LARGE);
    }
  };
}

/** @param {Store} store */
export function autosaveScene(store) {
  /** Only edits are written to localStorage, which tabs share. Opening a link, zooming or leaving a lesson is not. */
  let [unedited, hasEdited] = [store.state.userScene, false];
  let [saved, timer, entry] = [store.state, 0, currentEntry()];
  const saveLeftTasks = leftTaskSaver();
  const left = read("sessionStorage", keyOfEntry(entry));
  if (left) write("sessionStorage", SCENE_KEY, left);
  /** @param {Event} [event] */
  const save = (event) => {
    const text = textFor("tab", store.state);
    const isStored = writeInTab(keyOfEntry(entry), text, entry);
    saveLeftTasks(store.state, entry);
    const { scene, userScene: own, userPanelSettings: ownSettings, panel, panelSettings } = store.state;
    if (scene === saved.scene && panel === saved.panel && panelSettings === saved.panelSettings) return;
    const hasNewSettings = hasEdited && ownSettings !== saved.userPanelSettings;
    saved = store.state;
    if (!isStored && event?.type !== "popstate") saveInUrl(saved);
    writeInTab(SCENE_KEY, text, entry);
    const ownText = (/** @type {"tab" | "browser"} */ destination) =>
      textFor(destination, { scene: own, panel: saved.userPanel, panelSettings: ownSettings });
    if (scene.lesson) writeInTab(BEFORE_LESSONS_KEY, ownText("tab"), entry);
    if (isSameWork(own, unedited) && !hasNewSettings) return;
    // A new tab keeps the last scene that could be stored.
    if (!isTooLargeToStore(own)) writeLatest(ownText("browser"));
    [unedited, hasEdited] = [own, true];
  };
  store.watch(
    (state) => [state.scene, state.panel, state.panelSettings],
    () => {
      clearTimeout(timer);
      timer = setTimeout(save, DEBOUNCE_MS);
    },
  );
  store.watch(
    (state) => [state.openCount],
    ({ scene }) => {
      if (!scene.lesson) [unedited, hasEdited] = [scene, false];
    },
  );
  // Back and Forward within one page, such as over a link's fragment.
  addEventListener("popstate", (event) => {
    save(event);
    entry = currentEntry();
    if (linkInUrl() || !read("sessionStorage", keyOfEntry(entry))) return;
    const setup = loadSetup();
    if (setup.problem) store.notify(setup.problem);
    else store.open(setup);
  });
  warnOfLargeScenes(store);
  addEventListener("pagehide", save);
  document.addEventListener("visibilitychange", save);
}
