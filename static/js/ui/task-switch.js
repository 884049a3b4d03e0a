/** The choice of task. Each task keeps its own scene, and the page shows only its controls. */

import { find, radioGroup } from "../dom.js";
import { lessonState } from "../lessons/state.js";
import { openingSetup } from "../scene/document.js";

/** @type {(task: Task) => void} as the user would, so that the task's own scene comes back first */
export const switchTask = (task) => find(`input[name="task"][value="${task}"]`, HTMLInputElement).click();

/** @type {(store: Store, load?: (task: Task) => Setup & {problem?: string}) => void} `load` gives a task's scene when this visit has none */
export function mountTaskSwitch(store, load = openingSetup) {
  const check = radioGroup("task", (/** @type {Task} */ task) => {
    const { step, start } = lessonState(store.state);
    // A step that offers this choice stays open, and leaves the user's own scenes alone.
    if (start && step?.controls.includes("task")) {
      const { lesson, lesson_step } = store.state.scene;
      return store.edit({
        ...(start.scene.task === task ? start : openingSetup(task)).scene,
        lesson,
        lesson_step,
      });
    }
    const { userScene: scene, userPanelSettings: panelSettings, leftTasks } = store.state;
    // A lesson may be in another task than the user's own scene.
    /** @type {ReturnType<typeof load>} */
    const setup =
      scene.task === task ? { scene, panel: null, panelSettings } : (leftTasks[task] ?? load(task));
    store.open({ ...setup, panel: null }, { isOwnWork: true });
    if (setup.problem) store.notify(setup.problem);
  });
  store.watch(
    ({ scene }) => [scene.task],
    ({ scene, tool }) => {
      check(scene.task);
      // The stylesheet hides each element whose `data-tasks` lacks this one.
      document.body.dataset.task = scene.task;
      if (tool === "relabel") store.set({ tool: "add" });
    },
  );
}
