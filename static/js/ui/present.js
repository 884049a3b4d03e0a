/** Presentation mode: a full-screen plot, with clicker keys and layers that can be hidden. */

import { config } from "../config.js";
import { buttonById, byId, inputById, setMarkup, setText, show } from "../dom.js";
import { fitFormulas } from "../lessons/fit-formulas.js";
import { openStep } from "../lessons/state.js";
import { taskMessage } from "../lessons/task.js";
import { shownModel, toggleLayer } from "../shown-model.js";
import { modelTitle } from "../text/words.js";

const PARTS = /** @type {const} */ ({ b: "boundary", m: "margins", v: "support" });
/** @type {Record<string, number | undefined>} */
const STEPS = { PageDown: 1, PageUp: -1, ArrowRight: 1, ArrowLeft: -1, ArrowDown: 1, ArrowUp: -1 };

/** @type {(store: Store, stepLesson: (step: number) => void) => void} */
export function mountPresent(store, stepLesson) {
  const isPresenting = () => store.state.preferences.projector;
  const stop = () => {
    if (!isPresenting()) return;
    store.set({ hiddenLayers: [], showsSide: false });
    store.setPreferences({ projector: false });
    if (document.fullscreenElement) document.exitFullscreen();
    buttonById("present").focus();
  };
  buttonById("present").addEventListener("click", () => {
    store.set({ enlarged: null, selected: null });
    store.setPreferences({ projector: true });
    // Full screen is missing on iPhones and may be denied in an iframe. Then present in the window.
    document.documentElement.requestFullscreen?.().catch(() => {});
    buttonById("present-next").focus();
  });
  buttonById("present-close").addEventListener("click", stop);
  document.addEventListener("fullscreenchange", () => document.fullscreenElement || stop());

  const toggleSide = () =>
    store.set({ showsSide: store.state.enlarged === "plot" || !store.state.showsSide, enlarged: null });
  for (const part of Object.values(PARTS))
    inputById(`show-${part}`).addEventListener("change", () => toggleLayer(store, part));
  buttonById("present-text").addEventListener("click", toggleSide);
  buttonById("present-back").addEventListener("click", () => stepLesson(-1));
  buttonById("present-next").addEventListener("click", () => stepLesson(1));

  // Some clickers send arrow keys, so a plot gets those only if it was focused with Tab.
  let cameByTab = false;
  addEventListener("pointerdown", () => {
    cameByTab = false;
  });
  /** @param {KeyboardEvent} event */
  const commandFor = ({ key, target }) => {
    const within = (/** @type {string} */ selector) => target instanceof Element && target.closest(selector);
    const step = STEPS[key];
    if (step && key.startsWith("Page")) return () => stepLesson(step);
    if (within('[type="text"], select, [aria-expanded="true"]')) return null;
    if (step) {
      const isTaken =
        within('[type="range"]') || (cameByTab && within('.surface, [type="radio"], #side, #dock'));
      return isTaken ? null : () => stepLesson(step);
    }
    const part = Object.entries(PARTS).find(([letter]) => letter === key.toLowerCase())?.[1];
    if (part) return () => toggleLayer(store, part);
    return { t: toggleSide, escape: store.state.selected === null ? stop : null }[key.toLowerCase()];
  };
  addEventListener(
    "keydown",
    (event) => {
      cameByTab ||= event.key === "Tab";
      const isModified = event.ctrlKey || event.metaKey || event.altKey;
      const command =
        isPresenting() && !isModified && !document.querySelector("dialog[open]") && commandFor(event);
      if (!command) return;
      event.preventDefault();
      event.stopPropagation();
      command();
    },
    { capture: true },
  );

  // The audience must see a question's text. It goes again with the question, unless the presenter had it open.
  let isOpenForQuestion = false;
  store.watch(
    (state) => [state.preferences.projector, openStep(state)],
    (state) => {
      const step = openStep(state);
      if (!step && state.scene.lesson) return;
      const isAsking = isPresenting() && Boolean(step?.question);
      if (isAsking === state.showsSide || !(isAsking || isOpenForQuestion)) return;
      isOpenForQuestion = isAsking;
      store.set({ showsSide: isAsking });
    },
  );
  store.render(
    (state) => [state.preferences.projector, state.showsSide, taskMessage(state)],
    (state) => {
      const task = byId("present-task");
      show(byId("present-caption"), taskMessage(state) && !state.showsSide);
      setMarkup(task, isPresenting() ? taskMessage(state) : "");
      fitFormulas(task);
      if (isPresenting() && state.showsSide && openStep(state)?.question)
        byId("question").scrollIntoView({ block: "nearest" });
    },
  );
  // With the controls out of sight, this is how the audience sees which one a solution has changed.
  store.render(
    (state) => [state.scene.model, state.formulaVersion],
    ({ scene }) => setText(byId("present-model"), modelTitle(scene.model, scene.task)),
  );
  store.watch(
    (state) => [
      state.preferences.projector,
      state.scene.lesson,
      state.scene.lesson_step,
      ...Object.values(shownModel(state).layers),
      state.showsSide,
    ],
    (state) => {
      const { preferences, scene, showsSide } = state;
      show(byId("present-bar"), preferences.projector);
      show(byId("page-buttons"), !preferences.projector);
      const index = config.lessons.findIndex(({ name }) => name === scene.lesson);
      const step = scene.lesson_step ? `, step ${scene.lesson_step + 1}` : "";
      setText(
        byId("present-title"),
        index < 0 ? "SVM Playground" : `${index + 1}. ${config.lessons[index].title}${step}`,
      );
      setText(byId("present-text"), scene.lesson ? "Text" : "Controls");
      byId("present-text").ariaPressed = String(showsSide);
      for (const part of Object.values(PARTS))
        inputById(`show-${part}`).checked = shownModel(state).layers[part];
    },
  );
}
