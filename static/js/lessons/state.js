/** What the rest of the page may ask about the open lesson. card.js and task.js keep it up to date. */

/**
 * @typedef {object} LessonState
 * @property {Api<"LessonStep"> | null} step null while the lesson loads
 * @property {Setup | null} start how the step begins
 * @property {boolean} isDone whether the task has been done, now or earlier in this step
 * @property {boolean} holds whether the screen still shows it done
 * @property {boolean} showsSolution whether the page has done the task itself
 */

/** @type {LessonState} */
export const NO_STEP = { step: null, start: null, isDone: false, holds: false, showsSolution: false };

/** @param {State} state */
export const lessonState = ({ scene, slices }) =>
  (scene.lesson && /** @type {LessonState | undefined} */ (slices.lesson)) || NO_STEP;

/** @param {State} state */
export const openStep = (state) => lessonState(state).step;

/** @param {State} state */
export const isTaskOpen = (state) => Boolean(state.scene.lesson) && !lessonState(state).isDone;

/** @param {State} state */
export const hiddenParts = (state) => (isTaskOpen(state) && openStep(state)?.hide) || [];

/** @type {(state: State) => boolean} whether advice to change the model would do the task, or lead away from it */
export const hidesAdvice = (state) => hiddenParts(state).includes("advice");

/**
 * How much of the second view the step shows. A student who asks for more gets it.
 * @param {State} state
 * @returns {"whole" | "chart" | "none"}
 */
export function companionShown(state) {
  const { step, start, isDone } = lessonState(state);
  if (!step || state.showsAllControls || state.panel !== start?.panel) return "whole";
  const { companion } = step;
  if (companion === "whole" || companion === "chart") return companion;
  return state.sheet === "view" || (isDone && companion === "chart_when_done") ? "chart" : "none";
}

/** @param {State} state */
export const hidesCompanion = (state) => companionShown(state) === "none";
