/** What a figure must say about the models in it, whichever layers it shows. */

import { Result } from "../api/result.js";

/** @type {(answer: unknown) => boolean} */
const isUnproved = (answer) =>
  answer instanceof Result && answer.machines.some(({ status }) => status === "inexact");

/** @type {(state: State) => string[]} each is short enough for a row of the narrowest figure */
export function caveatsOf({ result, pinnedAnswer, overlays, panel }) {
  return [
    isUnproved(result) && "Not proved optimal.",
    isUnproved(pinnedAnswer) && "Pinned: not proved optimal.",
    overlays[panel ?? ""]?.isUnproved && "A fit is not proved optimal.",
  ].flatMap((text) => text || []);
}
