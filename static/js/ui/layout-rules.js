/** Decides the layout from the state: the input plot, at most one companion view, the lesson and the controls. */

import { config } from "../config.js";
import { hidesCompanion } from "../lessons/state.js";
import { companionOf, hasWholePlane } from "../plot/projection.js";
import { hasTypedBoundary } from "../shown-model.js";

/** @type {(width: number, height: number, isPresenting: boolean, hasLesson: boolean) => State["layout"]} */
export function layoutFor(width, height, isPresenting, hasLesson) {
  const isLandscape = width >= 540 && width > height;
  if (config.isEmbedded) {
    if (height < (width < 540 ? 350 : 280)) return "tiny";
    if (width < 640 && !isLandscape) return "stack";
    return hasLesson || height < 480 ? "split" : "strip";
  }
  if (!isLandscape) return "stack";
  return isPresenting || (width >= 1000 && height >= 460) ? "columns" : "split";
}

/** @param {State} state */
export const hasSheet = ({ layout }) => layout === "stack" || layout === "split";

/**
 * The companion: a panel's name, "space", "features" or nothing.
 * @param {State} state
 */
export function viewOf(state) {
  if (state.featureList) return "features";
  if (hidesCompanion(state)) return null;
  const space = companionOf(state);
  const view = state.panel ?? (space === "none" || state.panelSettings.hide_space ? null : "space");
  // Only a 2D plot can hide layers. Any other view would reveal them.
  return state.hiddenLayers.length && !(view === "space" && space === "flat") ? null : view;
}

/**
 * Whether the feature plot replaces the input plot, because the open panel draws in feature space.
 * @param {State} state
 */
export const isPlaneInFront = (state) =>
  Boolean(config.panels[state.panel ?? ""]?.needs_plane) && !hasTypedBoundary(state) && hasWholePlane(state);

/**
 * @param {State} state
 * @returns {Record<State["sheet"], boolean>} which are on screen
 */
export function shownParts(state) {
  const { layout, scene, enlarged, preferences } = state;
  const lesson = Boolean(scene.lesson);
  const controls = !config.isEmbedded || /task|data|space|margin/.test(document.body.dataset.controls ?? "");
  const view = viewOf(state) !== null;
  const hasSide = !preferences.projector || state.showsSide;
  if (layout === "tiny" || enlarged === "plot" || (hasSheet(state) && !hasSide))
    return { lesson: false, controls: false, view: false };
  if (!hasSheet(state))
    return {
      lesson: hasSide && lesson,
      controls: hasSide && controls && (!lesson || state.showsAllControls),
      view,
    };
  const offered = { lesson, controls, view };
  const turn = /** @type {const} */ ([state.sheet, "lesson", "controls", "view"]).find(
    (name) => offered[name],
  );
  return { lesson: turn === "lesson", controls: turn === "controls", view: turn === "view" };
}
