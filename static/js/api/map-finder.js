/** When the space in use fails, finds a feature map that does separate the points, so that the page can offer it. */

import { config } from "../config.js";
import { featureMapOf } from "../scene/scene.js";
import { asFailure, post } from "./client.js";
import { sceneFields } from "./fields.js";

/** @import {Store} from "../store.js" */

const MOST_POINTS = 1500;

/** @param {Store} store */
export function mountMapFinder(store) {
  store.watch(
    (state) => [state.result, state.isDragging],
    async ({ result, isDragging }) => {
      if (!result || isDragging || result.fit?.margin || result.scene.points.length > MOST_POINTS) return;
      const { points, model } = result.scene;
      let helpfulMap = null;
      for (const featureMap of Object.keys(config.featureMaps)) {
        if (featureMap === "identity" || featureMap === featureMapOf(model)) continue;
        const fields = sceneFields({ points, model: { ...model, space: "map", featureMap, mode: "hard" } });
        const reply = await post("solve", fields).catch(asFailure);
        if (store.state.result !== result) return;
        if (reply.status !== "optimal") continue;
        helpfulMap = featureMap;
        break;
      }
      store.set({ helpfulMap });
    },
  );
}
