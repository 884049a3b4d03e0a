/** The main plot: the points as they were given. */

import { byId } from "../dom.js";
import { fitView } from "../scene/edits.js";
import { INPUT_LENS, NO_SCALING } from "./lens.js";
import { PlanePlot } from "./plane-plot.js";

/** @param {Store} store */
export function mountInputPlot(store) {
  const plot = new PlanePlot(store, byId("input-figure"), {
    lens: () => INPUT_LENS,
    view: () => store.state.scene.view,
    setView: (view) => store.look(view),
    fit: () => fitView(store),
    onResize: () => store.set({ plotSize: plot.size }),
  });

  plot.render((state) => {
    const [{ viewport }, { result }] = [plot, state];
    plot.draw(state, {
      names: state.scene.names,
      tested: state.tested,
      result,
      solvedIn: result?.scene.model.space === "linear" ? (result.reply.scaling ?? NO_SCALING) : null,
      toPixels: (at) => viewport.toPixels(at),
      arrival: 1,
      isInput: true,
    });
  });
}
