/** The main plot: the input space, or a view of it. */

import { byId } from "../dom.js";
import { withPortableView } from "../scene/auto-fit.js";
import { fitView } from "../scene/edits.js";
import { NO_SCALING } from "../scene/plane.js";
import { fittedView, projectedBy } from "../scene/projected.js";
import { isSameData } from "../scene/scene.js";
import { hasTarget, isSameKind, widthOf } from "../scene/tasks.js";
import { isNumberLine, methodInView, PLAIN, projectionInView, viewInUse } from "../shown-projection.js";
import { Glide } from "./glide.js";
import { PlanePlot } from "./plane-plot.js";
import { axisWords } from "./projection-text.js";
import { testPointsOf } from "./test-points.js";

/** @import {InputProjection} from "../shown-projection.js" */

/** In pixels. A mark nearer to the edge than this is clipped. */
const EDGE = 7;

/** @param {State} state */
const symbolsOf = (state) => (isNumberLine(state) ? ["x₁"] : ["x₁", hasTarget(state.scene) ? "y" : "x₂"]);

/**
 * How the SVM appears in this projection: as a straight line, as traced curves, or not yet.
 * @type {(state: State, projection: InputProjection) => Pick<Axes, "result" | "line" | "solverScaling" | "hasTrueDistances">}
 */
function svmIn(state, projection) {
  const { result, scene } = state;
  const nothing = { result: null, line: null, solverScaling: null, hasTrueDistances: false };
  if (!result || projection.isPending || !isSameKind(result.scene, scene)) return nothing;
  if (projection.method === "predicted") return { ...nothing, result, hasTrueDistances: true };
  if (projection.method === "margin") {
    const margin = result.fit?.margin && state.projected?.margin;
    if (!margin) return nothing;
    const line = { w: [1 / margin, 0], b: 0, scaling: NO_SCALING };
    return { result, line, solverScaling: null, hasTrueDistances: true };
  }
  const { fit, scaling } = result;
  const isLinear = result.scene.model.space === "linear";
  const line = isLinear && fit?.w && fit.margin ? projection.lineOf({ w: fit.w, b: fit.b }, scaling) : null;
  return {
    result: line || result.tracedIn === projection.name ? result : null,
    line,
    solverScaling: isLinear && projection === PLAIN ? (scaling ?? NO_SCALING) : null,
    hasTrueDistances: widthOf(scene) <= 2 && projection.method === "slice",
  };
}

/** @param {Store} store */
export function mountInputPlot(store) {
  const plot = new PlanePlot(store, byId("input-figure"), {
    projection: () => ({ ...projectionInView(store.state), axisNames: symbolsOf(store.state) }),
    view: () => viewInUse(store.state),
    setView: (view) =>
      methodInView(store.state) === "slice"
        ? store.setView(widthOf(store.state.scene) === 1 ? { ...store.state.scene.view, x1: view.x1 } : view)
        : store.set({ projectedView: view }),
    fit() {
      const projected = projectedBy(store.state, methodInView(store.state));
      if (!projected) return fitView(store);
      const view = fittedView(projected, store.state.scene);
      store.set({ projected: { ...projected, view }, projectedView: null });
    },
    onResize() {
      // While this plot is hidden, keep solving for its last size.
      const plotSize = plot.size ?? store.state.plotSize;
      const [{ scene }, { method, project }] = [store.state, projectionInView(store.state)];
      // A resize moves the plot anyway, so use it to make room for marks that touch the edge.
      const { viewport } = plot;
      const isTight =
        plot.size &&
        method === "slice" &&
        scene.points.some(({ at }) => !viewport.shows(viewport.toPixels(project(at)), EDGE));
      store.set({ plotSize, ...(isTight && { scene: withPortableView({ scene, plotSize: null }) }) });
    },
    buttons: byId("toolbar"),
  });
  const glide = new Glide(() => plot.redraw());
  plot.surface.addEventListener("pointerdown", () => glide.finish());
  /** @type {{projection: InputProjection, state: State} | undefined} */
  let drawn;
  /** Whether the picture waits for the points, as it does when they come from another view. */
  let isNewView = false;

  plot.render((state) => {
    const [{ viewport }, projection] = [plot, projectionInView(state)];
    const { name, isPending } = projection;
    if (drawn && projection !== drawn.projection && isSameData(drawn.state.scene, state.scene)) {
      const isOther = name !== drawn.projection.name || isPending !== drawn.projection.isPending;
      // A change of the model, as by a slider, is followed at once. So is a drag.
      const [now, before] = [state, drawn.state].map((each) => projectedBy(each, name));
      const isRefitted = now && before?.scene.model === now.scene.model && now.places !== before.places;
      // One glide after another, as from a slider or a held key, would leave the points behind.
      if (isOther || (isRefitted && !state.isDragging && !glide.isRecent)) {
        glide.start(plot.marks);
        isNewView = isOther;
      } else if (isRefitted) glide.skip();
    }
    drawn = { projection, state };
    const { progress, toPixels } = glide.advance(
      (at) => viewport.toPixels(projection.project(at)),
      isPending,
    );
    const hasArrived = String(progress === 1 || (isPending && state.failure !== null));
    if (plot.surface.dataset.arrived !== hasArrived) plot.surface.dataset.arrived = hasArrived;
    plot.draw(state, {
      ...svmIn(state, projection),
      names: axisWords(state),
      tested: testPointsOf(state),
      projection,
      lineOf: projection.lineOf,
      toPixels,
      liftProgress: isNewView || isPending ? progress : 1,
      isInput: projection.unproject !== null,
    });
  });
}
