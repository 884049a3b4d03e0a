/** Tells screen readers the result once it settles, and shows passing notices. */

import { byId, setText } from "../dom.js";
import { describePoint, describeProbe } from "../plot/point-text.js";
import { hasClasses } from "../scene/tasks.js";
import { shownModel } from "../shown-model.js";
import { projectionInView } from "../shown-projection.js";
import { formatNumber } from "../text/numbers.js";
import { className, TASK_WORDS } from "../text/words.js";
import { readoutNumbers, UNTOLD } from "./readout.js";
import { adviceOf, verdictOf } from "./verdict.js";

const SETTLE_MS = 500;
const NOTICE_MS = 10_000;

/** @param {State} state */
function summary(state) {
  const sentences = [];
  const about = describePoint(state, state.selected);
  if (about) {
    const { at } = about.point;
    const position = (at.length > 2 ? projectionInView(state).project(at) : at)
      .map((value) => formatNumber(value, 4))
      .join(", ");
    const ofClass = hasClasses(state.scene)
      ? `, class ${className(state.scene, about.point.classIndex)}`
      : "";
    sentences.push(`${about.title}${ofClass}, at ${position}.`, about.detail && `${about.detail}.`);
  }
  sentences.push(...describeProbe(shownModel(state)).map((line) => `${line}.`));
  const { title, text } = verdictOf(state);
  sentences.push(`${title}.`, text ?? "");
  const words = TASK_WORDS[state.scene.task];
  const { margin, support, errors, rmse } = readoutNumbers(shownModel(state)) ?? {};
  for (const [name, value] of [
    [words.width, margin],
    ["Support vectors:", support],
    [`${words.errors}:`, errors],
    ["RMSE", rmse],
  ])
    if (value && value !== UNTOLD) sentences.push(`${name} ${value}.`);
  sentences.push(adviceOf(state)?.text ?? "");
  return state.isSlow ? "Solving…" : sentences.filter(Boolean).join(" ");
}

/** @param {Store} store */
export function mountAnnouncer(store) {
  let [settling, fading] = [0, 0];
  store.watch(
    (state) => [state.scene.points, shownModel(state), state.failure, state.selected, state.isSlow],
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
