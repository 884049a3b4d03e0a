/** Opens and makes links. The API parses and validates them, so that each format is implemented once. */

import { config } from "../config.js";
import { documentFor, setupFromDocument } from "../scene/document.js";
import { asFailure, Failure, post } from "./client.js";
import { patiently, postPatiently, sendPatiently } from "./patient.js";

/**
 * @param {unknown} given a link's query, or a scene document
 * @returns {Promise<Setup>} rejects with a `Failure` that can be shown
 */
export async function openScene(given) {
  const isLink = typeof given === "string";
  const ask = () => (isLink ? post("links/open", { query: given }) : post("scenes/open", { scene: given }));
  // A static site asks until its solver has loaded.
  const reply = await patiently(ask, { siteTries: Infinity }).catch(asFailure);
  if (!(reply instanceof Failure)) {
    // The reply to a short link need not repeat the name of its real set.
    const name = (isLink && new URLSearchParams(given).get("dataset")) || "";
    return setupFromDocument(config.datasets[name]?.kind === "real" ? { real: name, ...reply } : reply);
  }
  const { field, reason = reply.message } = reply.reply;
  const aboutLink =
    field === "link" ? `This link ${reason}` : `This link could not be opened. ${reply.message}`;
  throw new Failure(reply.kind, isLink ? aboutLink : reason);
}

/** @type {(state: State, options?: object) => Promise<Api<"LinkReply">>} `options` are extra request fields */
export const makeLink = (state, options) =>
  postPatiently("links", { scene: documentFor("link", state), ...options });

/** @param {State} state */
export const makeLessonFile = (state) =>
  sendPatiently("lesson-file", JSON.stringify({ scene: documentFor("link", state) }));
