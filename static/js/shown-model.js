/**
 * Names the model that is drawn. The plots, the numbers, the tooltips and the legends all read it here and never
 * from `state.result`, so that none of them describes another model, or gives away what is hidden.
 */

import { hasPlane } from "./plot/projection.js";
import { hasTarget, squaresSlack } from "./scene/tasks.js";

/**
 * @import {Candidate} from "./api/candidate.js"
 * @import {SupportStatus} from "./api/result.js"
 * @typedef {"boundary" | "margins" | "support"} Layer
 * @typedef {Record<Layer, boolean>} Layers
 * @typedef {object} Overlay a panel's drawing
 * @property {(painter: Painter, axes: Axes) => void} draw
 * @property {(axes: Axes) => import("./plot/contours.js").Picture | null} [picture] of its classifier, to draw as the SVM's is
 * @property {(press: import("./plot/gestures.js").Press, surface: HTMLElement) => ((at: Pair) => void) | null} [grab] what a drag from there does, if it takes hold of the drawing
 * @property {Candidate | null} [candidate] the classifier that it draws, which becomes the shown model
 * @property {"whole" | "faint" | "hidden"} [svm] what it leaves of the SVM; by default the whole
 * @property {boolean} [hasRegions] whether `draw` shades its classifier's sides, which the crosses follow, in place of the SVM's
 * @property {boolean} [isUnproved] whether it draws a fit that should be optimal, and is not proved so
 * @property {boolean} [isAboutFit] whether it explains the SVM's fit, and so replaces the slacks
 * @property {(painter: Painter, axes: Axes) => void} [shade] paints the SVM's probabilities, in place of its regions and margins
 * @property {(f: number) => string} [describe] what it adds to the SVM's f at a place
 * @property {boolean} [hasProbabilityLines] this and the next are for the legend
 * @property {boolean} [hasBayes]
 * @typedef {object} ShownModel
 * @property {Result | Candidate | null} model what the numbers are about
 * @property {Layers} tells which of the model's numbers may be told
 * @property {Candidate | null} candidate the model, if it is not the SVM
 * @property {Result | null} svm the SVM, if it is drawn at all
 * @property {boolean} isFaint whether the SVM is only a faint line behind the candidate
 * @property {Layers} layers which layers are switched on
 * @property {boolean} isWhole whether all of them are
 * @property {Overlay | null} overlay the open panel's, unless it would reveal a hidden layer
 */

/** @type {Layer[]} */
const LAYERS = ["boundary", "margins", "support"];

/** @type {(hidden: Layer[]) => Layers} */
const layersWithout = (hidden) =>
  /** @type {Layers} */ (Object.fromEntries(LAYERS.map((layer) => [layer, !hidden.includes(layer)])));

/** @type {(state: State) => boolean} whether a formula stands in for the user's line */
export const hasTypedBoundary = ({ panel, panelSettings }) =>
  panel === "beat" && Boolean(panelSettings.boundary);

/** @type {(state: State) => boolean} whether Beat the SVM keeps the SVM out of sight */
const isSvmUnticked = (state) =>
  state.panel === "beat" && !state.panelSettings.show_svm && !hasTypedBoundary(state) && hasPlane(state);

/** @type {(state: State) => Layer[]} */
const hiddenLayersOf = (state) => (isSvmUnticked(state) ? LAYERS : state.hiddenLayers);

/** @type {{inputs: unknown[], shown: ShownModel} | undefined} */
let latest;

/** @type {(state: State) => ShownModel} the same object until it changes, so that it can be watched */
export function shownModel(state) {
  const [overlay, hidden] = [state.overlays[state.panel ?? ""] ?? null, hiddenLayersOf(state)];
  const inputs = [state.result, overlay, hidden];
  if (!latest?.inputs.every((value, index) => value === inputs[index]))
    latest = { inputs, shown: choose(state.result, overlay, hidden) };
  return latest.shown;
}

/** @type {(result: Result | null, offered: Overlay | null, hidden: Layer[]) => ShownModel} */
function choose(result, offered, hidden) {
  const [layers, isWhole] = [layersWithout(hidden), !hidden.length];
  const candidate = offered?.candidate ?? null;
  const left = offered?.svm ?? "whole";
  const svm = left === "hidden" || hidden.length === LAYERS.length ? null : result;
  // The user's own line is no secret from the user.
  const tells = candidate?.isUsers ? layersWithout([]) : layers;
  const reveals = (candidate || offered?.shade) && !tells.boundary;
  return {
    model: candidate ?? svm,
    tells: candidate || left !== "hidden" ? tells : layersWithout(LAYERS),
    candidate,
    svm,
    isFaint: left === "faint",
    layers,
    isWhole,
    overlay: reveals ? null : offered,
  };
}

/** @type {(shown: ShownModel, point: Point, index: number) => SupportStatus} how the point is marked */
export function shownStatusOf({ model, tells, svm, isFaint, layers, candidate }, point, index) {
  const ringed = svm && !isFaint ? svm : candidate;
  const status = ringed?.supportStatusOf(point, index) ?? "plain";
  // A witness says that there is no boundary.
  if (status === "witness" && layers.boundary) return status;
  const isCrossed = tells.boundary && model?.isWrong(point, index);
  if (isCrossed && model?.scene.task === "outliers") return layers.support ? "outlier" : "plain_outlier";
  const isFree = status === "free" || (status === "wrong" && ringed && squaresSlack(ringed.scene));
  if (layers.support && isFree) return isCrossed ? "free_wrong" : "free";
  if (layers.support && (status === "bounded" || status === "wrong")) return isCrossed ? "wrong" : "bounded";
  return isCrossed ? "plain_wrong" : "plain";
}

/** @type {(state: State) => Row | null} where the probe is drawn: in regression, on the curve */
export function shownProbe(state) {
  const { svm, layers } = shownModel(state);
  const value =
    layers.boundary && hasTarget(state.scene) ? svm?.reply.predictions?.decision[0][0] : undefined;
  return state.probe && svm?.probe && value !== undefined ? svm.probe.with(-1, value) : state.probe;
}

/** @type {(store: Store, layer: Layer) => void} */
export function toggleLayer(store, layer) {
  const [{ state }, hidden] = [store, hiddenLayersOf(store.state)];
  store.set({
    hiddenLayers: hidden.includes(layer) ? hidden.filter((each) => each !== layer) : [...hidden, layer],
    ...(isSvmUnticked(state) && { panelSettings: { ...state.panelSettings, show_svm: true } }),
  });
}
