/** Scenes that arrive in the address. */

import { asFailure, Failure } from "../api/client.js";
import { Latest } from "../api/latest.js";
import { makeLink, openScene } from "../api/links.js";
import { config } from "../config.js";
import { isSameWork } from "../scene/scene.js";

/** The address's query and fragment, if they say anything about a scene. */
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
 * For a tab with no storage, such as one that a sandbox opened: its address holds the scene over a reload.
 * @param {State} state
 */
export async function saveInUrl(state) {
  const { link } = await latestLink.only(makeLink(state));
  if (link) history.replaceState(history.state, "", `${location.pathname}#${link.split(/[?#]/)[1]}`);
}

/**
 * On the full page: follows a new fragment, and takes the link out of the address once it is out of date,
 * so that a reload keeps the edits.
 * @param {Store} store
 */
export function watchUrl(store) {
  // The store has by now been given the link's scene, if there is one.
  const asItIs = ({ scene, panel, panelSettings } = store.state) => ({ scene, panel, panelSettings });
  const [linked, latest] = [store.slice("address", asItIs()), new Latest()];
  let isOpening = false;
  addEventListener("hashchange", async () => {
    const query = linkInUrl();
    if (!query) return;
    const setup = await latest.only(openScene(query));
    if (setup instanceof Failure) return store.notify(setup.message);
    isOpening = true;
    store.open(setup);
    linked.set(asItIs());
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
