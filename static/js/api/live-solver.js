/** Keeps the answer in step with the scene. */

import { hasBothClasses } from "../scene/scene.js";
import { visibleWindow } from "../scene/view.js";
import { asFailure, Failure, post } from "./client.js";
import { sceneFields } from "./fields.js";
import { Follower } from "./latest.js";
import { Result } from "./result.js";

const SLOW_MS = 300;
const PIXELS_PER_CELL = 6;

/** @param {State} state */
const termWanted = (state) => (state.scene.model.space === "kernel" ? state.selected : null);

/** @param {Store} store */
export function mountSolver(store) {
  /** @type {Map<number, number>} the last α of each support vector, by id */
  let alphas = new Map();

  const solver = new Follower(async () => {
    const { scene, plotSize } = store.state;
    if (!plotSize || !hasBothClasses(scene.points)) return store.set({ isSlow: false });
    const [window, termOf] = [visibleWindow(scene.view, plotSize), termWanted(store.state)];
    const slowTimer = setTimeout(() => store.set({ isSlow: true }), SLOW_MS);
    const reply = await post("solve", {
      ...sceneFields(scene),
      warm_start: scene.points.map((point) => alphas.get(point.id) ?? 0),
      view: {
        ...window,
        resolution: Math.min(Math.max(Math.round(plotSize.width / PIXELS_PER_CELL), 128), 256),
        surface: scene.model.space === "kernel",
        term: termOf === null ? null : scene.points.findIndex((point) => point.id === termOf),
      },
    }).catch(asFailure);
    clearTimeout(slowTimer);

    // After a failure the old picture belongs to another scene, so it goes.
    const failure = reply instanceof Failure ? reply : null;
    const result = failure ? null : new Result(scene, window, termOf, reply);
    const fit = result?.fit;
    if (fit)
      alphas = new Map(fit.support_vectors.map((index) => [scene.points[index].id, fit.alphas[index]]));
    const isSlow = store.state.isSlow && solver.isOutdated && !failure;
    store.set({ isSlow, ...(hasBothClasses(store.state.scene.points) && { result, failure }) });
    return failure;
  });

  store.watch(
    (state) => [state.scene, state.plotSize, termWanted(state)],
    ({ scene }) => {
      if (!hasBothClasses(scene.points)) store.set({ result: null, failure: null });
      solver.refresh();
    },
  );
  addEventListener("online", () => solver.retry());
  return solver;
}
