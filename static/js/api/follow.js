/** Keeps a panel's measurement in step with the scene: only while it is open, and never ahead of a drag. */

import { byId, setText, show } from "../dom.js";
import { hasBothClasses } from "../scene/scene.js";
import { asFailure, Failure, post } from "./client.js";

/** @import {State, Store} from "../store.js" */

/**
 * @template Reply
 * @typedef {object} Measurement
 * @property {string} panel
 * @property {string} [id] of its elements `ID-result` and `ID-status`; the panel's name unless given
 * @property {(state: State) => unknown[]} inputs what the reply depends on
 * @property {(state: State) => string | false} [obstacle] why it cannot be measured; by default, a missing class
 * @property {(state: State) => Promise<Reply>} ask
 * @property {(reply: Reply, asked: State) => string | undefined} present may return why there is nothing to show
 * @property {() => void} [clear]
 * @property {(reply: Reply, asked: State) => Record<string, unknown>} [findings]
 * @property {boolean} [isLive] whether it is light enough to follow a drag in a small scene
 */

const LIVE = { points: 300, pauseMs: 250 };
const REST_MS = 150;
const RETRY_MS = 2000;

/** @param {State} state */
export const missingClass = ({ scene }) =>
  !hasBothClasses(scene.points) && "Add points of both classes first.";

/** @type {(route: string, body: (state: State) => object) => (state: State) => Promise<any>} */
export const asking = (route, body) => (state) => post(route, body(state));

/**
 * @template Reply
 * @param {Store} store
 * @param {Measurement<Reply>} measurement
 * @returns {() => void} to call when an input outside the store has changed
 */
export function follow(store, measurement) {
  const { panel, id = panel, inputs, obstacle = missingClass, isLive = false } = measurement;
  const [result, status] = [byId(`${id}-result`), byId(`${id}-status`)];
  /** @type {unknown[] | null} the inputs of what is on show */
  let shown = null;
  /** @type {(() => Record<string, unknown> | undefined) | null} */
  let findings = null;
  let [isInFlight, timer] = [false, 0];

  /** @param {unknown[] | null} values */
  const isCurrent = (values) =>
    inputs(store.state).every((value, index) => Object.is(value, values?.[index]));
  /** @param {string | undefined} reason why there is nothing to show */
  const settle = (reason) => {
    setText(status, reason ?? "");
    show(result, !reason);
    if (reason) measurement.clear?.();
  };

  const measure = async () => {
    const { state } = store;
    const values = inputs(state);
    [isInFlight, timer] = [true, 0];
    const reply = await measurement.ask(state).catch(asFailure);
    isInFlight = false;
    if (store.state.panel !== panel) return;
    if (reply instanceof Failure && reply.kind === "unreachable") {
      shown = null;
      settle(`${reply.message} Trying again…`);
      timer = setTimeout(() => {
        timer = 0;
        refresh();
      }, reply.retryMs || RETRY_MS);
      return;
    }
    if (!obstacle(store.state)) {
      shown = values;
      const reason = reply instanceof Failure ? withoutField(reply) : measurement.present(reply, state);
      settle(reason);
      findings = reason ? null : () => measurement.findings?.(/** @type {Reply} */ (reply), state);
    }
    refresh();
  };

  const refresh = () => {
    const { state } = store;
    if (state.panel !== panel) {
      if (shown) settle("Measuring…");
      shown = null;
      return;
    }
    const reason = obstacle(state);
    const isStale = Boolean(reason) || !shown || !isCurrent(shown);
    result.ariaBusy = String(isStale && !reason);
    const found = !isStale && !state.findings && findings?.();
    if (found) store.set({ findings: found });
    if (reason) {
      shown = null;
      return settle(reason);
    }
    if (!shown && !timer) settle("Measuring…");
    if (!isStale || isInFlight || timer) return;
    const followsDrag = isLive && state.scene.points.length <= LIVE.points;
    if (state.isDragging && !followsDrag) return;
    const waitMs = state.isDragging ? LIVE.pauseMs : isLive || !shown ? 0 : REST_MS;
    timer = setTimeout(() => {
      timer = 0;
      const now = store.state;
      if (now.panel === panel && !obstacle(now) && (followsDrag || !now.isDragging)) measure();
    }, waitMs);
  };
  store.watch(
    (state) =>
      state.panel === panel
        ? [true, state.isDragging, state.findings, obstacle(state), ...inputs(state)]
        : [false],
    refresh,
  );
  return refresh;
}

/**
 * "points: are limited to…" reads as a sentence once its colon is gone.
 * @param {Failure} failure
 */
const withoutField = ({ message }) => `This cannot be measured: ${message.replace(":", "")}`;
