/** A scene as the API's fields. */

import { config } from "../config.js";
import { featureMapOf } from "../scene/scene.js";

/** @import {Model, Scene} from "../scene/scene.js" */

/** @param {Pick<Scene, "points" | "model">} scene */
export function sceneFields({ points, model }) {
  const featureMap = featureMapOf(model);
  const parameters = /** @type {(keyof Model)[]} */ (config.kernels[model.kernel].parameters);
  return {
    points: points.map((point) => point.at),
    labels: points.map((point) => point.sign),
    mode: model.mode,
    ...(model.mode === "soft" && { C: model.C }),
    bias: model.bias,
    standardize: model.standardize,
    ...(featureMap
      ? { feature_map: featureMap }
      : { kernel: model.kernel, ...Object.fromEntries(parameters.map((name) => [name, model[name]])) }),
  };
}
