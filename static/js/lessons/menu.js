/** Choosing a lesson, stepping through them, and leaving. */

import { asFailure } from "../api/client.js";
import { config } from "../config.js";
import { buttonById, byId, find, setText, show } from "../dom.js";
import { setupFromDocument } from "../scene/document.js";
import { loadSetup } from "../scene/storage.js";
import { lessonNamed } from "./library.js";

/** @import {Store} from "../store.js" */

/** @param {Store} store */
export function mountLessonMenu(store) {
  const dialog = find("#lessons", HTMLDialogElement);
  const entries = [...byId("lesson-list").querySelectorAll("button")];
  /** What the user had before the lessons, which leaving them brings back. */
  let own = store.state.scene.lesson ? loadSetup(["localStorage"]).scene : store.state.scene;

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
    store.open({ scene: own, panel: null, panelSettings: config.panelSettings });
    buttonById("lessons-button").focus();
  });

  store.watch(
    (state) => [state.scene],
    ({ scene }) => {
      if (!scene.lesson) own = scene;
    },
  );
  store.watch(
    (state) => [state.scene.lesson, state.preferences.finished],
    ({ scene, preferences }) => {
      show(byId("lesson-back"), neighbour(-1));
      setText(byId("lesson-next"), neighbour(1) ? "Next" : "Finish");
      for (const entry of entries) {
        entry.ariaCurrent = String(entry.value === scene.lesson);
        show(find(".finished", HTMLElement, entry), preferences.finished.includes(entry.value));
      }
    },
  );
}
