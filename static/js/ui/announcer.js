/** Tells screen readers the result once it settles, and shows passing notices. */

import { byId, setText } from "../dom.js";
import { formatNumber } from "../text/numbers.js";
import { className, describePoint, describeProbe } from "../text/words.js";
import { readoutNumbers } from "./readout.js";
import { verdictOf } from "./verdict.js";

const SETTLE_MS = 500;
const NOTICE_MS = 10_000;

/** @param {State} state */
function summary(state) {
  const sentences = [];
  const about = describePoint(state, state.selected);
  if (about) {
    const position = about.point.at.map((value) => formatNumber(value, 4)).join(", ");
    sentences.push(
      `${about.title}, class ${className(state.scene, about.point.classIndex)}, at ${position}. ${about.detail}.`,
    );
  }
  sentences.push(...describeProbe(state.result).map((line) => `${line}.`));
  const { title, text } = verdictOf(state);
  sentences.push(`${title}.`, text ?? "");
  const figures = readoutNumbers(state.result);
  if (figures) {
    const { margin, support, errors } = figures;
    sentences.push(`Margin ${margin}. Support vectors: ${support}. Misclassified: ${errors}.`);
  }
  return state.isSlow ? "Solving…" : sentences.join(" ");
}

/** @param {Store} store */
export function mountAnnouncer(store) {
  let [settling, fading] = [0, 0];
  store.watch(
    (state) => [state.scene.points, state.result, state.failure, state.selected, state.isSlow],
    () => {
      clearTimeout(settling);
      settling = setTimeout(() => setText(byId("announcer"), summary(store.state)), SETTLE_MS);
    },
  );
  store.watch(
    (state) => [state.notice],
    ({ notice }) => {
      setText(byId("notice"), notice?.text ?? "");
      clearTimeout(fading);
      if (notice) fading = setTimeout(() => store.set({ notice: null }), NOTICE_MS);
    },
  );
}
