/** Solves the pinned model again whenever the points change. */

import { isSolvable } from "../scene/tasks.js";
import { plotView, projectionInView } from "../shown-projection.js";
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
    const view = plotView(store.state);
    const tracing = view && { name: projectionInView(store.state).name, view };
    const result =
      scene.pinned && plotSize && isSolvable(scene)
        ? await solveScene({ ...scene, model }, { tracing, plotSize, brief }, warmStart).catch(asFailure)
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
    (state) => [state.scene.points, state.scene.pinned && plotView(state), state.plotSize, state.isDragging],
    ({ scene }) => scene.pinned && solver.refresh(),
  );
}
