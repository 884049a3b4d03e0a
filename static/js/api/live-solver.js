/** Keeps the answer in step with the scene: one request in flight, and always the newest scene next. */

import { visibleWindow } from "../plot/viewport.js";
import { hasBothClasses } from "../scene/scene.js";
import { asFailure, post } from "./client.js";
import { sceneFields } from "./fields.js";
import { Result } from "./result.js";

/**
 * @import {State, Store} from "../store.js"
 * @import {Failure} from "./client.js"
 */

const SLOW_MS = 300;
const RETRY_MS = { first: 500, longest: 8000 };
const PIXELS_PER_CELL = 6;

/** @param {State} state */
const termWanted = (state) => (state.scene.model.space === "kernel" ? state.selected : null);

export class LiveSolver {
  #store;
  #isInFlight = false;
  #isOutdated = false;
  #retryMs = RETRY_MS.first;
  /** While it runs, nothing is sent, however the scene changes. */
  #retryTimer = 0;
  /** @type {Map<number, number>} the last α of each support vector, by id */
  #alphas = new Map();

  /** @param {Store} store */
  constructor(store) {
    this.#store = store;
    store.watch(
      (state) => [state.scene, state.plotSize, termWanted(state)],
      () => this.#refresh(),
    );
    addEventListener("online", () => this.retry());
  }

  retry() {
    clearTimeout(this.#retryTimer);
    this.#retryTimer = 0;
    this.#refresh();
  }

  async #refresh() {
    this.#isOutdated = true;
    if (!hasBothClasses(this.#store.state.scene.points)) this.#store.set({ result: null, failure: null });
    if (this.#isInFlight) return;
    this.#isInFlight = true;
    try {
      while (this.#isOutdated && !this.#retryTimer) {
        this.#isOutdated = false;
        await this.#solve(this.#store.state);
      }
    } finally {
      this.#isInFlight = false;
      this.#store.set({ isSlow: false });
    }
  }

  /** @param {State} state */
  async #solve(state) {
    const { scene, plotSize } = state;
    if (!plotSize || !hasBothClasses(scene.points)) return;
    const window = visibleWindow(scene.view, plotSize);
    const termOf = termWanted(state);
    const slowTimer = setTimeout(() => this.#store.set({ isSlow: true }), SLOW_MS);
    try {
      const reply = await post("solve", {
        ...sceneFields(scene),
        warm_start: scene.points.map((point) => this.#alphas.get(point.id) ?? 0),
        view: {
          ...window,
          resolution: Math.min(Math.max(Math.round(plotSize.width / PIXELS_PER_CELL), 128), 256),
          surface: scene.model.space === "kernel",
          term: termOf === null ? null : scene.points.findIndex((point) => point.id === termOf),
        },
      });
      this.#accept(new Result(scene, window, termOf, reply));
    } catch (error) {
      this.#fail(asFailure(error));
    } finally {
      clearTimeout(slowTimer);
    }
  }

  /** @param {Result} result */
  #accept(result) {
    const { fit, scene } = result;
    if (fit)
      this.#alphas = new Map(fit.support_vectors.map((index) => [scene.points[index].id, fit.alphas[index]]));
    this.#retryMs = RETRY_MS.first;
    if (hasBothClasses(this.#store.state.scene.points)) this.#store.set({ result, failure: null });
  }

  /** @param {Failure} failure */
  #fail(failure) {
    // The old picture belongs to another scene, so it goes.
    if (hasBothClasses(this.#store.state.scene.points)) this.#store.set({ result: null, failure });
    if (failure.kind !== "unreachable") return;
    this.#retryTimer = setTimeout(() => this.retry(), Math.max(this.#retryMs, failure.retryMs));
    this.#retryMs = Math.min(2 * this.#retryMs, RETRY_MS.longest);
  }
}
