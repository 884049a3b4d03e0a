/** Choosing a lesson, stepping through them, and leaving. */

import { Failure } from "../api/client.js";
import { Latest } from "../api/latest.js";
import { config } from "../config.js";
import { buttonById, byId, find, setText, show } from "../dom.js";
import { setupFromDocument } from "../scene/document.js";
import { goToStep, lessonNamed } from "./library.js";

/** @type {(store: Store) => (step: number) => void} returns a function that moves to the previous or next step or lesson */
export function mountLessonMenu(store) {
  const dialog = find("#lessons", HTMLDialogElement);
  const entries = [...byId("lesson-list").querySelectorAll("button")];
  const latest = new Latest();

  /** @param {string} name */
  const start = async (name) => {
    const lesson = await latest.only(lessonNamed(name));
    if (lesson instanceof Failure) return store.notify(`The lesson could not be opened. ${lesson.message}`);
    store.open(setupFromDocument(lesson.scene));
    requestAnimationFrame(() => byId("lesson-title").focus({ preventScroll: true }));
  };
  /** @param {number} step */
  const neighbour = (step) =>
    config.lessons[config.lessons.findIndex(({ name }) => name === store.state.scene.lesson) + step]?.name;

  for (const entry of entries) entry.addEventListener("click", () => start(entry.value));
  buttonById("lesson-back").addEventListener("click", () => start(neighbour(-1)));
  buttonById("lesson-restart").addEventListener("click", () => start(neighbour(0)));
  buttonById("lesson-next").addEventListener("click", () =>
    neighbour(1) ? start(neighbour(1)) : dialog.showModal(),
  );
  buttonById("lesson-close").addEventListener("click", () => {
    const { userScene, userPanelSettings } = store.state;
    store.open({ scene: userScene, panel: null, panelSettings: userPanelSettings });
    buttonById("lessons-button").focus();
  });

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
  return (step) => goToStep(store, step) || (neighbour(step) && start(neighbour(step)));
}
