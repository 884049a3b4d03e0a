/** The legend of what the plots show. */

import { element, show } from "../dom.js";
import { canCountStacks, stacksOf } from "../plot/coincident-points.js";
import { overlayOf, visibleUnderOverlay } from "../plot/plane-drawing.js";
import { companionOf } from "../plot/projection.js";
import { testPointsOf } from "../plot/test-points.js";
import { classesOf, isLettered, pairOf, sideIn } from "../scene/classes.js";
import { textPaceMs } from "../store.js";
import { customName, legendName, sideName } from "../text/words.js";
import { swatch } from "./class-marks.js";

/**
 * The legend's class entries. When one binary machine is shown, each also gives its label y there.
 * @param {Scene} scene
 */
function classEntries(scene) {
  const [pair, hasLetters] = [pairOf(scene), isLettered(scene)];
  return (hasLetters ? classesOf(scene) : [1, -1]).map((classIndex) => {
    const [side, custom] = [pair ? sideIn(pair, classIndex) : 0, customName(scene.names, classIndex)];
    const name = legendName(scene, classIndex);
    const text = side && (custom !== undefined || hasLetters) ? `${sideName(side)}: ${name}` : name;
    return element("li", { class: "of-class" }, swatch(classIndex), element("span", {}, text));
  });
}

/** @param {Store} store */
export function mountLegend(store) {
  for (const legend of document.querySelectorAll(".legend")) trackLegend(store, legend);
}

/** @type {(store: Store, legend: Element) => void} */
function trackLegend(store, legend) {
  const items = [...legend.children].filter((item) => item instanceof HTMLElement);
  store.render(
    ({ scene }) => [scene.names, String(classesOf(scene)), String(pairOf(scene))],
    ({ scene }) => legend.replaceChildren(...classEntries(scene), ...items),
  );
  let hasStacks = false;
  store.render(
    (state) => [
      state.isDragging,
      state.result,
      state.scene.model,
      state.scene.pinned,
      state.userBoundary,
      testPointsOf(state),
      state.panelSettings.show_doubts,
      overlayOf(state)?.hides,
      overlayOf(state)?.isAboutFit,
    ],
    (state) => {
      if (canCountStacks(state)) hasStacks = stacksOf(state.scene.points, ({ at }) => at).length > 0;
      const hidden = overlayOf(state)?.hides;
      const { showsFit, showsRings } = visibleUnderOverlay(state);
      const { result } = state;
      const witness = showsFit && (result?.reply.status === "not_separable" || result?.isIndefinite);
      const [isOneMachine, doubts] = [
        pairOf(state.scene),
        state.panelSettings.show_doubts ? result?.reply.doubts : null,
      ];
      const isSoft = state.scene.model.mode === "soft" && showsRings;
      /** @type {Record<string, unknown>} */
      const applies = {
        always: true,
        fit: !witness && showsFit,
        margin: !witness && showsFit && isOneMachine,
        optimum: !witness && hidden === "emphasis",
        rings: !witness && showsRings,
        weights: hidden === "rings",
        soft: isSoft && !witness,
        slack:
          isSoft &&
          !witness &&
          !overlayOf(state)?.isAboutFit &&
          isOneMachine &&
          ["none", "flat"].includes(companionOf(state)),
        errors: showsRings && result?.totals?.errors,
        tested: testPointsOf(state),
        mistakes: state.tested,
        ...doubts,
        lines: doubts && state.scene.model.space === "linear",
        stacks: hasStacks,
        witness: witness && !result?.isIndefinite,
        concave: witness && result?.isIndefinite,
        pinned: state.scene.pinned,
        own: state.userBoundary,
        undefined: showsFit && result?.reply.undefined?.length,
        hulls: witness && result?.witness?.hulls,
      };
      for (const item of items) show(item, applies[item.dataset.when ?? "always"]);
    },
    textPaceMs,
  );
}
