/** Fetches and caches lessons, and moves between their steps. */

import { get } from "../api/client.js";
import { setupFromDocument } from "../scene/document.js";

/**
 * @import {Condition} from "./conditions.js"
 * @typedef {{choices: string[], answer: number, tolerance: number, hint: string}} Question
 * @typedef {object} Step
 * @property {string} text
 * @property {string} task
 * @property {string} done
 * @property {Condition[]} done_when
 * @property {Question | null} question
 * @property {{when: Condition[], text: string}[]} hints
 * @property {string[]} controls
 * @property {(State["hiddenLayers"][number] | "advice")[]} hide
 * @property {"whole" | "chart" | "chart_when_done" | "none"} companion
 * @property {any} scene
 * @property {any} solution
 * @typedef {Step & {name: string, title: string, later_steps: Step[]}} Lesson
 */

/** @type {Map<string, Lesson>} */
const known = new Map();

/**
 * @param {string} name
 * @returns {Promise<Lesson>} rejects with a `Failure`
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

/** @type {(steps: Step[], stepIndex: number) => any} the step's scene, or that of the last step before it that has one */
const sceneOfStep = (steps, stepIndex) => steps.findLast((step, at) => at <= stepIndex && step.scene)?.scene;

/** @type {(lesson: Lesson, stepIndex: number) => Setup} how that step begins */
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
