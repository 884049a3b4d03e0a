/** Scenes that arrive in the address. */

import { asFailure, Failure } from "../api/client.js";
import { Latest } from "../api/latest.js";
import { openScene } from "../api/links.js";
import { config } from "../config.js";
import { isSameProblem } from "../scene/scene.js";

/** The address's query and fragment, if they say anything about a scene. */
export function linkInAddress() {
  const query = `${location.search.slice(1)}&${location.hash.slice(1)}`;
  const words = new URLSearchParams(query);
  return config.linkWords.some((word) => words.has(word)) ? query : null;
}

/** @returns {Promise<{setup?: Setup, problem?: string}>} */
export async function linkedSetup() {
  const query = linkInAddress();
  const found = query ? await openScene(query).catch(asFailure) : undefined;
  return found instanceof Failure ? { problem: found.message } : { setup: found };
}

/**
 * On the full page: follows a new fragment, and takes the link out of the address once it is out of date,
 * so that a reload keeps the edits.
 * @param {Store} store
 */
export function followAddress(store) {
  // The store has by now been given the link's scene, if there is one.
  const [linked, latest] = [store.part("address", { scene: store.state.scene }), new Latest()];
  addEventListener("hashchange", async () => {
    const query = linkInAddress();
    if (!query) return;
    const setup = await latest.only(openScene(query));
    if (setup instanceof Failure) return store.notify(setup.message);
    linked.set({ scene: setup.scene });
    store.open(setup);
  });
  store.watch(
    (state) => [state.scene],
    ({ scene }) => {
      const given = linked.value.scene;
      const isAsLinked =
        isSameProblem(scene, given) && scene.view === given.view && scene.lesson === given.lesson;
      if (!isAsLinked && linkInAddress()) history.replaceState(null, "", location.pathname);
    },
  );
}
