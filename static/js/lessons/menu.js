/** Choosing a lesson, stepping through them, and leaving. */

import { Failure } from "../api/client.js";
import { Latest } from "../api/latest.js";
import { config } from "../config.js";
import { buttonById, byId, find, setText, show } from "../dom.js";
import { goToStep, lessonNamed, setupOfStep } from "./library.js";
import { lessonState } from "./state.js";
import { solveStep } from "./task.js";

/** @type {(store: Store) => (step: number) => void} returns what a presenter's keys do: on to the solution, the next step or the next lesson, or back */
export function mountLessonMenu(store) {
  const entries = [...byId("lesson-list").querySelectorAll("button")];
  const latest = new Latest();

  /** @type {(name: string, options?: {atEnd?: boolean}) => Promise<void>} */
  const start = async (name, { atEnd = false } = {}) => {
    const lesson = await latest.only(lessonNamed(name));
    if (lesson instanceof Failure) return store.notify(`The lesson could not be opened. ${lesson.message}`);
    store.open(setupOfStep(lesson, atEnd ? lesson.later_steps.length : 0));
    requestAnimationFrame(() => byId("lesson-title").focus({ preventScroll: true }));
  };
  /** @param {number} step */
  const neighbour = (step) =>
    config.lessons[config.lessons.findIndex(({ name }) => name === store.state.scene.lesson) + step]?.name;

  const restart = () => {
    const { start: setup } = lessonState(store.state);
    if (setup) store.open(setup);
  };
  const leave = () => {
    const { userScene, userPanel, userPanelSettings } = store.state;
    store.open({ scene: userScene, panel: userPanel, panelSettings: userPanelSettings });
    buttonById("lessons-button").focus();
  };
  const finish = () => {
    leave();
    store.notify(`${byId("lessons-progress").textContent} Your own points are back.`.trim());
  };

  for (const entry of entries) entry.addEventListener("click", () => start(entry.value));
  buttonById("lesson-back").addEventListener("click", () => start(neighbour(-1)));
  buttonById("lesson-restart").addEventListener("click", restart);
  buttonById("lesson-next").addEventListener("click", () => (neighbour(1) ? start(neighbour(1)) : finish()));
  buttonById("lesson-close").addEventListener("click", leave);

  store.watch(
    (state) => [state.scene.lesson, state.preferences.finished],
    ({ scene, preferences }) => {
      show(byId("lesson-back"), neighbour(-1));
      setText(byId("lesson-next"), neighbour(1) ? "Next" : "Finish");
      const count = entries.filter((entry) => preferences.finished.includes(entry.value)).length;
      const done = count === entries.length ? "them all" : `${count} of ${entries.length}`;
      setText(byId("lessons-progress"), count ? `You have done ${done}.` : "");
      for (const entry of entries) {
        entry.ariaCurrent = String(entry.value === scene.lesson);
        show(find(".finished", HTMLElement, entry), preferences.finished.includes(entry.value));
      }
    },
  );
  return (step) => {
    if (step > 0 && solveStep(store)) return;
    if (step < 0 && lessonState(store.state).showsSolution) return restart();
    if (!goToStep(store, step) && neighbour(step)) start(neighbour(step), { atEnd: step < 0 });
  };
}
