/** Fetches and caches lessons, and moves between their steps. */

import { get } from "../api/client.js";
import { setupFromDocument } from "../scene/document.js";

/** @type {Map<string, Api<"LessonReply">>} */
const known = new Map();

/**
 * @param {string} name
 * @returns {Promise<Api<"LessonReply">>} rejects with a `Failure`
 */
export async function lessonNamed(name) {
  const lesson = known.get(name) ?? (await get(`lessons/${name}`));
  known.set(name, lesson);
  return lesson;
}

/**
 * The open lesson's steps, and the current index. The list is empty until the lesson has loaded.
 * @param {Scene} scene
 */
export function stepsOf(scene) {
  const lesson = known.get(scene.lesson ?? "");
  const steps = lesson ? [lesson, ...lesson.later_steps] : [];
  return { steps, stepIndex: Math.min(scene.lesson_step, steps.length - 1) };
}

/** @type {(steps: Api<"LessonStep">[], stepIndex: number) => any} the step's scene, or that of the last step before it that has one */
const sceneOfStep = (steps, stepIndex) => steps.findLast((step, at) => at <= stepIndex && step.scene)?.scene;

/** @type {(lesson: Api<"LessonReply">, stepIndex: number) => Setup} how that step begins */
export const setupOfStep = (lesson, stepIndex) =>
  setupFromDocument({ ...sceneOfStep([lesson, ...lesson.later_steps], stepIndex), lesson_step: stepIndex });

/** @type {(store: Store, by: number) => boolean} false if the lesson has no such step */
export function goToStep(store, by) {
  const { steps, stepIndex } = stepsOf(store.state.scene);
  const lesson_step = stepIndex + by;
  if (!steps[lesson_step]) return false;
  const scene = sceneOfStep(steps, lesson_step);
  if (scene === sceneOfStep(steps, stepIndex)) store.edit({ lesson_step });
  else store.open(setupFromDocument({ ...scene, lesson_step }));
  return true;
}
