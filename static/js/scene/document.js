/** The scene as versioned JSON. docs/scene-format.md describes it; every release must go on reading it. */

import { config } from "../config.js";
import { fitToAllPoints, withPortableView } from "./auto-fit.js";
import { DEFAULT_VIEW, openingScene, pointsFrom, sampleWeightsOf, widthOf } from "./scene.js";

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
 * @property {"fresh" | "split" | "k_fold" | "own" | null} test_method
 * @property {number | null} test_seed
 * @property {boolean | null} show_tested
 * @property {boolean | null} show_doubts
 * @property {"kernel" | "C" | "gamma" | "both" | null} vary
 * @property {number[] | null} shown_features
 * @property {number | null} w_length
 * @property {number[] | null} own_alphas
 * @property {"smo" | "subgradient" | "perceptron" | null} method
 * @property {number | null} step
 * @property {number | null} step_size
 * @property {number | null} draws
 * @property {number | null} dimension
 * @property {number | null} least_margin
 * @property {Pair[][] | null} drawing
 * @property {string | null} chart
 * @property {boolean | null} hide_space
 * @typedef {object} Setup what a link restores
 * @property {Scene} scene
 * @property {string | null} panel
 * @property {PanelSettings} panelSettings
 * @property {Preferences["notation"]} [notation]
 */

export const VERSIONS = [1, 2];

/** @type {(scene: Scene) => number} the lowest that holds the scene, so that older releases open what they can */
const versionOf = (scene) =>
  widthOf(scene) !== 2 || scene.projection || scene.recipe?.noisy_features !== undefined ? 2 : 1;

/** @param {Scene} scene */
export function toDocument(scene) {
  const { points, lesson, lesson_step, test, pinned, on_line, real, projection, ...rest } = scene;
  return {
    format: config.scene.format,
    version: versionOf(scene),
    points: points.map((point) => point.at),
    labels: points.map((point) => point.classIndex),
    ...(sampleWeightsOf(points) && { weights: sampleWeightsOf(points) }),
    ...rest,
    ...(real && { real }),
    ...(projection && { projection }),
    ...(test && { test }),
    ...(pinned && { pinned }),
    ...(on_line && { on_line }),
    ...(lesson && { lesson }),
    ...(lesson && lesson_step && { lesson_step }),
  };
}

/** @returns {Setup} */
export const openingSetup = () => ({
  scene: openingScene(),
  panel: null,
  panelSettings: config.panelSettings,
});

/**
 * What each destination holds besides the scene's own fields, which all hold. docs/scene-format.md repeats it.
 * `tab` is what a reload and leaving a lesson restore. `browser` is what a new tab and the recent scenes restore.
 */
const HOLDS = {
  link: { settings: true, panel: true, lesson: true, notation: true, paddedView: true },
  file: { settings: true, panel: true, lesson: true, notation: true, paddedView: true },
  tab: { settings: true, panel: true, lesson: true, notation: false, paddedView: false },
  browser: { settings: true, panel: false, lesson: false, notation: false, paddedView: false },
};

/**
 * @param {keyof typeof HOLDS} destination
 * @param {Pick<State, "scene" | "panelSettings"> & Partial<State>} state
 */
export function documentFor(destination, state) {
  const holds = HOLDS[destination];
  const scene = holds.paddedView ? withPortableView(state) : state.scene;
  const panel = holds.panel && state.panel;
  const hasSettings = panel || JSON.stringify(state.panelSettings) !== JSON.stringify(config.panelSettings);
  const isNew = panel === "weights" || (holds.settings && state.panelSettings.drawing);
  return {
    ...toDocument(holds.lesson ? scene : { ...scene, lesson: null }),
    ...(isNew && { version: 2 }),
    ...(panel && { panel }),
    ...(holds.settings && hasSettings && { panel_settings: state.panelSettings }),
    ...(holds.notation && { notation: state.preferences?.notation }),
  };
}

/**
 * @param {any} checked a scene document that the API or `validationError` has validated
 * @returns {Setup}
 */
export function setupFromDocument(checked) {
  const {
    points,
    labels,
    weights,
    model,
    names = {},
    recipe = null,
    test = null,
    lesson = null,
    panel,
  } = checked;
  const { x1, x2, stretch } = checked.view ?? DEFAULT_VIEW;
  const scene = {
    points: pointsFrom(points, labels, weights),
    model: { ...config.scene.model, ...model },
    view: { x1, x2, ...(stretch && { stretch }) },
    names,
    recipe,
    real: checked.real ?? null,
    projection: checked.projection ?? null,
    test,
    pinned: checked.pinned ? { ...config.scene.model, ...checked.pinned } : null,
    on_line: checked.on_line === true,
    lesson,
    lesson_step: checked.lesson_step ?? 0,
  };
  // The default view means that the author never zoomed, and saw every point on a wider screen.
  const isDefault = String([x1, x2]) === String([DEFAULT_VIEW.x1, DEFAULT_VIEW.x2]);
  return {
    scene: isDefault && widthOf(scene) === 2 ? fitToAllPoints(scene) : scene,
    notation: checked.notation,
    panel: Object.hasOwn(config.panels, panel) ? panel : null,
    panelSettings: { ...config.panelSettings, ...checked.panel_settings },
  };
}
