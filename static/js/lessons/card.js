/** The open lesson's card: loads a step, and shows its text and what it needs. */

import { Failure } from "../api/client.js";
import { Latest } from "../api/latest.js";
import { config } from "../config.js";
import { byId, setMarkup, setText, show } from "../dom.js";
import { hasSheet, shownParts, viewOf } from "../ui/layout-rules.js";
import { openPanel, revealChart } from "../ui/panels.js";
import { fitFormulas } from "./fit-formulas.js";
import { goToStep, lessonNamed, setupOfStep, stepsOf } from "./library.js";
import { companionShown, hiddenParts, hidesCompanion, lessonState, NO_STEP } from "./state.js";
import { mountTask } from "./task.js";
import { mountTaskControls } from "./task-controls.js";

const RETRY_MS = 2000;

/** @param {Store} store */
export function mountLesson(store) {
  const card = byId("lesson");
  let isFirst = true;
  const [open, latest] = [store.slice("lesson", NO_STEP), new Latest()];

  const load = async () => {
    const { scene } = store.state;
    const keepsPanel = isFirst;
    isFirst = false;
    latest.drop();
    const withheldSvm = open.value.start?.panelSettings.show_svm === false;
    open.set(NO_STEP);
    // In such a step B reveals one layer of the SVM. The other two must not stay hidden after it.
    if (withheldSvm) store.set({ hiddenLayers: [] });
    if (!scene.lesson) return show(card, false);
    const found = await latest.only(lessonNamed(scene.lesson));
    show(card, !(found instanceof Failure));
    if (found instanceof Failure) {
      if (found.kind === "unreachable") return void setTimeout(load, RETRY_MS);
      store.notify(
        "This scene belongs to a lesson that this playground does not have. Its points are all here.",
      );
      return store.set({ scene: { ...store.state.scene, lesson: null } });
    }
    const [{ steps, stepIndex }, names] = [stepsOf(scene), config.lessons.map(({ name }) => name)];
    const ofSteps = steps.length > 1 ? `, step ${stepIndex + 1} of ${steps.length}` : "";
    setText(byId("lesson-place"), `Lesson ${names.indexOf(found.name) + 1} of ${names.length}${ofSteps}`);
    setText(byId("lesson-title"), found.title);
    setMarkup(byId("lesson-text"), steps[stepIndex].text);
    setText(byId("lesson-progress"), "");
    const hasFocus = byId("step-next") === document.activeElement;
    show(byId("step-next"), steps[stepIndex + 1]);
    show(byId("step-back"), stepIndex > 0);
    if (hasFocus) byId("lesson-title").focus({ preventScroll: true });
    const start = setupOfStep(found, stepIndex);
    if (!keepsPanel && start.panel && store.state.panel !== start.panel)
      store.set({ panel: start.panel, panelSettings: start.panelSettings });
    open.set({ step: steps[stepIndex], start });
    byId("side").scrollTop = 0;
  };

  store.watch((state) => [state.scene.lesson, state.scene.lesson_step, state.openCount], load);
  const hidden = () => hiddenParts(store.state).filter((part) => part !== "advice");
  store.watch(
    () => [String(hidden())],
    () => store.set({ hiddenLayers: hidden() }),
  );
  const refit = () => fitFormulas(card);
  store.render((state) => [state.styleVersion, state.layout, ...Object.values(shownParts(state))], refit);
  // The maths font is fetched only once a formula needs it.
  document.fonts.addEventListener("loadingdone", refit);
  mountTaskControls(store, () => open.value.step?.controls);
  mountTask(store);
  byId("step-next").addEventListener("click", () => goToStep(store, 1));
  byId("step-back").addEventListener("click", () => goToStep(store, -1));

  store.watch(
    (state) => [companionShown(state)],
    (state) => byId("dock").classList.toggle("is-chart-alone", companionShown(state) === "chart"),
  );

  const ownPanel = () => lessonState(store.state).start?.panel ?? "";
  byId("lesson-panel").addEventListener("click", () => {
    if (!ownPanel()) return byId("tab-space").click();
    openPanel(store, ownPanel());
    revealChart(store);
  });
  byId("all-controls").addEventListener("click", () => {
    store.set({ showsAllControls: !store.state.showsAllControls });
    if (store.state.showsAllControls) byId("all-controls").scrollIntoView({ block: "start" });
  });
  store.watch(
    (state) => [
      ownPanel(),
      state.panel,
      hasSheet(state),
      hidesCompanion(state),
      viewOf(state),
      state.showsAllControls,
    ],
    (state) => {
      const [title, isOpen] = [config.panels[ownPanel()]?.title, state.panel === ownPanel()];
      const isBehindTab = hasSheet(state) && (title ? !hidesCompanion(state) : viewOf(state) === "space");
      const offer = isOpen ? "See the chart" : `The task needs ${title}. Open it`;
      show(byId("lesson-panel"), (title && !isOpen) || isBehindTab);
      setText(byId("lesson-panel"), title ? offer : "See the feature space");
      byId("all-controls").ariaExpanded = String(state.showsAllControls);
    },
  );
}
