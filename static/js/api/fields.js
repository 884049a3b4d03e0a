/** A scene as the API's fields. */

import { config } from "../config.js";
import { featureMapOf } from "../scene/scene.js";

/** @param {Model} model */
export function spaceFields(model) {
  const featureMap = featureMapOf(model);
  const parameters = /** @type {(keyof Model)[]} */ (config.kernels[model.kernel].parameters);
  return {
    bias: model.bias,
    standardize: model.standardize,
    ...(featureMap
      ? { feature_map: featureMap }
      : { kernel: model.kernel, ...Object.fromEntries(parameters.map((name) => [name, model[name]])) }),
  };
}

/** @param {Pick<Scene, "points" | "model">} scene without its margin and C */
export const sampleFields = ({ points, model }) => ({
  points: points.map((point) => point.at),
  labels: points.map((point) => point.sign),
  ...spaceFields(model),
});

/** @param {Pick<Scene, "points" | "model">} scene */
export const sceneFields = (scene) => ({
  ...sampleFields(scene),
  mode: scene.model.mode,
  ...(scene.model.mode === "soft" && { C: scene.model.C }),
});

/**
 * Equal for models that differ only in their margin and C.
 * @param {Model} model
 */
export const spaceKey = (model) => JSON.stringify(spaceFields(model));
