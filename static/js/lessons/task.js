/** The open step's task: notices when it is done, helps with a miss, and can do it for a presenter. */

import { byId, setMarkup, setText } from "../dom.js";
import { setupFromDocument } from "../scene/document.js";
import { allHold, factsOf, premisesOf, progress } from "./conditions.js";
import { fitFormulas } from "./fit-formulas.js";
import { stepsOf } from "./library.js";
import { mountQuestion } from "./question.js";
import { lessonState, NO_STEP, openStep } from "./state.js";

const PREMISE_CHANGED =
  "This task needs the points and settings that it began with. Undo your change, or start the step again.";

/** @param {Store} store */
function finish(store) {
  const { scene, preferences } = store.state;
  store.slice("lesson", NO_STEP).set({ isDone: true, holds: true });
  if (scene.lesson && openStep(store.state) === stepsOf(scene).steps.at(-1))
    store.setPreferences({ finished: [...new Set([...preferences.finished, scene.lesson])] });
}

/**
 * Does the task as the step's solution states it, or answers its question.
 * @param {Store} store
 * @returns {boolean} false if there is nothing left to show
 */
export function solveStep(store) {
  const { step, holds, showsSolution } = lessonState(store.state);
  if (!step || holds || showsSolution || !(step.solution || step.question)) return false;
  store.slice("lesson", NO_STEP).set({ showsSolution: true });
  if (step.solution) {
    const { scene, panel, panelSettings } = setupFromDocument(step.solution);
    store.set({ pendingRecipe: null });
    const move = {};
    store.edit(scene, move);
    store.editPanel(panelSettings, move, panel);
  }
  if (step.question) finish(store);
  return true;
}

/** @param {State} state the closing message is shown only while the screen bears it out, and not while a class guesses */
export function taskMessage(state) {
  const { step, holds } = lessonState(state);
  const isGuessed = state.hiddenLayers.includes("boundary") && !step?.question;
  return (holds && !isGuessed ? step?.done : step?.task) ?? "";
}

/** @param {Store} store */
export function mountTask(store) {
  const [card, open] = [byId("lesson"), store.slice("lesson", NO_STEP)];
  const remark = store.slice("lesson-hint", { html: "" });
  const say = (/** @type {string} */ html) => html !== remark.value.html && remark.set({ html });

  const check = () => {
    const { step, start, holds } = lessonState(store.state);
    if (!step || !start) return say("");
    const [facts, premises] = [factsOf(store.state, start), premisesOf(step.done_when, start)];
    const now = progress(
      step.done_when.filter((condition) => !premises.includes(condition)),
      facts,
    );
    if (now !== null) setText(byId("lesson-progress"), now);
    card.dataset.measured = String(now !== null);

    const isMet = step.question ? holds : allHold(step.done_when, facts);
    const applies = step.hints.map(({ when }) => allHold(when, facts));
    const hint =
      step.hints[applies.indexOf(true)]?.text ?? (allHold(premises, facts) === false ? PREMISE_CHANGED : "");
    // A hint stays while its facts are measured again, so that it does not flicker in a drag.
    const isAwaited = step.hints.some(({ text }, at) => applies[at] === null && text === remark.value.html);
    if (isMet || !isAwaited) say(isMet ? "" : hint);
    if (isMet && !holds) finish(store);
    if (isMet === false && holds) open.set({ holds: false });
  };

  store.watch(
    (state) => [open.value, taskMessage(state)],
    (state) => {
      const { step, isDone, holds } = open.value;
      if (!step) return;
      card.dataset.done = String(isDone);
      const [asked, met] = step.question ? ["Question.", "Right."] : ["Try this.", "Done."];
      setText(byId("lesson-state"), holds ? met : isDone ? "Done earlier." : asked);
      setMarkup(byId("lesson-task"), taskMessage(state));
      fitFormulas(card);
    },
  );
  store.watch(
    () => [remark.value],
    () => {
      setMarkup(byId("lesson-hint"), remark.value.html);
      fitFormulas(byId("lesson-hint"));
    },
  );
  mountQuestion(store, () => {
    solveStep(store);
    byId("lesson-task").parentElement?.scrollIntoView({ block: "nearest" });
  });
  store.watch((state) => [open.value, state.scene, state.panelSettings, state.result, state.findings], check);
}
