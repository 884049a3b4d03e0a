/** Scenes that are too large for the browser's storage, and the warning that says so while they are open. */

import { buttonById, byId, saveFile, show } from "../dom.js";
import { documentFor } from "../scene/document.js";
import { widthOf } from "../scene/scene.js";

/** Of the points of one scene. A browser keeps about 5 million, which several scenes must share. */
const MAX_CHARACTERS = 1_200_000;
/** A number and its comma take no more as JSON. */
const LONGEST_NUMBER = 26;

/** @type {WeakMap<Row, number>} an edit keeps most rows, so each is measured once */
const lengths = new WeakMap();

/** @param {Scene} scene */
export function isTooLargeToStore(scene) {
  const { points, test } = scene;
  if ((points.length + (test?.points.length ?? 0)) * widthOf(scene) * LONGEST_NUMBER <= MAX_CHARACTERS)
    return false;
  let total = 0;
  return [...points.map(({ at }) => at), ...(test?.points ?? [])].some((row) => {
    const length = lengths.get(row) ?? JSON.stringify(row).length;
    lengths.set(row, length);
    total += length;
    return total > MAX_CHARACTERS;
  });
}

/** @param {Store} store */
export function warnOfLargeScenes(store) {
  /** @param {Event} event */
  const confirmLeaving = (event) => event.preventDefault();
  store.watch(
    ({ userScene, isDragging }) => [userScene.points, userScene.test, isDragging],
    ({ userScene, leftTasks, isDragging }) => {
      if (isDragging) return;
      const isTooLarge = isTooLargeToStore(userScene);
      show(byId("too-large"), isTooLarge);
      // Only while it is needed, since such a listener keeps a page out of the back-forward cache.
      const left = Object.values(leftTasks).filter(({ scene }) => scene.task !== userScene.task);
      if (isTooLarge || left.some(({ scene }) => isTooLargeToStore(scene)))
        addEventListener("beforeunload", confirmLeaving);
      else removeEventListener("beforeunload", confirmLeaving);
    },
  );
  buttonById("save-large").addEventListener("click", () => {
    const { scene, userScene, userPanel: panel, userPanelSettings: panelSettings } = store.state;
    const work = scene === userScene ? store.state : { scene: userScene, panel, panelSettings };
    saveFile(
      "svm-scene.json",
      new Blob([JSON.stringify(documentFor("file", work))], { type: "application/json" }),
    );
  });
}
