/** The 2D plot of feature space, for maps with one or two features, where the boundary is straight. */

import { byId, find, setText } from "../dom.js";
import { DEFAULT_VIEW } from "../scene/scene.js";
import { enclosing, extent, visibleWindow } from "../scene/view.js";
import { between, inPlane } from "./geometry.js";
import { PlanePlot } from "./plane-plot.js";
import {
  companionOf,
  featureProjection,
  NO_SCALING,
  resultInThisSpace,
  shownFeatures,
  showsEveryFeature,
} from "./projection.js";
import { roundStep } from "./ticks.js";
import { Tween } from "./tween.js";
import { Viewport } from "./viewport.js";

export const LIFT_MS = 1100;
export const PART_OF_THE_SPACE = "only some features, so no boundary";

/**
 * Fits the view from the origin to a round limit, so that small edits do not move the axes.
 * @param {State} state
 * @returns {View}
 */
function fittedView(state) {
  if (companionOf(state) !== "flat") return DEFAULT_VIEW;
  const projection = featureProjection(state);
  const lifted = state.scene.points.map((point) => projection.project(point.at));
  if (state.scene.model.features) {
    const finite = lifted.filter((position) => position.every((part) => Math.abs(part) < 1e100));
    return enclosing(finite.length ? finite : [[0, 0]], { mayStretch: true });
  }
  const largest = [0, 1].map((axis) => extent(lifted.map((position) => position[axis]))[1]);
  const stretch = Boolean(state.scene.view.stretch) && !state.scene.model.standardize;
  const [x1, x2] = largest.map((own) => {
    const top = stretch ? own : Math.max(...largest);
    const reach = top > 0 ? top * 1.04 : 4;
    const step = roundStep(reach / 8);
    const high = Math.ceil(reach / step) * step;
    return /** @type {Pair} */ ([-0.07 * high, high]);
  });
  return { x1, x2, stretch };
}

/** @param {Store} store */
export function mountFeaturePlot(store) {
  const figure = byId("feature-figure");
  /** The user's zoom, or null while the view fits the points automatically. */
  const chosen = store.slice("feature-view", { view: /** @type {View | null} */ (null) });
  let fitted = fittedView(store.state);
  const plot = new PlanePlot(store, figure, {
    projection: () => featureProjection(store.state),
    view() {
      const view = chosen.value.view ?? fitted;
      return shownFeatures(store.state).length > 1 ? view : { x1: view.x1, x2: [-1, 1], stretch: true };
    },
    setView: (view) => chosen.set({ view }),
    fit: () => chosen.set({ view: null }),
  });
  plot.slices.push(chosen);
  const lift = new Tween(LIFT_MS, () => plot.redraw());
  find('[data-view="replay"]', HTMLElement, figure).addEventListener("click", () => lift.start());
  plot.surface.addEventListener("pointerdown", () => lift.finish());
  store.watch(
    (state) => [companionOf(state), state.scene.model.features, String(shownFeatures(state))],
    () => {
      plot.plane.fit();
      lift.start();
    },
  );

  // Reset the zoom when another data set is loaded.
  store.watch((state) => [state.openCount, state.scene.recipe, state.scene.names], plot.plane.fit);

  plot.render((state, size) => {
    if (companionOf(state) !== "flat") return;
    // The axes must not move during a drag, or while the keyboard cursor is active.
    if (!state.isDragging && !plot.cursor) fitted = fittedView(state);
    const { viewport } = plot;
    const [projection, liftProgress] = [featureProjection(state), lift.advance()];
    const origin = new Viewport(visibleWindow(state.scene.view, size), size);
    /** @param {Row} at */
    const toPixels = (at) => {
      const lifted = viewport.toPixels(projection.project(at));
      return liftProgress < 1 ? between(origin.toPixels(at), lifted, liftProgress) : lifted;
    };
    plot.surface.dataset.arrived = String(liftProgress === 1);
    const isWhole = showsEveryFeature(state);
    setText(
      byId("feature-note"),
      isWhole
        ? `here the boundary is a ${projection.axisNames.length > 1 ? "line" : "point"}`
        : PART_OF_THE_SPACE,
    );
    const result = isWhole ? resultInThisSpace(state) : null;
    const fit = result?.fit;
    plot.draw(state, {
      result,
      line: fit?.w && fit.margin ? { w: inPlane(fit.w), b: fit.b, scaling: NO_SCALING } : null,
      hasTrueDistances: true,
      lineOf: () => null,
      solverScaling: isWhole ? NO_SCALING : null,
      toPixels,
      liftProgress,
      isInput: false,
    });
  });
}
