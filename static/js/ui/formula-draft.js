/** Formulas on their way from the fields to the model, and what to say while the two differ. */

import { asFailure, Failure } from "../api/client.js";
import { parseFormulas } from "../api/formulas.js";
import { Follower } from "../api/latest.js";
import { changeModel } from "../scene/edits.js";
import { canonicalText } from "../scene/parsed-formulas.js";
import { typedFields } from "../scene/scene.js";

/** @import {Typed} from "../api/formulas.js" */

/** A pause in typing. Without it, the "1" on the way to "1 + dot" would be fitted. */
const PAUSE_MS = 400;
/** A reading that takes longer than this is mentioned. */
const SLOW_MS = 1200;

/**
 * Names the formulas that are drawn, while the fields hold others. Otherwise it is empty.
 * @param {State} state
 */
export function pictureIsBehind({ slices, scene }) {
  const { features, kernel_formula: kernel } = typedFields(scene.model);
  const draft = /** @type {{isBehind: boolean} | undefined} */ (
    slices[kernel ? "kernel-draft" : "map-draft"]
  );
  if (!draft?.isBehind) return "";
  if (kernel) return `Still showing K = ${canonicalText(kernel)}`;
  return features ? `Still showing φ = (${features.map(canonicalText).join(", ")})` : "";
}

export class FormulaDraft {
  /** @type {Typed | null} what the fields hold, until it is applied */
  #typed = null;
  #isValid = false;
  #pause = 0;
  #slow = 0;
  /** All edits until `newStep` form one undo step. */
  #step = {};
  #store;
  #shown;
  #showError;
  #reader = new Follower(() => this.#read());

  /**
   * @param {Store} store
   * @param {"kernel" | "map"} space
   * @param {(failure: Failure | null) => void} showError
   */
  constructor(store, space, showError) {
    this.#store = store;
    this.#shown = store.slice(`${space}-draft`, { isBehind: false });
    this.#showError = showError;
    addEventListener("online", () => this.#reader.retry());
  }

  newStep() {
    this.#step = {};
  }

  /**
   * Reads the formulas at once, and applies them if they are valid: after a pause, if the edit was one key.
   * @param {Typed} typed
   * @param {Event} [event]
   */
  edit(typed, event) {
    this.#stop();
    this.#typed = typed;
    const isKey =
      event instanceof InputEvent && (event.data?.length === 1 || /^delete/.test(event.inputType));
    if (isKey) this.#pause = setTimeout(() => this.finish(), PAUSE_MS);
    this.#slow = setTimeout(() => this.#setBehind(true), SLOW_MS);
    this.#reader.retry();
  }

  /** Ends the wait for more keys. */
  finish() {
    clearTimeout(this.#pause);
    this.#pause = 0;
    const typed = this.#typed;
    if (!typed || !this.#isValid) return;
    this.drop();
    changeModel(this.#store, typed, this.#step);
  }

  drop() {
    this.#stop();
    this.#setBehind(false);
  }

  #stop() {
    clearTimeout(this.#pause);
    clearTimeout(this.#slow);
    [this.#typed, this.#isValid, this.#pause] = [null, false, 0];
  }

  /** @param {boolean} isBehind */
  #setBehind(isBehind) {
    if (isBehind !== this.#shown.value.isBehind) this.#shown.set({ isBehind });
  }

  async #read() {
    const typed = this.#typed;
    if (!typed) return;
    const outcome = await parseFormulas(this.#store, typed).catch(asFailure);
    if (typed !== this.#typed) return;
    const failure = outcome instanceof Failure ? outcome : null;
    this.#showError(failure);
    this.#isValid = !failure;
    if (failure) this.#setBehind(true);
    else if (!this.#pause) this.finish();
    return failure;
  }
}
