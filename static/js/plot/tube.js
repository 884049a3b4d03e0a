/** A regression's curve and its tube: their picture, the slacks, the gauge of ε, and dragging an edge. */

import { changeModel } from "../scene/edits.js";
import { shownModel } from "../shown-model.js";
import { projectionInView } from "../shown-projection.js";
import { formatNumber } from "../text/numbers.js";
import { drawArrow, drawSlackLines } from "./annotations.js";
import { between } from "./geometry.js";
import { markNear } from "./marks.js";
import { roundTo } from "./ticks.js";

/**
 * @import {InputProjection} from "../shown-projection.js"
 * @typedef {{curve: Api<"Curve">, halfWidth: number, unit?: number}} Tube in the plot's units. `unit` is that of a standardized ε.
 */

/** How near to an edge a drag must start, in pixels. */
const REACH = { fine: 7, touch: 16 };
/** How far across the plot the gauge may stand, in the order that is tried. */
const GAUGE_PLACES = [0.86, 0.14, 0.78, 0.22, 0.7, 0.3, 0.62, 0.38, 0.54, 0.46];

/** @type {(result: Result | null, projection: InputProjection, window: Rectangle) => Tube | null} */
export function tubeOf(result, { method, name }, { x1 }) {
  const { tube: halfWidth, curve: traced, target_scaling: scaling } = result?.fit ?? {};
  const curve = method === "predicted" ? { x: x1, f: x1 } : result?.tracedIn === name && traced;
  return curve && halfWidth !== undefined ? { curve, halfWidth, unit: scaling?.scale } : null;
}

/** @type {(curve: Api<"Curve">, halfWidth?: number) => import("./contours.js").Picture} without `halfWidth`, it has no tube */
export function pictureOfCurve({ x, f }, halfWidth = 0) {
  /** @type {Pair[][]} */
  const runs = [[]];
  for (const [index, value] of f.entries()) {
    if (value === null) runs.push([]);
    else runs[runs.length - 1].push([x[index], value]);
  }
  const boundary = runs.filter((run) => run.length > 1);
  /** @type {(run: Pair[], side: number) => Pair[]} */
  const edge = (run, side) => run.map(([across, up]) => [across, up + side * halfWidth]);
  const edges = halfWidth ? boundary.map((run) => [edge(run, 1), edge(run, -1).reverse()]) : [];
  return {
    bounds: [],
    contours: { negative_margin: [], boundary, positive_margin: edges.flat() },
    regions: { negative_margin: [], boundary: [], positive_margin: edges.map((both) => both.flat()) },
  };
}

/** @type {(curve: Api<"Curve">, across: number) => number} NaN where it has no value */
function heightAt({ x, f }, across) {
  const next = x.findIndex((each) => each > across);
  if (next < 1) return Number.NaN;
  const share = (across - x[next - 1]) / (x[next] - x[next - 1]);
  return between([f[next - 1] ?? Number.NaN], [f[next] ?? Number.NaN], share)[0];
}

/** @type {(tube: Tube, viewport: Viewport, x: number, side: number) => Pair} in pixels. The side is ±1 for an edge, and 0 for the curve. */
function pixelsAt({ curve, halfWidth }, viewport, x, side) {
  const [across] = viewport.fromPixels([x, 0]);
  return [x, viewport.toPixels([across, heightAt(curve, across) + side * halfWidth])[1]];
}

/** @type {(painter: Painter, viewport: Viewport, tube: Tube, marks: Mark[]) => void} from each point outside it to the nearer edge */
export function drawTubeSlacks(painter, viewport, tube, marks) {
  const bounded = marks.filter(({ supportStatus }) => supportStatus === "bounded");
  drawSlackLines(painter, bounded, ({ at: [x, y] }) => {
    const [upper, lower] = [1, -1].map((side) => pixelsAt(tube, viewport, x, side));
    return y < upper[1] ? upper : y > lower[1] ? lower : null;
  });
}

/** @type {(painter: Painter, viewport: Viewport, tube: Tube, marks: Mark[]) => void} an arrow from the curve to an edge, where no point is */
export function drawGauge(painter, viewport, tube, marks) {
  const { scale, colours } = painter.style;
  if (viewport.height < 200 * scale || !tube.halfWidth) return;
  const text = `${tube.unit ? "±" : "ε = "}${formatNumber(tube.halfWidth)}`;
  const [look, halfText] = [{ colour: colours.ink, hasBackground: true }, painter.widthOf(text) / 2];
  for (const x of GAUGE_PLACES.map((share) => share * viewport.width))
    for (const side of [1, -1]) {
      const [centre, edge] = [0, side].map((each) => pixelsAt(tube, viewport, x, each));
      const ends = [x - halfText, x, x + halfText];
      // The label stands clear of a sloping edge, too.
      const outermost = Math.min(...ends.map((end) => side * pixelsAt(tube, viewport, end, side)[1]));
      const y = side * (outermost - 16 * scale);
      const covered = /** @type {Pair[]} */ ([centre, edge, ...ends.map((end) => [end, y])]);
      const isClear =
        Math.abs(y - edge[1]) < 48 * scale &&
        covered.every((at) => viewport.shows(at, 14 * scale) && !markNear(marks, at, 18 * scale));
      if (!isClear || !painter.labels.isFree(painter.areaOf(text, [x, y], look))) continue;
      if (Math.abs(edge[1] - centre[1]) > 16 * scale)
        for (const tip of [centre, edge]) drawArrow(painter, between(centre, edge, 0.5), tip, 1.1);
      else painter.stroke([[centre, edge]], { colour: colours.ink, width: 1.1 });
      return painter.text(text, [x, y], look);
    }
}

/** @type {(plot: import("./plane-plot.js").PlanePlot, press: import("./gestures.js").Press) => ((at: Pair) => void) | null} what a drag does, if it starts on an edge */
export function grabEdge(plot, press) {
  const { store, viewport, style } = plot;
  const { svm, layers, isFaint } = shownModel(store.state);
  const isOffered = store.state.canEdit && store.state.tool === "add" && layers.margins && !isFaint;
  const tube = isOffered && tubeOf(svm, projectionInView(store.state), viewport.window);
  if (!tube) return null;
  const [x, y] = press.at;
  const side = y < pixelsAt(tube, viewport, x, 0)[1] ? 1 : -1;
  const [left, edge, right] = [x - 1, x, x + 1].map((across) => pixelsAt(tube, viewport, across, side)[1]);
  const distance = Math.abs(y - edge) / Math.hypot(1, (right - left) / 2);
  if (!(distance <= (press.isTouch ? REACH.touch : REACH.fine) * style.scale)) return null;
  const { unit = 1 } = tube;
  const step = 10 ** Math.floor(Math.log10(viewport.pixel[1] / unit));
  // The curve moves with ε, so measuring from where it now is could make ε run away from the pointer.
  return ([, now]) => {
    const halfWidth = Math.abs(side * tube.halfWidth + (y - now) * viewport.pixel[1]);
    changeModel(store, { epsilon: roundTo(halfWidth / unit, step), nu: undefined }, press);
  };
}
