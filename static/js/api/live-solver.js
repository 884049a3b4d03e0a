/** Solves the scene again whenever it changes. */

import { pairOf } from "../scene/classes.js";
import { hasBothClasses, isSameProblem } from "../scene/scene.js";
import { asFailure, Failure } from "./client.js";
import { Follower } from "./latest.js";
import { solveScene } from "./solve-scene.js";
import { WarmStart } from "./warm-start.js";

const SLOW_MS = 300;

/** @param {State} state */
const termWanted = (state) =>
  state.scene.model.space === "kernel" && pairOf(state.scene) ? state.selected : null;

/** @param {State} state */
const isAnswered = ({ result, scene }) => result !== null && isSameProblem(result.scene, scene);

/** @param {Store} store */
export function mountSolver(store) {
  const warmStart = new WarmStart();
  /** @type {{scene: Scene, work: AbortController} | undefined} */
  let inFlight;
  let [wasDragUpdate, isOverdue] = [false, false];

  const solver = new Follower(async () => {
    const { scene, plotSize, probe, isDragging: brief } = store.state;
    if (!plotSize || !hasBothClasses(scene.points)) return store.set({ isSlow: false });
    const slowTimer = setTimeout(() => {
      isOverdue = true;
      store.set({ isSlow: !isAnswered(store.state) });
    }, SLOW_MS);
    wasDragUpdate = brief;
    inFlight = { scene, work: new AbortController() };
    const options = {
      plotSize,
      brief,
      probe,
      surface: scene.model.space === "kernel",
      termOf: termWanted(store.state),
    };
    const reply = await solveScene(scene, options, warmStart, inFlight.work.signal).catch(asFailure);
    clearTimeout(slowTimer);
    isOverdue = false;
    if (reply instanceof Failure && reply.kind === "cancelled") return solver.refresh();
    if (reply instanceof Failure && reply.reply.field?.startsWith("predict")) {
      store.notify("f has no value at that place.");
      return store.set({ probe: null });
    }
    // Undo, or a static site's precomputed result, may already have given a newer result than this one.
    if (isAnswered(store.state) && !isSameProblem(scene, store.state.scene))
      return store.set({ isSlow: false });

    // After a failure, clear the old result, which belongs to another scene.
    const [result, failure] = reply instanceof Failure ? [null, reply] : [reply, null];
    const isSlow = store.state.isSlow && solver.isOutdated && !failure;
    store.set({ isSlow, ...(hasBothClasses(store.state.scene.points) && { result, failure }) });
    return failure;
  });

  store.watch(
    (state) => [state.scene, state.plotSize, termWanted(state), state.probe],
    ({ scene }) => {
      if (!hasBothClasses(scene.points)) store.set({ result: null, failure: null });
      solver.refresh();
      if (isOverdue) store.set({ isSlow: !isAnswered(store.state) });
    },
  );
  store.watch(
    (state) => [state.scene.points, state.scene.model, state.pendingRecipe],
    ({ scene, pendingRecipe, isDragging }) => {
      if (isOverdue && inFlight && !isDragging && (pendingRecipe || !isSameProblem(inFlight.scene, scene)))
        inFlight.work.abort();
    },
  );
  // When the drag ends, request a full reply, which has full precision and a reproducible α.
  store.watch(
    (state) => [state.isDragging],
    ({ isDragging }) => {
      if (wasDragUpdate && !isDragging) solver.refresh();
    },
  );
  addEventListener("online", () => solver.retry());
  return solver;
}
