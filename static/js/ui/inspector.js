/** The selected or dragged point: its numbers, and every edit that can be made without dragging. */

import { buttonById, byId, find, inputById, setText, show } from "../dom.js";
import { describePoint } from "../plot/point-text.js";
import { bringIntoView, movePoint, relabelPoint, removePoints, setSampleWeight } from "../scene/edits.js";
import { COORDINATE_RANGE, WEIGHT_RANGE, widthOf } from "../scene/scene.js";
import { shownModel } from "../shown-model.js";
import { textPaceMs } from "../store.js";
import { className } from "../text/words.js";
import { markAs } from "./class-marks.js";
import { toggleFeatureList } from "./feature-list.js";
import { NumberField } from "./number-field.js";

/** @param {Store} store */
export function mountInspector(store) {
  // A field commits on losing focus, which can be after a click has chosen another point.
  /** @type {number | null} */
  let shown = null;
  const fields = [0, 1].map(
    (axis) =>
      new NumberField(inputById(`point-x${axis + 1}`), COORDINATE_RANGE, (value) => {
        const point = store.state.scene.points.find(({ id }) => id === shown);
        if (!point) return;
        const at = point.at.with(axis, value);
        movePoint(store, point.id, at);
        bringIntoView(store, at);
      }),
  );
  const sampleWeight = new NumberField(
    inputById("point-weight"),
    { ...WEIGHT_RANGE, allowsZero: true },
    (value) => {
      if (shown !== null) setSampleWeight(store, shown, value);
    },
  );
  const backToPlot = () => find("#input-figure .surface", HTMLElement).focus({ preventScroll: true });
  const placeButton = buttonById("point-place");
  placeButton.addEventListener("click", () => store.set({ isPlacing: !store.state.isPlacing }));
  buttonById("point-features").addEventListener("click", () => toggleFeatureList(store, "point"));
  store.watch(
    ({ scene, canEdit }) => [widthOf(scene), canEdit],
    ({ scene, canEdit }) => {
      const width = widthOf(scene);
      for (const axis of [1, 2])
        show(find(`label:has(#point-x${axis})`, HTMLElement), axis <= width && width <= 2);
      show(byId("point-features"), width > 2 && canEdit);
    },
  );
  buttonById("point-relabel").addEventListener("click", () => shown !== null && relabelPoint(store, shown));
  buttonById("point-delete").addEventListener("click", () => {
    removePoints(store, ({ id }) => id === shown);
    backToPlot();
  });
  buttonById("point-close").addEventListener("click", () => {
    store.set({ selected: null, isPlacing: false });
    backToPlot();
  });

  store.render(
    (state) => [state.selected, state.scene.points, shownModel(state), state.isPlacing, state.isDragging],
    (state) => {
      const id = (state.isDragging && state.hovered) || state.selected;
      const about = describePoint(state, id);
      const isNewPoint = shown !== id;
      shown = id;
      byId("stage").classList.toggle("has-selection", about !== null);
      byId("stage").classList.toggle("keeps-selection", state.selected !== null);
      if (!about) return;
      setText(byId("point-title"), about.title);
      setText(byId("point-detail"), state.isPlacing ? "Now choose where it should go." : about.detail);
      markAs(byId("point-swatch"), about.point.classIndex).ariaLabel =
        `Class ${className(state.scene, about.point.classIndex)}`;
      sampleWeight.set(about.point.sampleWeight ?? 1, isNewPoint);
      for (const [axis, field] of fields.entries()) field.set(about.point.at[axis] ?? 0, isNewPoint);
      placeButton.ariaPressed = String(state.isPlacing);
    },
    textPaceMs,
  );
}
