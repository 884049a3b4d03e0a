/** The main plot, of input space. */

import { byId } from "../dom.js";
import { withPortableView } from "../scene/auto-fit.js";
import { fitView } from "../scene/edits.js";
import { PlanePlot } from "./plane-plot.js";
import { INPUT_PROJECTION, NO_SCALING } from "./projection.js";
import { testPointsOf } from "./test-points.js";

/** In pixels. A mark nearer to the edge than this is clipped. */
const EDGE = 7;

/** @param {Store} store */
export function mountInputPlot(store) {
  const plot = new PlanePlot(store, byId("input-figure"), {
    projection: () => INPUT_PROJECTION,
    view: () => store.state.scene.view,
    setView: (view) => store.setView(view),
    fit: () => fitView(store),
    onResize() {
      // While this plot is hidden, keep solving for its last size.
      const plotSize = plot.size ?? store.state.plotSize;
      const { scene } = store.state;
      // A resize moves the plot anyway, so use it to make room for marks that touch the edge.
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
