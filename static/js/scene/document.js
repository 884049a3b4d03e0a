/** The scene as versioned JSON. docs/scene-format.md describes it; every release must go on reading it. */

import { config } from "../config.js";
import { DEFAULT_VIEW, openingScene, pointsFrom } from "./scene.js";

/**
 * @typedef {object} PanelSettings what the panels remember, under the names that are stored
 * @property {number} angle
 * @property {Pair | null} through
 * @property {boolean} show_svm
 * @property {boolean} show_fan
 * @property {string} loss
 * @property {"l2" | "l1" | "none"} penalty
 * @property {number} lambda
 * @property {boolean} all_losses
 * @property {number} theta
 * @property {number} shatter_points
 * @typedef {{scene: Scene, panel: string | null, panelSettings: PanelSettings}} Setup what a link restores
 */

/** @param {Scene} scene */
export const toDocument = ({ points, lesson, ...rest }) => ({
  format: config.scene.format,
  version: config.scene.version,
  points: points.map((point) => point.at),
  labels: points.map((point) => point.sign),
  ...rest,
  ...(lesson && { lesson }),
});

/** @returns {Setup} */
export const openingSetup = () => ({
  scene: openingScene(),
  panel: null,
  panelSettings: config.panelSettings,
});

/** @param {Setup} setup */
export const setupToDocument = ({ scene, panel, panelSettings }) => ({
  ...toDocument(scene),
  ...(panel && { panel, panel_settings: panelSettings }),
});

/**
 * @param {any} checked a document that the API gave, or that passed the check of the page's own storage
 * @returns {Setup}
 */
export function setupFromDocument(checked) {
  const { points, labels, model, names = {}, recipe = null, lesson = null, panel } = checked;
  const { x1, x2, stretch } = checked.view ?? DEFAULT_VIEW;
  return {
    scene: {
      points: pointsFrom(points, labels),
      model: { ...config.scene.model, ...model },
      view: { x1, x2, ...(stretch && { stretch }) },
      names,
      recipe,
      lesson,
    },
    panel: Object.hasOwn(config.panels, panel) ? panel : null,
    panelSettings: { ...config.panelSettings, ...checked.panel_settings },
  };
}
