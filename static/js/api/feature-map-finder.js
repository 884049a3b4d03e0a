/** When the current space does not separate the points, finds a feature map that does, to suggest it. */

import { config } from "../config.js";
import { changedModel } from "../scene/edits.js";
import { featureMapOf } from "../scene/scene.js";
import { hasClasses, widthOf } from "../scene/tasks.js";
import { Failure } from "./client.js";
import { sceneFields } from "./fields.js";
import { Latest } from "./latest.js";
import { postPatiently } from "./patient.js";

const MAX_POINTS = 1500;

/** @param {Store} store */
export function mountFeatureMapFinder(store) {
  const latest = new Latest();
  store.watch(
    (state) => [state.result, state.isDragging],
    async ({ result, isDragging }) => {
      latest.drop();
      if (
        result?.pair === null ||
        result?.isIndefinite ||
        (result && (widthOf(result.scene) !== 2 || !hasClasses(result.scene)))
      )
        return store.state.separatingMap && store.set({ separatingMap: null });
      if (!result || isDragging || result.fit?.margin || result.scene.points.length > MAX_POINTS) return;
      const { points, model } = result.scene;
      for (const name of Object.keys(config.featureMaps)) {
        if (name === "identity" || name === featureMapOf(model)) continue;
        const mapped = sceneFields({
          points,
          model: changedModel(model, { space: "map", feature_map: name, mode: "hard" }),
        });
        const reply = await latest.only((signal) => postPatiently("solve", mapped, signal));
        if (!(reply instanceof Failure) && reply.status === "optimal")
          return store.set({ separatingMap: name });
      }
      store.set({ separatingMap: null });
    },
  );
}
