/** The open lesson's card: shows its text and task, and detects when the task is done. */

import { Failure } from "../api/client.js";
import { Latest } from "../api/latest.js";
import { config } from "../config.js";
import { byId, setMarkup, setText, show } from "../dom.js";
import { setupFromDocument } from "../scene/document.js";
import { hasSheet } from "../ui/layout-rules.js";
import { openPanel } from "../ui/panels.js";
import { allHold, factsOf, progress } from "./conditions.js";
import { goToStep, lessonNamed, sceneOfStep, stepsOf } from "./library.js";
import { mountQuestion } from "./question.js";
import { mountTaskControls } from "./task-controls.js";

/** @import {Step} from "./library.js" */

const RETRY_MS = 2000;

/** Shrinks a formula that is too wide, down to a limit beyond which it scrolls. */
function fitFormulas() {
  for (const block of byId("lesson-text").querySelectorAll("span")) {
    if (!block.matches(".block")) continue;
    block.style.fontSize = "";
    const share = Math.max(block.clientWidth / (block.scrollWidth + 4), 0.6);
    if (block.scrollWidth > block.clientWidth) block.style.fontSize = `${share}em`;
  }
}

/** In the bottom sheet, a panel's controls may push its chart off the screen. */
function scrollChartIntoView() {
  const chart = [...byId("dock").querySelectorAll(".chart.fills")].find(
    (each) => each.getClientRects().length,
  );
  if (chart && chart.getBoundingClientRect().top > innerHeight) chart.scrollIntoView({ block: "nearest" });
}

/** @param {Store} store */
export function mountLesson(store) {
  const card = byId("lesson");
  let isFirst = true;
  const open = store.slice("lesson", { step: /** @type {Step | null} */ (null), isDone: false });
  const latest = new Latest();

  const mark = () => {
    const { step, isDone } = open.value;
    if (!step) return;
    card.dataset.done = String(isDone);
    const words = step.question ? ["Question.", "Right."] : ["Try this.", "Done."];
    setText(byId("lesson-state"), words[Number(isDone)]);
    setMarkup(byId("lesson-task"), isDone ? step.done : step.task);
  };
  const finish = () => {
    const { scene, preferences } = store.state;
    open.set({ isDone: true });
    if (scene.lesson && open.value.step === stepsOf(scene).steps.at(-1))
      store.setPreferences({ finished: [...new Set([...preferences.finished, scene.lesson])] });
  };
  const check = () => {
    const { step, isDone } = open.value;
    if (!step) return;
    const facts = factsOf(store.state);
    const now = progress(step.done_when, facts);
    if (now !== null) setText(byId("lesson-progress"), now);
    card.dataset.measured = String(now !== null);
    if (!isDone && !step.question && allHold(step.done_when, facts)) finish();
  };

  const load = async () => {
    const { scene } = store.state;
    const keepsPanel = isFirst;
    isFirst = false;
    latest.drop();
    open.set({ step: null, isDone: false });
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
    fitFormulas();
    setText(byId("lesson-progress"), "");
    const hasFocus = byId("step-next") === document.activeElement;
    show(byId("step-next"), steps[stepIndex + 1]);
    show(byId("step-back"), stepIndex > 0);
    if (hasFocus) byId("lesson-title").focus({ preventScroll: true });
    // Undo and scene files bring back a lesson without the panel that its task needs.
    const { panel, panelSettings } = setupFromDocument(sceneOfStep(steps, stepIndex));
    if (panel && !keepsPanel && store.state.panel !== panel) store.set({ panel, panelSettings });
    // Presenting hides the lesson's text, but the audience must see a question.
    if (steps[stepIndex].question && store.state.preferences.projector) store.set({ showsSide: true });
    open.set({ step: steps[stepIndex] });
  };

  store.watch((state) => [state.scene.lesson, state.scene.lesson_step, state.openCount], load);
  store.watch(() => [open.value], mark);
  const hidden = () => (open.value.isDone ? [] : (open.value.step?.hide ?? []));
  store.watch(
    () => [String(hidden())],
    () => store.set({ hiddenLayers: hidden() }),
  );
  store.render((state) => [state.styleVersion, state.layout, state.sheet], fitFormulas);
  mountTaskControls(store, () => open.value.step?.controls);
  mountQuestion(store, () => open.value.step?.question, finish);
  byId("step-next").addEventListener("click", () => goToStep(store, 1));
  byId("step-back").addEventListener("click", () => goToStep(store, -1));

  const ownPanel = () => {
    const { steps, stepIndex } = stepsOf(store.state.scene);
    return sceneOfStep(steps, stepIndex)?.panel;
  };
  byId("lesson-panel").addEventListener("click", () => {
    openPanel(store, ownPanel());
    requestAnimationFrame(scrollChartIntoView);
  });
  byId("all-controls").addEventListener("click", () => {
    store.set({ showsAllControls: !store.state.showsAllControls });
    if (store.state.showsAllControls) byId("all-controls").scrollIntoView({ block: "start" });
  });
  store.watch(
    (state) => [ownPanel(), state.panel, hasSheet(state), state.showsAllControls],
    (state) => {
      const [title, isOpen] = [config.panels[ownPanel()]?.title, state.panel === ownPanel()];
      show(byId("lesson-panel"), title && (hasSheet(state) || !isOpen));
      setText(byId("lesson-panel"), isOpen ? "See the chart" : `The task needs ${title}. Open it`);
      byId("all-controls").ariaExpanded = String(state.showsAllControls);
    },
  );
  store.watch((state) => [open.value, state.scene, state.result, state.findings], check);
}
