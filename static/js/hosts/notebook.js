/** Synchronizes the scene with the widget in Python (app/svm_playground/python/widget.py). */

import { asFailure, Failure, post } from "../api/client.js";
import { Follower } from "../api/latest.js";
import { showsAll } from "../scene/auto-fit.js";
import { setupFromDocument, toDocument } from "../scene/document.js";
import { isSameKind } from "../scene/tasks.js";
import { span, visibleWindow } from "../scene/view.js";
import { TASK_WORDS } from "../text/words.js";
import { onKernelMessage, postToKernel } from "./notebook-transport.js";

/** Sliders and the spray tool change the scene many times a second, and each report may run a user's observer. */
const DEBOUNCE_MS = 80;

/** @type {(store: Store, restartFrom: (setup: Setup) => void, start: {revision: number, hasOwn: boolean}) => void} */
export function mountNotebook(store, restartFrom, start) {
  let [revision, shared, timer] = [start.revision, store.state.scene, 0];
  const showOwn = mountUserBoundary(store);
  showOwn(start.hasOwn);

  onKernelMessage((message) => {
    if (message.kind === "notice") store.notify(message.text);
    if (message.kind === "own") showOwn(message.hasOwn);
    if (message.kind !== "scene") return;
    const { scene } = setupFromDocument(message.scene);
    const { scene: old, panel, panelSettings } = store.state;
    // Keep the view, as long as the new points lie in it and are not tiny in it.
    const { projection, pinned } = old;
    const kept = isSameKind(scene, old) && { projection, pinned };
    const fits =
      kept &&
      showsAll({ ...scene, ...kept, view: old.view }) &&
      (projection?.features || !isMuchSmaller(scene.view, old.view));
    const next = { ...scene, ...kept, view: fits ? old.view : scene.view };
    // The same revision means an edit from another view of the widget, which must not change what Reset restores.
    if (message.revision === revision) store.edit(next);
    else restartFrom({ scene: next, panel, panelSettings });
    [revision, shared] = [message.revision, store.state.scene];
  });

  store.watch(
    ({ scene, isDragging }) => [scene.points, scene.model, scene.names, isDragging],
    () => {
      clearTimeout(timer);
      timer = setTimeout(() => {
        const { scene, isDragging } = store.state;
        const isSame =
          scene.points === shared.points && scene.model === shared.model && scene.names === shared.names;
        if (isDragging || isSame) return;
        shared = scene;
        postToKernel({ kind: "edit", scene: toDocument(scene), revision });
      }, DEBOUNCE_MS);
    },
  );
}

/** @type {(one: Rectangle, other: Rectangle) => boolean} */
const isMuchSmaller = (one, other) => 3 * span(one.x1) < span(other.x1) || 3 * span(one.x2) < span(other.x2);

/** @type {(store: Store) => (hasOwn: boolean) => void} requests the boundary again whenever the view changes */
function mountUserBoundary(store) {
  let [isShown, isNew] = [false, false];
  const follower = new Follower(async () => {
    const { scene, plotSize } = store.state;
    const { x1, x2 } = plotSize ? visibleWindow(scene.view, plotSize) : scene.view;
    const lines = /** @type {Pair[][] | Failure | null} */ (
      isShown ? await post("own-boundary", { x1, x2 }).catch(asFailure) : null
    );
    if (lines instanceof Failure) store.notify(`Your model was not drawn. ${lines.message}`);
    else if (isNew && lines?.length === 0)
      store.notify(`Your model’s ${TASK_WORDS[scene.task].line} does not cross this view.`);
    isNew = false;
    store.set({ userBoundary: lines instanceof Failure ? null : lines });
  });
  store.watch(
    (state) => [state.scene.view, state.plotSize],
    () => isShown && follower.refresh(),
  );
  return (hasOwn) => {
    [isShown, isNew] = [hasOwn, true];
    follower.refresh();
  };
}
