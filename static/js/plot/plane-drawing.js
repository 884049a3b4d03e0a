/** Draws a 2D plot, from back to front. */

import { hasTarget, isAgainstOrigin, squaresSlack, taskOf } from "../scene/tasks.js";
import { shownModel, shownProbe } from "../shown-model.js";
import { PLAIN } from "../shown-projection.js";
import { drawHulls, drawMeasures, drawNamedPlace, drawSlacks } from "./annotations.js";
import { drawAxisNames, drawGrid, drawNumberLine, drawTicks } from "./axes.js";
import { canCountStacks, drawStacks } from "./coincident-points.js";
import {
  drawContours,
  drawRegions,
  mapLevels,
  pictureOfConstant,
  pictureOfInliers,
  pictureOfLine,
  withoutHiddenLayers,
} from "./contours.js";
import { corners, inPlane, unscaled } from "./geometry.js";
import { drawHighlighted, markRadius } from "./marks.js";
import { drawBorders, drawClassRegions, drawMachineLines } from "./multiclass-regions.js";
import { drawDotted, drawUserBoundary, namePinned, pinnedBoundary } from "./other-boundaries.js";
import { inItalics } from "./painter.js";
import { drawTestPoints } from "./test-points.js";
import { drawGauge, drawTubeSlacks, pictureOfCurve, tubeOf } from "./tube.js";

/**
 * @import {Line, Picture} from "./contours.js"
 * @import {InputProjection} from "../shown-projection.js"
 * @import {MarkLayer} from "./mark-layer.js"
 * @typedef {object} Axes
 * @property {Viewport} viewport
 * @property {string[]} axisNames
 * @property {Names} [names]
 * @property {Tested | null} [tested]
 * @property {Result | null} result
 * @property {InputProjection} [projection] the main plot's
 * @property {Line | null} line the SVM's f, if it is linear in this plot
 * @property {InputProjection["lineOf"]} lineOf
 * @property {boolean} hasTrueDistances whether a point is drawn as far from `line` as it really is
 * @property {Scaling | null} solverScaling the solver's scaling, if the SVM was solved in this plot's plane
 * @property {(at: Row) => Pair} toPixels from input space
 * @property {Mark[]} marks
 * @property {MarkLayer} layer
 * @property {number} liftProgress below 1 while the points are on their way from another view
 * @property {Pair | null} cursor the keyboard cursor, in pixels
 * @property {HTMLElement} surface
 * @property {boolean} isInput whether this is a plane of the input space
 */

const FAINT = 0.3;

/** @type {(painter: Painter, state: State, axes: Axes) => void} */
export function drawPlane(painter, state, axes) {
  const { context, style } = painter;
  const { viewport, solverScaling, liftProgress, marks } = axes;
  const { svm, isFaint, layers, isWhole, overlay } = shownModel(state);
  const result = svm && axes.result;
  const isExplained = layers.boundary && layers.margins && !isFaint;
  const fit = result?.fit;
  const line = fit && axes.line;
  const measured = isExplained && axes.hasTrueDistances ? line : null;
  const tube = axes.projection && tubeOf(result, axes.projection, viewport.window);
  const measuredTube = isExplained && axes.hasTrueDistances ? tube : null;
  const pinned = axes.projection && layers.boundary ? pinnedBoundary(state, axes.projection, viewport) : null;
  const isTraced = axes.isInput && result?.tracedIn === axes.projection?.name;
  const toPixels = (/** @type {number[]} */ position) => viewport.toPixels(position);
  const isPlain = axes.projection === PLAIN;
  const emphasis = isFaint ? FAINT : 1;
  const lateOpacity = Math.max(0, 5 * liftProgress - 4);

  const whole = tube ? pictureOfCurve(tube.curve, tube.halfWidth) : result && pictureOfFit(result, axes);
  const picture =
    whole && withoutHiddenLayers(whole, overlay?.shade ? { ...layers, margins: false } : layers);
  const own = overlay?.picture?.(axes);
  const front = own && withoutHiddenLayers(own, layers);
  const vote = result?.reply.regions && layers.boundary ? result : null;
  const showsDoubts = Boolean(state.panelSettings.show_doubts);
  const witnessPoint = solverScaling && result?.witness?.hulls && result.witness.point;
  const common =
    witnessPoint && layers.boundary && !isFaint && toPixels(unscaled(solverScaling, witnessPoint));

  context.save();
  context.beginPath();
  context.rect(0, 0, painter.whole(viewport.width), painter.whole(viewport.height));
  context.clip();
  painter.faded(lateOpacity, () => {
    painter.layer = "regions";
    if (overlay?.shade) overlay.shade(painter, axes);
    else if (front) drawRegions(painter, front, toPixels);
    else if (picture && !overlay?.picture && !overlay?.hasRegions)
      painter.faded(emphasis, () => drawRegions(painter, picture, toPixels));
    if (vote && axes.isInput && !overlay?.shade) drawClassRegions(painter, vote, viewport);
    if (isTraced && layers.boundary && result?.reply.undefined)
      painter.fill(
        result.reply.undefined.map((ring) => ring.map(toPixels)),
        style.colours.surface,
      );
    painter.layer = "axes";
    if (axes.axisNames.length > 1) drawGrid(painter, viewport, state.preferences.snap);
    else drawNumberLine(painter, viewport);
    if (isPlain && state.scene.on_line)
      painter.stroke([viewport.window.x1.map((x) => toPixels([x, 0]))], {
        colour: style.colours.muted,
        width: 1.5,
      });
    painter.layer = "measures";
    if (result && common && !overlay?.isAboutFit) drawHulls(painter, result, axes.toPixels, common);
    if (isWhole && !overlay?.isAboutFit) {
      if (measured) drawSlacks(painter, viewport, measured, marks, squaresSlack(state.scene));
      if (measuredTube) drawTubeSlacks(painter, viewport, measuredTube, marks);
    }
    painter.faded(emphasis, () => picture && drawContours(painter, mapLevels(picture.contours, toPixels)));
    if (front) drawContours(painter, mapLevels(front.contours, toPixels));
    painter.layer = "boundary";
    if (vote && axes.isInput) drawBorders(painter, vote, viewport, showsDoubts);
    if (vote && solverScaling && (showsDoubts || !axes.isInput))
      drawMachineLines(painter, vote, viewport, (f) => ({ ...f, w: inPlane(f.w), scaling: solverScaling }));
    else if (vote && showsDoubts && vote.scene.model.space === "linear")
      drawMachineLines(painter, vote, viewport, (f) => axes.lineOf(f, vote.scaling));
    painter.layer = "pinned boundary";
    if (pinned) drawDotted(painter, pinned.paths);
    if (isPlain && state.userBoundary) drawUserBoundary(painter, state.userBoundary, viewport);
  });
  // During the animation, the contours move with the points and straighten out.
  if (fit?.contours && !axes.projection && isExplained && liftProgress < 1)
    drawContours(painter, mapLevels(fit.contours, axes.toPixels));
  painter.layer = "axes";
  if (!axes.projection?.isPending)
    drawAxisNames(painter, viewport, axes.axisNames.map(inItalics), axes.names);
  // After the names, to which they give way.
  if (axes.axisNames.length > 1) painter.faded(lateOpacity, () => drawTicks(painter, viewport));
  const visible = marks.filter(({ at }) => viewport.shows(at, -30));
  painter.faded(lateOpacity, () => {
    painter.layer = overlay ? "panel" : "measures";
    if (overlay) overlay.draw(painter, axes);
    else if (measuredTube) drawGauge(painter, viewport, measuredTube, visible);
    else if (measured && picture)
      drawMeasures(painter, viewport, measured, picture.contours.boundary[0], visible);
  });
  painter.layer = "pinned boundary";
  if (pinned && liftProgress === 1) namePinned(painter, pinned, viewport, visible);
  const radius = markRadius(visible, visible.length, viewport, style);
  // Separate test points go behind the training points. Held-out ones are drawn over them, below.
  if (axes.tested && !axes.tested.indices) drawTestPoints(painter, axes.tested, axes.toPixels, radius);
  // Draw the hovered point separately, so that dragging it does not invalidate the cached layer.
  const resting = visible.filter(({ point }) => point.id !== state.hovered);
  axes.layer.draw(painter, resting, radius, viewport);
  if (axes.tested?.indices) drawTestPoints(painter, axes.tested, axes.toPixels, radius);
  painter.writeOnTop();
  drawHighlighted(painter, visible, state);
  // The legend explains the labels only while there are some.
  if (canCountStacks(state))
    axes.surface.classList.toggle("has-stack-labels", drawStacks(painter, visible, radius, viewport));
  painter.faded(lateOpacity, () => {
    painter.layer = "measures";
    if (common) drawNamedPlace(painter, viewport, common, "in both hulls", visible);
    if (solverScaling && result && isAgainstOrigin(result.scene))
      drawNamedPlace(painter, viewport, toPixels(unscaled(solverScaling, [0, 0])), "the origin", visible);
  });
  painter.layer = "panel";
  if (axes.cursor) drawCursor(painter, axes.cursor);
  const probe = shownProbe(state);
  if (probe) drawCursor(painter, axes.toPixels(probe));
  context.restore();
}

/** @type {(result: Result, axes: Axes) => Picture | null} of a boundary */
function pictureOfFit({ fit, scene, window: traced }, { line, viewport }) {
  if (!fit || hasTarget(scene)) return null;
  if (taskOf(scene) === "outliers") return pictureOfInliers(fit, traced);
  if (line) return pictureOfLine(line, viewport.window);
  if (fit.margin === null) return pictureOfConstant(fit, viewport.window);
  return { bounds: corners(traced), contours: fit.contours, regions: fit.regions };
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
