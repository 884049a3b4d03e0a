/** Scenes that arrive in the address. The server reads the link, so that the format exists once. */

import { Failure, post } from "../api/client.js";
import { config } from "../config.js";
import { setupFromDocument, setupToDocument } from "./document.js";
import { isSameProblem } from "./scene.js";

/**
 * @import {State, Store} from "../store.js"
 * @import {Scene} from "./scene.js"
 * @import {Setup} from "./document.js"
 */

const BUSY_TRIES = 6;

/** The address's query and fragment, if they say anything about a scene. */
export function linkInAddress() {
  const query = `${location.search.slice(1)}&${location.hash.slice(1)}`;
  const words = new URLSearchParams(query);
  return config.linkWords.some((word) => words.has(word)) ? query : null;
}

/**
 * @param {string} query
 * @returns {Promise<Setup>} rejects with a sentence that can be shown
 */
export async function openLink(query) {
  for (let tries = 1; ; tries++) {
    try {
      return setupFromDocument(await post("links/open", { query }));
    } catch (error) {
      // A whole hall may open one link in the same second.
      if (error instanceof Failure && error.retryMs && tries < BUSY_TRIES) {
        await new Promise((resolve) => setTimeout(resolve, error.retryMs));
        continue;
      }
      const { message } = /** @type {Error} */ (error);
      throw new Error(
        message.startsWith("link: ")
          ? `This link ${message.slice(6)}`
          : `This link could not be opened. ${message}`,
      );
    }
  }
}

/**
 * @param {State} state
 * @param {object} [options] further fields of the request
 */
export const makeLink = (state, options) => post("links", { scene: setupToDocument(state), ...options });

/**
 * On the full page: follows a new fragment, and takes the link out of the address once it is out of date,
 * so that a reload keeps the edits.
 * @param {Store} store
 * @param {Scene | undefined} linked the scene that the address gave
 */
export function followAddress(store, linked) {
  let current = linked ?? store.state.scene;
  addEventListener("hashchange", async () => {
    const query = linkInAddress();
    if (!query) return;
    try {
      const setup = await openLink(query);
      current = setup.scene;
      store.open(setup);
    } catch (error) {
      store.notify(/** @type {Error} */ (error).message);
    }
  });
  store.watch(
    (state) => [state.scene],
    ({ scene }) => {
      const isAsLinked =
        isSameProblem(scene, current) && scene.view === current.view && scene.lesson === current.lesson;
      if (!isAsLinked && linkInAddress()) history.replaceState(null, "", location.pathname);
    },
  );
}
