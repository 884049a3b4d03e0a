/** Solves the scene again whenever it changes. */

import { config } from "../config.js";
import { pairOf } from "../scene/classes.js";
import { canFollowW, followingW, predicting, projecting } from "../scene/projected.js";
import { isSameData, isSameProblem } from "../scene/scene.js";
import { hasClasses, isSameKind, isSolvable, widthOf } from "../scene/tasks.js";
import { visibleWindow } from "../scene/view.js";
import { followsFit, methodInView, PLAIN, plotView, projectionInView } from "../shown-projection.js";
import { asFailure, Failure } from "./client.js";
import { Follower } from "./latest.js";
import { lacksPrincipalAxes } from "./projector.js";
import { solveScene } from "./solve-scene.js";
import { WarmStart } from "./warm-start.js";

const SLOW_MS = 300;

/** @param {State} state */
const termWanted = (state) => (hasSurface(state.scene) && pairOf(state.scene) ? state.selected : null);

/** @param {Scene} scene */
const hasSurface = (scene) => hasClasses(scene) && scene.model.space === "kernel" && widthOf(scene) === 2;

/** @type {(state: State) => import("./solve-scene.js").Tracing | null} */
function tracingFor(state) {
  const [{ scene, plotSize }, { method, name }, view] = [state, projectionInView(state), plotView(state)];
  if (method !== "margin") return view && { name, view };
  // Along w needs no curves, but the second plot of two features does.
  if (widthOf(scene) !== 2 || !plotSize) return null;
  return { name: PLAIN.name, view: visibleWindow(scene.view, plotSize) };
}

/** @type {(state: State) => Row[] | undefined} the test points, if only the solver can place them */
const testRowsFor = (state) =>
  methodInView(state) === "margin" && state.scene.model.space === "linear"
    ? undefined
    : (state.tested ?? state.scene.test)?.points;

/** @type {(state: State) => unknown} what the request depends on, of the view */
const viewNeeded = (state) => (followsFit(methodInView(state)) ? testRowsFor(state) : plotView(state));

/** @type {(state: State) => Row[] | null} beside the points, if the view needs their places from the solver */
function rowsToPlace(state) {
  const [{ scene, probe }, method] = [state, methodInView(state)];
  if (!followsFit(method)) return null;
  const testRows = testRowsFor(state)?.slice(0, config.maxPoints - 1) ?? [];
  const unplaced = probe && scene.model.space !== "linear" ? [probe, ...testRows] : testRows;
  return method === "margin" && canFollowW(state, unplaced) ? null : testRows;
}

/** @type {(state: State, result: Result, others: Row[] | null) => Partial<State>} the view that follows the fit, for this answer */
function fittedView(state, result, others) {
  const [{ scene, fit, reply }, method] = [result, methodInView(state)];
  if (!followsFit(method) || !isSameData(scene, state.scene)) return {};
  if (!others) return followingW(state, result);
  const sent = result.probe ? [result.probe, ...others] : others;
  if (method === "predicted") return predicting(state, result, sent);
  const { coordinates } = reply;
  if (!coordinates || !fit?.margin) return { unprojectable: scene };
  return projecting(state, { method: "margin", scene, margin: fit.margin }, { ...reply, coordinates }, sent);
}

/** @param {State} state */
const isAnswered = ({ result, scene }) => result !== null && isSameProblem(result.scene, scene);

/** @param {Store} store */
export function mountSolver(store) {
  const warmStart = new WarmStart();
  /** @type {{scene: Scene, work: AbortController} | undefined} */
  let inFlight;
  let [wasDragUpdate, isOverdue] = [false, false];

  const solver = new Follower(async () => {
    const { state } = store;
    const { scene, plotSize, probe, isDragging } = state;
    if (!plotSize || !isSolvable(scene)) return store.set({ isSlow: false });
    const [method, tracing, others] = [methodInView(state), tracingFor(state), rowsToPlace(state)];
    // The projector is about to answer, and the curves belong on its plane.
    if (!followsFit(method) && (!tracing || lacksPrincipalAxes(state))) return;
    const brief = isDragging && !(others && method === "margin");
    const slowTimer = setTimeout(() => {
      isOverdue = true;
      store.set({ isSlow: !isAnswered(store.state) });
    }, SLOW_MS);
    wasDragUpdate = brief;
    inFlight = { scene, work: new AbortController() };
    const options = {
      tracing,
      toPlace: others,
      plotSize,
      brief,
      probe,
      surface: hasSurface(scene),
      termOf: termWanted(store.state),
    };
    const reply = await solveScene(scene, options, warmStart, inFlight.work.signal).catch(asFailure);
    clearTimeout(slowTimer);
    isOverdue = false;
    if (reply instanceof Failure && reply.kind === "cancelled") return solver.refresh();
    if (!isSameKind(scene, store.state.scene)) return;
    if (reply instanceof Failure && probe && reply.reply.field?.startsWith("predict")) {
      store.notify("f has no value at that place.");
      return store.set({ probe: null });
    }
    // The scene is now solved for another view, which tells whether it was the fit that was refused.
    if (reply instanceof Failure && reply.kind === "refused" && others)
      return store.set({ isSlow: false, unprojectable: scene });
    // Undo, or a static site's precomputed result, may already have given a newer result than this one.
    if (isAnswered(store.state) && !isSameProblem(scene, store.state.scene))
      return store.set({ isSlow: false });

    // After a failure, clear the old result, which belongs to another scene.
    const [result, failure] = reply instanceof Failure ? [null, reply] : [reply, null];
    if (failure) failure.scene = scene;
    const isSlow = store.state.isSlow && solver.isOutdated && !failure;
    const view = result && followsFit(method) && fittedView(store.state, result, others);
    store.set({ isSlow, ...(isSolvable(store.state.scene) && { result, failure, ...view }) });
    return failure;
  });

  store.watch(
    (state) => [
      state.scene,
      state.plotSize,
      termWanted(state),
      state.probe,
      methodInView(state),
      viewNeeded(state),
    ],
    ({ scene }) => {
      if (!isSolvable(scene)) store.set({ result: null, failure: null });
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
