/** Opens scenes from the page's URL. */

import { asFailure, Failure } from "../api/client.js";
import { Latest } from "../api/latest.js";
import { makeLink, openScene } from "../api/links.js";
import { config } from "../config.js";
import { isSameWork } from "../scene/scene.js";

/** The URL's query and fragment, if they describe a scene. */
export function linkInUrl() {
  const query = `${location.search.slice(1)}&${location.hash.slice(1)}`;
  const words = new URLSearchParams(query);
  return config.linkWords.some((word) => words.has(word)) ? query : null;
}

/** @returns {Promise<{setup?: Setup, problem?: string}>} */
export async function linkedSetup() {
  const query = linkInUrl();
  const found = query ? await openScene(query).catch(asFailure) : undefined;
  return found instanceof Failure ? { problem: found.message } : { setup: found };
}

const latestLink = new Latest();

/**
 * Stores the scene in the URL, for a tab with no storage, such as one opened from a sandboxed iframe.
 * @param {State} state
 */
export async function saveInUrl(state) {
  const reply = await latestLink.only(makeLink(state));
  if (reply instanceof Failure) return;
  history.replaceState(history.state, "", `${location.pathname}#${reply.link.split(/[?#]/)[1]}`);
}

/**
 * On the full page: opens a new fragment, and removes the link from the URL once the scene is edited,
 * so that a reload keeps the edits.
 * @param {Store} store
 */
export function watchUrl(store) {
  // By now the store holds the link's scene, if there is one.
  const snapshot = ({ scene, panel, panelSettings } = store.state) => ({ scene, panel, panelSettings });
  const [linked, latest] = [store.slice("address", snapshot()), new Latest()];
  let isOpening = false;
  addEventListener("hashchange", async () => {
    const query = linkInUrl();
    if (!query) return;
    const setup = await latest.only(openScene(query));
    if (setup instanceof Failure) return store.notify(setup.message);
    isOpening = true;
    store.open(setup);
    linked.set(snapshot());
    isOpening = false;
  });
  store.watch(
    (state) => [state.scene, state.panel, state.panelSettings],
    ({ scene, panel, panelSettings }) => {
      if (isOpening) return;
      const given = linked.value.scene;
      const isAsLinked =
        isSameWork(scene, given) &&
        scene.view === given.view &&
        scene.lesson === given.lesson &&
        scene.lesson_step === given.lesson_step &&
        panel === linked.value.panel &&
        panelSettings === linked.value.panelSettings;
      if (!isAsLinked && linkInUrl()) history.replaceState(history.state, "", location.pathname);
    },
  );
}
