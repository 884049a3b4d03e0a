/** The scene as versioned JSON. docs/scene-format.md describes it; every release must go on reading it. */

import { config } from "../config.js";
import { DEFAULT_MODEL, DEFAULT_VIEW, openingScene, pointsFrom } from "./scene.js";

/**
 * @import {Model, Names, Pair, Recipe, Scene} from "./scene.js"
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

const FORMAT = "svm-playground-scene";
const VERSION = 1;
const LONGEST_NAME = 210;

/** @param {unknown} value */
const isPositive = (value) => typeof value === "number" && value > 0 && Number.isFinite(value);
/** @param {unknown} value */
const isFlag = (value) => typeof value === "boolean";
/**
 * @param {unknown} value
 * @returns {value is Pair}
 */
const isPair = (value) => Array.isArray(value) && value.length === 2 && value.every(Number.isFinite);
/** @param {unknown[]} choices */
const oneOf = (choices) => (/** @type {unknown} */ value) => choices.includes(value);

/**
 * Each field of the model, with its stored name and its check. One table serves both directions.
 * @type {Record<keyof Model, [string, (value: unknown) => boolean]>}
 */
const MODEL_FIELDS = {
  space: ["space", oneOf(["linear", "map", "kernel"])],
  featureMap: ["feature_map", oneOf(Object.keys(config.featureMaps).filter((name) => name !== "identity"))],
  kernel: ["kernel", oneOf(Object.keys(config.kernels).filter((name) => name !== "linear"))],
  gamma: ["gamma", isPositive],
  degree: [
    "degree",
    (value) => Number.isInteger(value) && isPositive(value) && Number(value) <= config.maxDegree,
  ],
  coef0: ["coef0", (value) => value === 0 || isPositive(value)],
  mode: ["mode", oneOf(["hard", "soft"])],
  C: ["C", isPositive],
  bias: ["bias", isFlag],
  standardize: ["standardize", isFlag],
};
const MODEL_KEYS = /** @type {(keyof Model)[]} */ (Object.keys(MODEL_FIELDS));

/** @param {Scene} scene */
export function toDocument({ points, model, view, names, recipe, lesson }) {
  return {
    format: FORMAT,
    version: VERSION,
    points: points.map((point) => point.at),
    labels: points.map((point) => point.sign),
    model: Object.fromEntries(MODEL_KEYS.map((key) => [MODEL_FIELDS[key][0], model[key]])),
    view,
    names,
    recipe,
    ...(lesson && { lesson }),
  };
}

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
 * @param {any} stored
 * @returns {Setup}
 * @throws {Error} with a reason that can be shown
 */
export function setupFromDocument(stored) {
  const scene = fromDocument(stored);
  const settings = Object.entries(config.panelSettings).map(([name, usual]) => {
    const value = stored.panel_settings?.[name];
    const isValid = name === "through" ? isPair(value) : typeof value === typeof usual;
    return [name, isValid && (name !== "loss" || Object.hasOwn(config.losses, value)) ? value : usual];
  });
  const panel = Object.hasOwn(config.panels, stored.panel) ? stored.panel : null;
  return { scene, panel, panelSettings: Object.fromEntries(settings) };
}

/**
 * @param {any} stored
 * @returns {Scene}
 * @throws {Error} with a reason that can be shown
 */
export function fromDocument(stored) {
  if (stored?.format !== FORMAT) throw new Error("it is not a scene");
  if (stored.version !== VERSION) throw new Error("it comes from a newer version of the playground");
  const { points, labels, view = DEFAULT_VIEW } = stored;
  if (!Array.isArray(points) || !points.every(isPair) || points.length > config.maxPoints) {
    throw new Error("its points are damaged");
  }
  if (!Array.isArray(labels) || labels.length !== points.length || !labels.every(oneOf([1, -1]))) {
    throw new Error("its labels are damaged");
  }
  if (![view?.x1, view?.x2].every((ends) => isPair(ends) && ends[0] < ends[1]))
    throw new Error("its view is damaged");
  return {
    points: pointsFrom(points, labels),
    model: readModel(stored.model),
    view: { x1: view.x1, x2: view.x2, ...(view.stretch === true && { stretch: true }) },
    names: readNames(stored.names ?? {}),
    recipe: readRecipe(stored.recipe),
    lesson: typeof stored.lesson === "string" && /^[\w-]{1,80}$/.test(stored.lesson) ? stored.lesson : null,
  };
}

/**
 * @param {any} stored
 * @returns {Names}
 */
function readNames(stored) {
  const given = ["x1", "x2", "negative", "positive"].filter((key) => stored[key] !== undefined);
  if (given.some((key) => typeof stored[key] !== "string" || [...stored[key]].length > LONGEST_NAME)) {
    throw new Error("its names are damaged");
  }
  return Object.fromEntries(given.map((key) => [key, stored[key]]));
}

/**
 * @param {any} stored
 * @returns {Recipe | null}
 */
function readRecipe(stored) {
  if (!stored) return null;
  const { name, size, noise, balance, seed } = stored;
  if (config.datasets[name]?.kind !== "generated" || ![size, noise, balance, seed].every(Number.isFinite)) {
    throw new Error("its recipe is damaged");
  }
  return { name, size, noise, balance, seed };
}

/**
 * @param {any} stored
 * @returns {Model}
 */
function readModel(stored) {
  const named = stored?.kernel ? "kernel" : stored?.feature_map && "map";
  const entries = MODEL_KEYS.map((key) => {
    const [name, isValid] = MODEL_FIELDS[key];
    const value = stored?.[name] ?? ((key === "space" && named) || DEFAULT_MODEL[key]);
    if (!isValid(value)) throw new Error(`its ${name} is not valid`);
    return [key, value];
  });
  return Object.fromEntries(entries);
}
