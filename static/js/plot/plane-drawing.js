/** Draws a 2D plot, from back to front. */

import { drawCommonPoint, drawHulls, drawMeasures, drawSlacks } from "./annotations.js";
import { drawAxisNames, drawGrid, drawNumberLine, drawTicks } from "./axes.js";
import { canCountStacks, drawStacks } from "./coincident-points.js";
import {
  drawContours,
  drawRegions,
  mapLevels,
  pictureOfConstant,
  pictureOfLine,
  withoutHiddenLayers,
} from "./contours.js";
import { corners, inPlane, unscaled } from "./geometry.js";
import { drawHighlighted, markRadius } from "./marks.js";
import { drawBorders, drawClassRegions, drawMachineLines } from "./multiclass-regions.js";
import { drawPinned, drawUserBoundary } from "./other-boundaries.js";
import { inItalics } from "./painter.js";
import { drawTestPoints } from "./test-points.js";

/**
 * @import {Picture} from "./contours.js"
 * @import {MarkLayer} from "./mark-layer.js"
 * @typedef {object} Axes
 * @property {Viewport} viewport
 * @property {string[]} axisNames
 * @property {Names} [names]
 * @property {Tested | null} [tested]
 * @property {Result | null} result
 * @property {Scaling | null} solverScaling the solver's scaling, if the SVM was solved in this plot's plane
 * @property {(at: Pair) => Pair} toPixels from input space
 * @property {Mark[]} marks
 * @property {MarkLayer} layer
 * @property {number} liftProgress below 1 while the points are animating from input space
 * @property {Pair | null} cursor the keyboard cursor, in pixels
 * @property {HTMLElement} surface
 * @property {boolean} isInput whether this is the plot of input space
 * @typedef {object} Overlay a panel's drawing
 * @property {(painter: Painter, axes: Axes) => void} draw
 * @property {"rings" | "emphasis" | "fit"} [hides] which part of the SVM's drawing it replaces; "emphasis" fades the SVM
 * @property {boolean} [isUnproved] whether it draws a fit of its own that is not proved optimal
 * @property {boolean} [isAboutFit] whether it explains the SVM's fit, and so replaces the slacks
 */

const FAINT = 0.3;

/** @param {State} state */
export const overlayOf = (state) => state.overlays[state.panel ?? ""];

/**
 * What the open panel's overlay leaves visible of the SVM. The plot and both legends follow this.
 * @param {State} state
 */
export function visibleUnderOverlay(state) {
  const hides = overlayOf(state)?.hides;
  return { showsFit: hides !== "fit", showsRings: !hides };
}

/** @type {(painter: Painter, state: State, axes: Axes) => void} */
export function drawPlane(painter, state, axes) {
  const { context, style } = painter;
  const overlay = overlayOf(state);
  const { viewport, solverScaling, liftProgress } = axes;
  const { showsFit, showsRings } = visibleUnderOverlay(state);
  const result = showsFit ? axes.result : null;
  /** @type {Mark[]} */
  const marks =
    !showsRings || state.hiddenLayers.includes("support")
      ? axes.marks.map((mark) =>
          mark.supportStatus === "absent" ? mark : { ...mark, supportStatus: "plain" },
        )
      : axes.marks;
  const fit = result?.fit;
  const line =
    solverScaling && fit?.w && fit.margin ? { w: inPlane(fit.w), b: fit.b, scaling: solverScaling } : null;
  const toPixels = (/** @type {number[]} */ position) => viewport.toPixels(position);
  const emphasis = overlay?.hides === "emphasis" ? FAINT : 1;
  const lateOpacity = Math.max(0, 5 * liftProgress - 4);

  /** @type {Picture | null} */
  let picture = null;
  if (line) picture = pictureOfLine(line, viewport.window);
  else if (fit?.margin === null) picture = pictureOfConstant(fit, viewport.window);
  else if (fit) picture = { bounds: corners(result.window), contours: fit.contours, regions: fit.regions };
  const isWhole = !state.hiddenLayers.length;
  if (picture && !isWhole) picture = withoutHiddenLayers(picture, state.hiddenLayers);
  const vote = result?.reply.regions && !state.hiddenLayers.includes("boundary") ? result : null;
  const showsDoubts = Boolean(state.panelSettings.show_doubts);
  const witnessPoint = solverScaling && result?.witness?.hulls && result.witness.point;
  const common = witnessPoint && toPixels(unscaled(solverScaling, witnessPoint));

  context.save();
  context.beginPath();
  context.rect(0, 0, painter.whole(viewport.width), painter.whole(viewport.height));
  context.clip();
  painter.faded(lateOpacity, () => {
    painter.layer = "regions";
    painter.faded(emphasis, () => picture && drawRegions(painter, picture, toPixels));
    if (vote && axes.isInput) drawClassRegions(painter, vote, viewport);
    if (axes.isInput && result?.reply.undefined)
      painter.fill(
        result.reply.undefined.map((ring) => ring.map(toPixels)),
        style.colours.surface,
      );
    painter.layer = "axes";
    if (axes.axisNames.length > 1) {
      drawGrid(painter, viewport, state.preferences.snap);
      drawTicks(painter, viewport);
    } else drawNumberLine(painter, viewport);
    if (axes.isInput && state.scene.on_line)
      painter.stroke([viewport.window.x1.map((x) => toPixels([x, 0]))], {
        colour: style.colours.muted,
        width: 1.5,
      });
    painter.layer = "measures";
    if (result && common && isWhole) drawHulls(painter, result, axes.toPixels, common);
    if (line && isWhole && !overlay?.isAboutFit) drawSlacks(painter, viewport, line, marks);
    painter.faded(emphasis, () => picture && drawContours(painter, mapLevels(picture.contours, toPixels)));
    painter.layer = "boundary";
    if (vote && axes.isInput) drawBorders(painter, vote, viewport, showsDoubts);
    if (vote && solverScaling && (showsDoubts || !axes.isInput))
      drawMachineLines(painter, vote, viewport, solverScaling);
    painter.layer = "pinned boundary";
    if (axes.isInput && !state.hiddenLayers.includes("boundary"))
      drawPinned(painter, state.pinnedAnswer, viewport);
    if (axes.isInput && state.userBoundary) drawUserBoundary(painter, state.userBoundary, viewport);
  });
  // During the animation, the contours move with the points and straighten out.
  if (fit && isWhole && liftProgress < 1) drawContours(painter, mapLevels(fit.contours, axes.toPixels));
  painter.layer = "axes";
  drawAxisNames(painter, viewport, axes.axisNames.map(inItalics), axes.names);
  const visible = marks.filter(({ at }) => viewport.shows(at, -30));
  painter.faded(lateOpacity, () => {
    // An overlay that shows another fit, or explains this one, would reveal hidden layers.
    const revealsFit = overlay?.isAboutFit || (overlay?.hides && overlay.hides !== "fit");
    const hasOverlay = overlay && (isWhole || !revealsFit);
    painter.layer = hasOverlay ? "panel" : "measures";
    if (hasOverlay) overlay.draw(painter, axes);
    else if (line && picture && isWhole)
      drawMeasures(painter, viewport, line, picture.contours.boundary[0], visible);
  });
  const radius = markRadius(visible.length, viewport, style);
  // Separate test points go behind the training points. Held-out ones are drawn over them, below.
  if (axes.tested && !axes.tested.indices) drawTestPoints(painter, axes.tested, toPixels, radius);
  // Draw the hovered point separately, so that dragging it does not invalidate the cached layer.
  const resting = visible.filter(({ point }) => point.id !== state.hovered);
  axes.layer.draw(painter, resting, radius, viewport);
  if (axes.tested?.indices) drawTestPoints(painter, axes.tested, toPixels, radius);
  drawHighlighted(painter, visible, state);
  if (canCountStacks(state)) drawStacks(painter, visible, radius, viewport);
  painter.faded(lateOpacity, () => {
    painter.layer = "measures";
    if (common && isWhole) drawCommonPoint(painter, viewport, common, visible);
  });
  painter.layer = "panel";
  if (axes.cursor) drawCursor(painter, axes.cursor);
  if (state.probe) drawCursor(painter, axes.toPixels(state.probe));
  context.restore();
}

/** @type {(painter: Painter, at: Pair) => void} */
function drawCursor(painter, [x, y]) {
  const { scale, colours } = painter.style;
  const arms = [
    [1, 0],
    [-1, 0],
    [0, 1],
    [0, -1],
  ].map(([dx, dy]) =>
    [4, 14].map((reach) => /** @type {Pair} */ ([x + dx * reach * scale, y + dy * reach * scale])),
  );
  painter.stroke(arms, { colour: colours.surface, width: 4 });
  painter.stroke(arms, { colour: colours.ink, width: 1.8 });
}
