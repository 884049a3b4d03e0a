/** The contours of any classifier's f on the plot: cut here where they are straight, and otherwise asked for. */

import { asFailure, Failure, post } from "../api/client.js";
import { sampleFields } from "../api/fields.js";
import { Follower } from "../api/latest.js";
import { levelOfLine } from "../plot/contours.js";
import { corners } from "../plot/geometry.js";
import { sidesOf } from "../scene/classes.js";
import { plotView, projectionInView } from "../shown-projection.js";
import { isPlaneInFront } from "../ui/layout-rules.js";
import { straightLine } from "./straight-picture.js";

/**
 * @import {Level} from "../plot/contours.js"
 * @import {Classifier} from "./straight-picture.js"
 * @typedef {{bounds: Pair[], levels: Level[]}} Traced
 */

/** @type {(result: Result | null, shift?: number) => Classifier | null} the SVM's f plus a constant, if it has a boundary */
export function svmClassifier(result, shift = 0) {
  if (!result?.fit?.margin) return null;
  const [{ scene, scaling }, { w, b, alphas }] = [result, result.fit];
  const terms = sidesOf(scene).map((side, index) => side * alphas[index]);
  return { scene, w, b: b + shift, scaling, terms, fromSvm: shift };
}

export class LevelTracer {
  #store;
  #panel;
  #onTraced;
  /** @type {Classifier | null} */
  #classifier = null;
  /** @type {number[]} */
  #levels = [];
  /** @type {(Traced & {tracedIn: string}) | null} the latest curves, and their projection's name */
  #curves = null;
  #follower = new Follower(
    () => this.#trace(),
    () => (this.isCurved && plotView(this.#store.state) ? 0 : null),
  );

  /**
   * @param {Store} store
   * @param {string} panel
   * @param {() => void} onTraced
   */
  constructor(store, panel, onTraced) {
    this.#store = store;
    this.#panel = panel;
    this.#onTraced = onTraced;
    store.watch(
      (state) => [state.panel === panel && plotView(state)],
      () => this.#follower.refresh(),
    );
  }

  /** @type {(classifier: Classifier | null, levels: number[]) => void} */
  follow(classifier, levels) {
    if (!this.#isLike(classifier)) this.#curves = null;
    [this.#classifier, this.#levels] = [classifier, levels];
    this.#follower.refresh();
  }

  /** @type {(other: Classifier | null) => boolean} whether its curves may stand in for a moment */
  #isLike(other) {
    return (
      other?.scene.model === this.#classifier?.scene.model && other?.formula === this.#classifier?.formula
    );
  }

  get isCurved() {
    const { state } = this.#store;
    const isLine =
      !this.#classifier?.formula && (state.scene.model.space === "linear" || isPlaneInFront(state));
    return state.panel === this.#panel && this.#classifier !== null && !isLine;
  }

  async #trace() {
    const [view, { name: tracedIn }] = [plotView(this.#store.state), projectionInView(this.#store.state)];
    const classifier = this.#classifier;
    if (!classifier || !view) return;
    const { scene, w, terms, b, formula } = classifier;
    const f = formula ? { formula } : { ...(w ? { w } : { terms }), b };
    const reply = await post("outline", { ...sampleFields(scene), ...f, view, levels: this.#levels }).catch(
      asFailure,
    );
    if (!this.#isLike(classifier)) return reply;
    const hasCurves = !(reply instanceof Failure) && (formula || (w ?? terms)?.some(Boolean));
    this.#curves = hasCurves ? { bounds: corners(view), levels: reply.levels, tracedIn } : null;
    this.#onTraced();
    return reply;
  }

  /** @type {(axes: Axes) => Traced | null} */
  on(axes) {
    const [line, { window }] = [this.#classifier && straightLine(this.#classifier, axes), axes.viewport];
    if (line !== undefined)
      return (
        line && {
          bounds: corners(window),
          levels: this.#levels.map((level) => levelOfLine(line, window, level)),
        }
      );
    const curves = axes.isInput && this.isCurved ? this.#curves : null;
    return curves && curves.tracedIn === axes.projection?.name ? curves : null;
  }
}
