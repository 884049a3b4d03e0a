/**
 * The projection between the model and the main plot: Along w, a slice, the principal axes, or predicted against
 * true. Everything that is drawn there, or asked for in order to be drawn there, goes through it.
 */

import { config } from "./config.js";
import { inPlane } from "./plot/geometry.js";
import { pairOf } from "./scene/classes.js";
import { lineIn, NO_SCALING } from "./scene/plane.js";
import { NOWHERE, place, placeOf, projectedBy } from "./scene/projected.js";
import { isSameData, isSameProblem } from "./scene/scene.js";
import { chosenPair, slicePair, slicePosition, throughOf } from "./scene/slice.js";
import { hasClasses, hasTarget, isSolvable, TASKS, taskOf, widthOf } from "./scene/tasks.js";
import { visibleWindow } from "./scene/view.js";
import { shownModel } from "./shown-model.js";

/**
 * @import {Line} from "./plot/contours.js"
 * @import {Affine, Plane} from "./scene/plane.js"
 * @typedef {"margin" | "slice" | "pca" | "predicted"} Method
 * @typedef {"one_class" | "several" | "hidden" | "panel" | "no_w" | "refused"} Obstacle why a view that follows the fit cannot be shown
 * @typedef {Rectangle & {plane?: Plane}} PlotView
 * @typedef {object} InputProjection
 * @property {Method} method
 * @property {string} name curves that were traced under another name belong to another picture
 * @property {boolean} isPending whether the points' places are not known yet
 * @property {Plane | null} plane null in the plain plot of two features, and where the picture is no plane
 * @property {(at: Row) => Pair} project
 * @property {((position: Pair, from?: Row) => Row) | null} unproject null unless it is a plane of the input space
 * @property {(f: Affine, scaling: Scaling | null) => Line | null} lineOf for an f that is linear in the inputs
 */

/** @type {InputProjection} */
export const PLAIN = {
  method: "slice",
  name: "plain",
  isPending: false,
  plane: null,
  project: (at) => /** @type {Pair} */ (at),
  unproject: (position) => position,
  lineOf: ({ w, b }, scaling) => ({ w, b, scaling: scaling ?? NO_SCALING }),
};

/** @type {InputProjection} */
const NUMBER_LINE = {
  ...PLAIN,
  name: "line",
  plane: { origin: [0], axes: [[1], [0]] },
  project: inPlane,
  unproject: ([x]) => [x],
  lineOf: ({ w, b }, scaling) => ({
    w: inPlane(w),
    b,
    scaling: scaling ? { mean: [scaling.mean[0], 0], scale: [scaling.scale[0], 1] } : NO_SCALING,
  }),
};

/** @type {(scene: Scene) => Method} the user's choice, or the default for these points */
export function chosenMethod(scene) {
  const [width, method] = [widthOf(scene), scene.projection?.method];
  if (width <= 2) return method && (method !== "pca" || width === 2) ? method : "slice";
  return method ?? (pairOf(scene) ? TASKS[taskOf(scene)].views[0] : "pca");
}

/** @type {(method: Method) => boolean} whether the points' places in that view depend on the fit */
export const followsFit = (method) => method === "margin" || method === "predicted";

/** @type {(state: State) => Obstacle | null} */
export function obstacleToView(state) {
  const { scene, result, failure, unprojectable, panel } = state;
  if (!isSolvable(scene)) return "one_class";
  if (!pairOf(scene)) return "several";
  // Each point's place would give the boundary away.
  const { layers, overlay } = shownModel(state);
  if (!layers.boundary || overlay?.svm === "hidden") return "hidden";
  if (widthOf(scene) === 2 && config.panels[panel ?? ""]?.needs_plane) return "panel";
  const hasAxis = hasClasses(scene) ? result?.fit?.margin : result?.fit;
  if (result?.pair && !hasAxis && isSameData(result.scene, scene)) return "no_w";
  return failure?.kind === "refused" || (unprojectable && isSameProblem(unprojectable, scene))
    ? "refused"
    : null;
}

/** @type {(scene: Scene) => Method} what stands in for a view that follows the fit */
export const fallbackMethod = (scene) => (widthOf(scene) > 2 && !hasTarget(scene) ? "pca" : "slice");

/** @type {(state: State) => Method} the chosen view, or else one that exists */
export function methodInView(state) {
  const { scene, isDragging, projected } = state;
  const [chosen, isWide] = [chosenMethod(scene), widthOf(scene) > 2];
  if (chosen === "slice" || scene.points.length < 2) return "slice";
  if (chosen === "pca") return chosen;
  const [obstacle, fallback] = [obstacleToView(state), fallbackMethod(scene)];
  // A drag can lose or gain a boundary, and the view must not change under the pointer.
  if (isDragging && (!obstacle || obstacle === "no_w" || obstacle === "refused"))
    return projected?.method ?? (isWide ? chosen : fallback);
  return obstacle ? fallback : chosen;
}

/** @type {(method: Method, plane: Plane | null) => Omit<InputProjection, "project" | "unproject">} */
const onPlane = (method, plane) => ({
  method,
  name: method,
  isPending: false,
  plane: plane && { origin: plane.origin, axes: plane.axes },
  lineOf: (f, scaling) => (plane?.origin.length === f.w.length ? lineIn(plane, f, scaling) : null),
});

/** @type {(scene: Scene, through: Row) => InputProjection} */
function slice(scene, through) {
  const [across, up] = slicePair(scene);
  /** @type {(position: Pair, from?: Row) => Row} */
  const unproject = (position, from = through) => from.with(across, position[0]).with(up, position[1]);
  const axes = [across, up].map((feature) => through.map((_, index) => Number(index === feature)));
  return {
    ...onPlane("slice", { origin: unproject([0, 0]), axes }),
    name: `slice ${across} ${up}`,
    project: slicePosition(scene),
    unproject,
  };
}

/** @type {(method: Method, projected: State["projected"]) => InputProjection} */
function fitted(method, projected) {
  const plane = projected?.plane ?? null;
  return {
    ...onPlane(method, plane),
    isPending: !projected,
    project: (at) => (projected ? placeOf(projected, at) : NOWHERE),
    unproject: plane && ((position, from) => place(plane, position, from)),
  };
}

/**
 * Makes a value again only when its inputs change. An earlier state keeps its own, and does not displace the latest.
 * @type {<T>() => (state: State, inputs: unknown[], make: () => T) => T}
 */
function remembering() {
  const byState = new WeakMap();
  /** @type {{inputs: unknown[], value: any} | undefined} */
  let latest;
  return (state, inputs, make) => {
    if (byState.has(state)) return byState.get(state);
    if (!latest || inputs.some((value, index) => value !== latest?.inputs[index]))
      latest = { inputs, value: make() };
    byState.set(state, latest.value);
    return latest.value;
  };
}

/** @type {ReturnType<typeof remembering<InputProjection>>} */
const rememberedProjection = remembering();
/** @type {ReturnType<typeof remembering<PlotView>>} */
const rememberedView = remembering();
/** @type {Row} */
let through = [];

/** @type {(state: State) => InputProjection} the same object until it changes */
export function projectionInView(state) {
  const [{ scene }, method] = [state, methodInView(state)];
  const width = widthOf(scene);
  if (method === "slice" && width <= 2) return width === 2 ? PLAIN : NUMBER_LINE;
  if (method !== "slice" || (!chosenPair(scene) && isSolvable(scene))) {
    const projected = projectedBy(state, method);
    return rememberedProjection(state, [method, projected], () => fitted(method, projected));
  }
  // The medians wait for the end of a drag.
  if (!state.isDragging || through.length !== width) through = throughOf(scene);
  return rememberedProjection(state, [slicePair(scene), through], () => slice(scene, through));
}

/** @type {(state: State) => boolean} whether the view has nothing to show upward */
export const isNumberLine = (state) => widthOf(state.scene) === 1 && projectionInView(state).plane !== null;

/** @type {(state: State) => View} what the main plot must show, in its own units */
export function viewInUse(state) {
  const projected = projectedBy(state, methodInView(state));
  const view = projected ? (state.projectedView ?? projected.view) : state.scene.view;
  return isNumberLine(state) ? { x1: view.x1, x2: [-1, 1], stretch: true } : view;
}

/** @type {(state: State) => PlotView | null} the window on screen as a request's `view`, if it is a plane of the input space */
export function plotView(state) {
  const [{ unproject, plane }, view, { plotSize }] = [projectionInView(state), viewInUse(state), state];
  if (!unproject) return null;
  return rememberedView(state, [plane, view.x1, String(view.x2), view.stretch, plotSize], () => ({
    ...(plotSize ? visibleWindow(view, plotSize) : { x1: view.x1, x2: view.x2 }),
    ...(plane && { plane }),
  }));
}
