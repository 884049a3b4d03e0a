/** The main plot: the points as they were given. */

import { byId } from "../dom.js";
import { fitView } from "../scene/edits.js";
import { INPUT_LENS, NO_SCALING } from "./lens.js";
import { marksOf } from "./marks.js";
import { drawPlane } from "./plane-drawing.js";
import { PlanePlot } from "./plane-plot.js";

/**
 * @import {Pair} from "../scene/scene.js"
 * @import {Store} from "../store.js"
 */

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
    const { viewport } = plot;
    const { result } = state;
    const toPixels = (/** @type {Pair} */ at) => viewport.toPixels(at);
    plot.marks = marksOf(state, (point) => toPixels(point.at));
    plot.publishWindow();
    drawPlane(plot.newPen(), state, {
      viewport,
      axes: INPUT_LENS.axes,
      names: state.scene.names,
      tested: state.tested,
      result,
      solvedIn: result?.scene.model.space === "linear" ? (result.reply.scaling ?? NO_SCALING) : null,
      toPixels,
      marks: plot.marks,
      layer: plot.layer,
      arrival: 1,
      cursor: plot.cursor && state.selected === null ? toPixels(plot.cursor) : null,
      isSnapping: state.preferences.snap,
      gutter: plot.gutter,
      surface: plot.surface,
      isInput: true,
    });
  });
}
