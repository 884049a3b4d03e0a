/** Choosing a lesson, stepping through them, and leaving. */

import { asFailure } from "../api/client.js";
import { config } from "../config.js";
import { buttonById, byId, find, setText, show } from "../dom.js";
import { setupFromDocument } from "../scene/document.js";
import { lessonNamed } from "./library.js";

/** @import {Store} from "../store.js" */

/**
 * @param {Store} store
 * @param {() => import("../scene/scene.js").Scene} ownScene what leaving the lessons brings back
 */
export function mountLessonMenu(store, ownScene) {
  const dialog = find("#lessons", HTMLDialogElement);
  const entries = [...byId("lesson-list").querySelectorAll("button")];

  /** @param {string} name */
  const start = async (name) => {
    try {
      store.open(setupFromDocument((await lessonNamed(name)).scene));
      scrollTo(0, 0);
      requestAnimationFrame(() => byId("lesson-title").focus({ preventScroll: true }));
    } catch (error) {
      store.notify(`The lesson could not be opened. ${asFailure(error).message}`);
    }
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
    store.open({ scene: ownScene(), panel: null, panelSettings: config.panelSettings });
    buttonById("lessons-button").focus();
  });

  store.watch(
    (state) => [state.scene.lesson, state.preferences.finished],
    ({ scene, preferences }) => {
      show(byId("lesson-back"), neighbour(-1));
      setText(byId("lesson-next"), neighbour(1) ? "Next" : "Finish");
      const count = entries.filter((entry) => preferences.finished.includes(entry.value)).length;
      setText(
        byId("lessons-progress"),
        count === entries.length
          ? "You have done them all."
          : count
            ? `You have done ${count} of ${entries.length}.`
            : "",
      );
      for (const entry of entries) {
        entry.ariaCurrent = String(entry.value === scene.lesson);
        show(find(".finished", HTMLElement, entry), preferences.finished.includes(entry.value));
      }
    },
  );
}
