/** Replies that were computed at build time, and so need no Python. */

import { asFailure } from "../../api/client.js";
import { sceneFields } from "../../api/fields.js";
import { Result } from "../../api/result.js";
import { withMachines } from "../../api/solve-scene.js";
import { config } from "../../config.js";
import { setupFromDocument } from "../../scene/document.js";
import { isSameProblem } from "../../scene/scene.js";
import { visibleWindow } from "../../scene/view.js";
import { precomputedFile } from "./files.js";

/** @type {(route: string, body?: string | Blob) => Promise<string | null>} null if the request needs Python */
export async function precomputedReply(route, body) {
  if (body === undefined) return precomputedFile(`answers/${route}${route.includes(".") ? "" : ".json"}`);
  if (route !== "links/open") return null;
  const words = [...new URLSearchParams(JSON.parse(String(body)).query)];
  const [first, ...others] = words.filter(([word]) => config.linkWords.includes(word));
  if (
    first?.[0] === "task" &&
    !others.length &&
    first[1] !== "classify" &&
    Object.hasOwn(config.tasks, first[1])
  )
    return JSON.stringify(config.tasks[/** @type {Task} */ (first[1])].scene);
  const lesson = first?.[0] === "lesson" && !others.length && (await precomputedReply(`lessons/${first[1]}`));
  return lesson ? JSON.stringify(JSON.parse(lesson).scene) : null;
}

/** @type {(outer: Rectangle, inner: Rectangle) => boolean} */
const holds = (outer, inner) =>
  /** @type {const} */ (["x1", "x2"]).every(
    (axis) => outer[axis][0] <= inner[axis][0] && inner[axis][1] <= outer[axis][1],
  );

/**
 * Shows the precomputed result of a task's opening scene or a lesson, until its points or model change.
 * @param {Store} store
 * @param {() => boolean} isLive whether Python has taken over
 */
export function showPrecomputed(store, isLive) {
  /** @type {Map<string, Promise<any>>} */
  const files = new Map();
  store.watch(
    (state) => [state.scene.points, state.scene.model, state.plotSize],
    async ({ scene, plotSize }) => {
      if (isLive() || !plotSize) return;
      const opening = scene.task === "classify" ? "opening" : scene.task;
      const name = `solved/${scene.lesson ? `lessons/${scene.lesson}` : opening}.json`;
      if (!files.has(name))
        files.set(
          name,
          precomputedFile(name).then((text) => text && JSON.parse(text), asFailure),
        );
      /** @type {{scene?: object, answers: {window: Rectangle, reply: any}[]} | null} */
      const solved = await files.get(name);
      if (!solved?.scene || isLive() || !isSameProblem(scene, store.state.scene)) return;
      const problems = [scene, setupFromDocument(solved.scene).scene].map((each) => sceneFields(each));
      if (JSON.stringify(problems[0]) !== JSON.stringify(problems[1])) return;
      const [{ answers }, shown] = [solved, visibleWindow(scene.view, plotSize)];
      const { window, reply } =
        answers.find((each) => holds(each.window, shown)) ?? answers[answers.length - 1];
      store.set({ result: new Result(scene, window, null, withMachines(scene, reply)), isSlow: false });
    },
  );
}
