/** The scene as versioned JSON. docs/scene-format.md describes it; every release must go on reading it. */

import { config } from "../config.js";
import { fitToAllPoints, withOwnScales, withPortableView } from "./auto-fit.js";
import { DEFAULT_VIEW, pointsFrom, sampleWeightsOf } from "./scene.js";
import { columnsOf, fromColumns, hasClasses, hasTarget, taskOf, toColumns, widthOf } from "./tasks.js";

/**
 * @typedef {object} PanelSettings what the panels remember, under the names that are stored
 * @property {number} angle
 * @property {Pair | null} through
 * @property {boolean} show_svm
 * @property {boolean} show_fan
 * @property {string} loss
 * @property {string | null} regression_loss
 * @property {number | null} delta
 * @property {"l2" | "l1" | "none"} penalty
 * @property {number} lambda
 * @property {boolean} all_losses
 * @property {number} theta
 * @property {number} shatter_points
 * @property {"fresh" | "split" | "k_fold" | "own" | null} test_method
 * @property {number | null} test_seed
 * @property {boolean | null} show_tested
 * @property {number | null} folds
 * @property {number | null} threshold
 * @property {boolean | null} show_bayes
 * @property {Record<string, number[]> | null} search
 * @property {boolean | null} show_search
 * @property {string | null} boundary
 * @property {boolean | null} show_doubts
 * @property {"kernel" | "C" | "gamma" | "both" | null} vary
 * @property {number[] | null} shown_features
 * @property {number | null} w_length
 * @property {number[] | null} own_alphas
 * @property {"smo" | "subgradient" | "pegasos" | "perceptron" | null} method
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

/** Version 1 has none of these. */
const TASK_PARAMETERS = /** @type {const} */ (["nu", "loss", "epsilon", "shape", "standardize_target"]);

/** @type {(scene: Scene) => number} the lowest that holds the scene, so that older releases open what they can */
function versionOf(scene) {
  const { model, pinned, projection, recipe, names } = scene;
  const isNew =
    !hasClasses(scene) ||
    widthOf(scene) !== 2 ||
    projection ||
    (names?.target ?? names?.features ?? names?.image) ||
    recipe?.noisy_features !== undefined ||
    TASK_PARAMETERS.some((name) => (model[name] ?? pinned?.[name]) !== undefined);
  return isNew ? 2 : 1;
}

/** @type {(setting: [name: string, value: unknown]) => boolean} */
const isNewSetting = ([name, value]) =>
  value !== null &&
  name in config.sinceVersion2 &&
  RegExp(`^(${config.sinceVersion2[name]})`).test(String(value));

/** @type {(scene: Scene) => object | null | undefined} a document's slice does not count the target as a feature */
function storedProjection(scene) {
  if (!scene.projection || !hasTarget(scene)) return scene.projection;
  const { method, features, through } = scene.projection;
  return { method, feature: features?.[0], through: through?.slice(0, -1) };
}

/** @type {(stored: any, scene: Scene) => Scene["projection"]} the inverse of `storedProjection` */
function projectionFrom(stored, scene) {
  if (!stored || !hasTarget(scene)) return stored ?? null;
  const { method, feature, through } = stored;
  return {
    method,
    ...(feature !== undefined && { features: [feature, widthOf(scene) - 1] }),
    ...(through && { through: [...through, 0] }),
  };
}

/** @param {Scene} scene */
export function toDocument(scene) {
  const { task, points, lesson, lesson_step, test, pinned, on_line, real, projection, ...rest } = scene;
  return {
    format: config.scene.format,
    version: versionOf(scene),
    ...(!hasClasses(scene) && { task }),
    ...columnsOf(scene),
    ...(sampleWeightsOf(points) && { weights: sampleWeightsOf(points) }),
    ...rest,
    ...(real && { real }),
    ...(projection && { projection: storedProjection(scene) }),
    ...(test && { test: toColumns(scene, test.points, test.labels) }),
    ...(pinned && { pinned }),
    ...(on_line && { on_line }),
    ...(lesson && { lesson }),
    ...(lesson && lesson_step && { lesson_step }),
  };
}

/** @type {(task?: Task) => Setup} */
export const openingSetup = (task = "classify") => setupFromDocument(config.tasks[task].scene);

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
  const isNew =
    panel === "weights" || (holds.settings && Object.entries(state.panelSettings).some(isNewSetting));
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
  const { weights, model, names = {}, recipe = null, test, lesson = null, panel } = checked;
  const [task, { points, labels }] = [taskOf(checked), fromColumns(checked)];
  const { x1, x2, stretch } = checked.view ?? DEFAULT_VIEW;
  const defaults = config.tasks[task].scene.model;
  /** @type {Scene} */
  const scene = {
    task,
    points: pointsFrom(points, labels, weights),
    model: { ...defaults, ...model },
    view: { x1, x2, ...(stretch && { stretch }) },
    names,
    recipe,
    real: checked.real ?? null,
    test: test ? fromColumns(test) : null,
    pinned: checked.pinned ? { ...defaults, ...checked.pinned } : null,
    on_line: checked.on_line === true,
    lesson,
    lesson_step: checked.lesson_step ?? 0,
  };
  scene.projection = projectionFrom(checked.projection, scene);
  // The default view means that the author never zoomed, and saw every point on a wider screen.
  const isDefault = String([x1, x2]) === String([DEFAULT_VIEW.x1, DEFAULT_VIEW.x2]);
  return {
    scene: withOwnScales(isDefault && widthOf(scene) === 2 ? fitToAllPoints(scene) : scene),
    notation: checked.notation,
    panel: Object.hasOwn(config.panels, panel) ? panel : null,
    panelSettings: { ...config.panelSettings, ...checked.panel_settings },
  };
}
