/** Asks for the views that need no fit: the principal axes, and the most telling pair of features. */

import { isMulticlass, pairOf, sideIn } from "../scene/classes.js";
import { projectedBy, projecting } from "../scene/projected.js";
import { slicedOn } from "../scene/projection-edits.js";
import { isSameData } from "../scene/scene.js";
import { slicePair } from "../scene/slice.js";
import { columnsOf, hasTarget, widthOf } from "../scene/tasks.js";
import { chosenMethod, methodInView, projectionInView } from "../shown-projection.js";
import { asFailure, Failure, post } from "./client.js";
import { Follower } from "./latest.js";

/** @type {(scene: Scene) => Promise<Pair | Failure>} for the shown machine's classes; it fails only for want of an answer */
export async function suggestedPair(scene) {
  const pair = isMulticlass(scene) && pairOf(scene);
  const points = scene.points.filter(({ classIndex }) => !pair || sideIn(pair, classIndex));
  const reply = await post("project", {
    method: "slice",
    ...columnsOf({ ...scene, points }),
    ...(pair && { labels: points.map(({ classIndex }) => sideIn(pair, classIndex)) }),
  }).catch(asFailure);
  if (!(reply instanceof Failure))
    return /** @type {Pair} */ (hasTarget(scene) ? [reply.feature, widthOf(scene) - 1] : reply.features);
  return reply.kind === "refused" ? slicePair(scene) : reply;
}

/** @type {(state: State) => boolean} whether the principal axes are wanted, and are not yet those of these points */
export function lacksPrincipalAxes(state) {
  if (methodInView(state) !== "pca") return false;
  const known = projectedBy(state, "pca")?.scene;
  if (!known) return true;
  const { points, model } = state.scene;
  return !state.isDragging && (known.points !== points || known.model.standardize !== model.standardize);
}

/** @param {State} state */
const lacksPair = (state) => methodInView(state) === "slice" && projectionInView(state).isPending;

/** @param {Store} store */
async function findPair(store) {
  const asked = store.state.scene;
  const pair = await suggestedPair(asked);
  if (pair instanceof Failure) return pair;
  // This completes the user's choice of a slice, so it is no step of its own.
  const { scene } = store.state;
  if (!lacksPair(store.state) || !isSameData(asked, scene)) return null;
  const { projection, view } = slicedOn(scene, pair);
  // A slice that only stands in for another view leaves that one chosen.
  store.set({ scene: { ...scene, view, projection: { ...projection, method: chosenMethod(scene) } } });
  return null;
}

/** @param {Store} store */
async function findPrincipalAxes(store) {
  const { scene } = store.state;
  const { points, model } = scene;
  const reply = await post("project", {
    method: "pca",
    points: points.map(({ at }) => at),
    standardize: model.standardize,
  }).catch(asFailure);
  if (reply instanceof Failure && reply.kind !== "refused") return reply;
  if (!lacksPrincipalAxes(store.state) || !isSameData(scene, store.state.scene)) return null;
  if (reply instanceof Failure) {
    store.notify(`The principal axes cannot be found. ${reply.message}`);
    store.set({ scene: { ...store.state.scene, projection: { ...scene.projection, method: "slice" } } });
  } else store.set(projecting(store.state, { method: "pca", scene, margin: null }, reply));
  return null;
}

/** @param {Store} store */
export function mountProjector(store) {
  const projector = new Follower(async () => {
    const find = lacksPair(store.state) ? findPair : lacksPrincipalAxes(store.state) && findPrincipalAxes;
    const failure = find && (await find(store));
    // The solver waits for the view, so it cannot be the one to report this.
    if (failure && failure.kind === "unreachable") store.set({ result: null, failure });
    return failure;
  });
  store.watch(
    (state) => [methodInView(state), lacksPair(state), lacksPrincipalAxes(state), state.scene.points],
    (state) => {
      if (methodInView(state) === "slice" && state.projected) store.set({ projected: null });
      if (lacksPair(state) || lacksPrincipalAxes(state)) projector.refresh();
    },
  );
  return projector;
}
