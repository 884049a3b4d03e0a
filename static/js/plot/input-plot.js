/** The main plot: the points as they were given. */

import { byId } from "../dom.js";
import { withPortableView } from "../scene/auto-fit.js";
import { fitView } from "../scene/edits.js";
import { PlanePlot } from "./plane-plot.js";
import { INPUT_PROJECTION, NO_SCALING } from "./projection.js";
import { testPointsOf } from "./test-points.js";

/** In pixels. A mark nearer to the edge is cut by it. */
const EDGE = 7;

/** @param {Store} store */
export function mountInputPlot(store) {
  const plot = new PlanePlot(store, byId("input-figure"), {
    projection: () => INPUT_PROJECTION,
    view: () => store.state.scene.view,
    setView: (view) => store.setView(view),
    fit: () => fitView(store),
    onResize() {
      // While another view has its place, the SVM is still solved for the plot as it last was.
      const plotSize = plot.size ?? store.state.plotSize;
      const { scene } = store.state;
      // A mark may touch the edge where it was put. The plot changes anyway, so now it gets some room.
      const { viewport } = plot;
      const isTight =
        plot.size && scene.points.some(({ at }) => !viewport.shows(viewport.toPixels(at), EDGE));
      store.set({ plotSize, ...(isTight && { scene: withPortableView({ scene, plotSize: null }) }) });
    },
    buttons: byId("toolbar"),
  });

  plot.render((state) => {
    const [{ viewport }, { result }] = [plot, state];
    plot.draw(state, {
      names: state.scene.names,
      tested: testPointsOf(state),
      result,
      solverScaling: result?.scene.model.space === "linear" ? (result.scaling ?? NO_SCALING) : null,
      toPixels: (at) => viewport.toPixels(at),
      liftProgress: 1,
      isInput: true,
    });
  });
}
