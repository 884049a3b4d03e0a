/** What a figure must say about the models in it, whichever layers it shows. */

import { Result } from "../api/result.js";
import { shownModel } from "../shown-model.js";

/** @type {(answer: unknown) => boolean} */
const isUnproved = (answer) =>
  answer instanceof Result && answer.machines.some(({ status }) => status === "inexact");

/** @type {(state: State) => string[]} */
export function caveatsOf(state) {
  const { svm, candidate, overlay } = shownModel(state);
  return [
    isUnproved(svm) && "Not proved optimal.",
    candidate?.fields.caveat,
    isUnproved(state.pinnedAnswer) && "Pinned: not proved optimal.",
    overlay?.isUnproved && "A fit is not proved optimal.",
  ].flatMap((text) => text || []);
}
