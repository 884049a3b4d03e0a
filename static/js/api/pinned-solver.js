/** Solves the pinned model again whenever the points change. */

import { hasBothClasses } from "../scene/scene.js";
import { asFailure, Failure } from "./client.js";
import { Follower } from "./latest.js";
import { solveScene } from "./solve-scene.js";
import { WarmStart } from "./warm-start.js";

/** @param {Store} store */
export function mountPinnedSolver(store) {
  const warmStart = new WarmStart();
  let model = store.state.scene.model;
  const solver = new Follower(async () => {
    const { scene, plotSize, isDragging: brief } = store.state;
    const result =
      scene.pinned && plotSize && hasBothClasses(scene.points)
        ? await solveScene({ ...scene, model }, { plotSize, brief }, warmStart).catch(asFailure)
        : null;
    if (scene.pinned === store.state.scene.pinned && (result || store.state.pinnedAnswer))
      store.set({ pinnedAnswer: result });
    return result instanceof Failure ? result : null;
  });
  // With several classes, the pinned model shows the same pair as the current model.
  store.watch(
    ({ scene }) => [scene.pinned, scene.model.pair],
    ({ scene, pinnedAnswer }) => {
      if (scene.pinned) model = { ...scene.pinned, pair: scene.model.pair };
      if (pinnedAnswer) store.set({ pinnedAnswer: null });
      solver.refresh();
    },
  );
  store.watch(
    ({ scene, plotSize, isDragging }) => [scene.points, scene.view, plotSize, isDragging],
    ({ scene }) => scene.pinned && solver.refresh(),
  );
}
