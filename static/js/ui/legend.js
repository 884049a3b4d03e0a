/** The legend of what the plots show. */

import { element, find, setText, show } from "../dom.js";
import { classesInLegend, legendKeys } from "../plot/legend-keys.js";
import { testPointsOf } from "../plot/test-points.js";
import { classesOf, isLettered, pairOf, sideIn } from "../scene/classes.js";
import { shownModel } from "../shown-model.js";
import { projectionInView } from "../shown-projection.js";
import { textPaceMs } from "../store.js";
import { customName, legendName, sideName, TASK_WORDS } from "../text/words.js";
import { swatch } from "./class-marks.js";

/**
 * The legend's class entries. When one binary machine is shown, each also gives its label y there.
 * @param {Scene} scene
 */
function classEntries(scene) {
  const [pair, hasLetters] = [pairOf(scene), isLettered(scene)];
  return classesInLegend(scene).map((classIndex) => {
    const [side, custom] = [pair ? sideIn(pair, classIndex) : 0, customName(scene.names, classIndex)];
    const name = legendName(scene, classIndex);
    const text = side && (custom !== undefined || hasLetters) ? `${sideName(side)}: ${name}` : name;
    return element("li", { class: "of-class" }, swatch(classIndex), element("span", {}, text));
  });
}

/** @type {(state: State) => string} what the solid line is */
const lineName = (state) =>
  projectionInView(state).method === "predicted" ? "no error" : TASK_WORDS[state.scene.task].line;

/** @param {Store} store */
export function mountLegend(store) {
  for (const legend of document.querySelectorAll(".legend")) trackLegend(store, legend);
}

/** @type {(store: Store, legend: Element) => void} */
function trackLegend(store, legend) {
  const items = [...legend.children].filter((item) => item instanceof HTMLElement);
  store.render(
    ({ scene }) => [scene.task, scene.names, String(classesOf(scene)), String(pairOf(scene))],
    ({ scene }) => legend.replaceChildren(...classEntries(scene), ...items),
  );
  store.render(
    (state) => [
      state.isDragging,
      shownModel(state),
      state.scene.model,
      state.scene.pinned,
      projectionInView(state),
      state.userBoundary,
      testPointsOf(state),
      state.panelSettings.show_doubts,
    ],
    (state) => {
      // Only the plot knows whether a stack has room for a label, so the stylesheet hides that key.
      /** @type {Record<string, unknown>} */
      const applies = { ...legendKeys(state), always: true, stacks: true };
      const { candidate, overlay } = shownModel(state);
      setText(
        find(".shown-name", HTMLElement, legend),
        (overlay?.picture && candidate?.name) || lineName(state),
      );
      for (const item of items) show(item, applies[item.dataset.when ?? "always"]);
    },
    textPaceMs,
  );
}
