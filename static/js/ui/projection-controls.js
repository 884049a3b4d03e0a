/** The choice of view, and the sentence that says what is true in it. */

import { config } from "../config.js";
import { buttonById, byId, find, radioGroup, setText, show } from "../dom.js";
import { lessonState } from "../lessons/state.js";
import { cannotPlace, projectionSentence } from "../plot/projection-text.js";
import { pairOf } from "../scene/classes.js";
import { chooseProjection } from "../scene/projection-edits.js";
import { hasClasses, hasTarget, TASKS, widthOf } from "../scene/tasks.js";
import { chosenMethod, methodInView, projectionInView } from "../shown-projection.js";
import { openFeatureList, toggleFeatureList } from "./feature-list.js";

/** @import {Method} from "../shown-projection.js" */

/** @type {(state: State) => boolean} a lesson shows what its step needs, and the way back from another view */
function offersChoice(state) {
  const [{ scene, showsAllControls }, { step, start }] = [state, lessonState(state)];
  if (!scene.lesson || showsAllControls || step?.controls.includes("projection")) return true;
  return start !== null && scene.projection?.method !== start.scene.projection?.method;
}

/** @param {Store} store */
export function mountProjectionControls(store) {
  const choices = find(".projections", HTMLElement);
  const [toggle, change, remedy] = ["along-w", "change-slice", "show-slice"].map(buttonById);
  const check = radioGroup("projection", (/** @type {Method} */ method) => {
    chooseProjection(store, method);
    // In a sheet, a lesson or a talk, the list would take the place of something else.
    const { layout, scene, panel, preferences } = store.state;
    const hasRoom = layout === "columns" && !scene.lesson && !preferences.projector;
    if (method === "slice" && hasRoom && (!panel || panel === "weights")) openFeatureList(store, "slice");
  });
  toggle.addEventListener("click", () =>
    chooseProjection(store, chosenMethod(store.state.scene) === "margin" ? "slice" : "margin"),
  );
  change.addEventListener("click", () => toggleFeatureList(store, "slice"));
  remedy.addEventListener("click", () => {
    chooseProjection(store, "slice");
    find("#input-figure .surface", HTMLElement).focus({ preventScroll: true });
  });

  store.watch(
    (state) => [methodInView(state), state.scene.model, state.scene.points, state.selected],
    (state) => state.wasPlacingRefused && store.set({ wasPlacingRefused: false }),
  );
  store.render(
    (state) => [
      projectionSentence(state),
      chosenMethod(state.scene),
      methodInView(state),
      widthOf(state.scene),
      state.scene.lesson,
      state.scene.task,
      pairOf(state.scene) === null,
      state.wasPlacingRefused && !projectionInView(state).isPending,
      state.featureList,
      offersChoice(state),
    ],
    (state) => {
      const [{ scene }, chosen, method] = [state, chosenMethod(state.scene), methodInView(state)];
      const [width, sentence] = [widthOf(scene), projectionSentence(state)];
      const hasChoices = width > 2 || chosen === "pca" || chosen === "predicted";
      show(choices, hasChoices && offersChoice(state));
      // Several machines have no one w to look along.
      const offered = TASKS[scene.task].views.filter(
        (view) => view !== "margin" || view === chosen || pairOf(scene),
      );
      for (const label of choices.querySelectorAll("label"))
        show(
          label,
          offered.some((view) => view === label.querySelector("input")?.value),
        );
      check(chosen);
      show(
        toggle,
        !hasChoices &&
          hasClasses(scene) &&
          (chosen === "margin" || (pairOf(scene) && !scene.lesson && !config.isEmbedded)),
      );
      toggle.ariaPressed = String(chosen === "margin");

      const isRefused = state.wasPlacingRefused && !projectionInView(state).isPending;
      show(byId("projection-note"), sentence);
      byId("projection-note").classList.toggle("is-refusal", isRefused);
      setText(byId("projection-sentence"), isRefused ? cannotPlace(scene) : sentence);
      show(remedy, isRefused);
      setText(
        remedy,
        hasTarget(scene) ? "Show one feature" : width === 1 ? "Show the line" : "Show two features",
      );
      show(change, method === "slice" && width > 2);
      change.ariaExpanded = String(state.featureList === "slice");
      setText(change, state.featureList === "slice" ? "Done" : "Change");
    },
  );
}
