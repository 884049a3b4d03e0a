/** Fetching a lesson, once. */

import { get } from "../api/client.js";

/**
 * @import {Condition} from "./facts.js"
 * @typedef {{name: string, title: string, text: string, task: string, done: string, done_when: Condition[], controls: string[], scene: any}} Lesson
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
