/** Repeats a panel's request when its inputs change: only while the panel is open, and throttled during a drag. */

import { config } from "../config.js";
import { byId, setText, show } from "../dom.js";
import { pairOf } from "../scene/classes.js";
import { hasClasses, isSolvable } from "../scene/tasks.js";
import { asFailure, Failure, post } from "./client.js";
import { Follower } from "./latest.js";

/**
 * @template Reply
 * @typedef {(state: State, signal: AbortSignal) => Promise<Reply>} Ask
 */

/**
 * @template Reply
 * @typedef {object} Measured
 * @property {{inputs: unknown[] | null, reply: Reply | null, problem: string}} value the measurement being shown
 * @property {Reply | null} current its reply, unless the inputs have changed since
 */

/**
 * @template Reply
 * @template [Shown=Reply] the replies that `present` draws
 * @typedef {object} Measurement
 * @property {string} panel
 * @property {string} [id] prefix of the elements `ID-result` and `ID-status`; defaults to the panel's name
 * @property {(state: State) => unknown[]} inputs what the reply depends on
 * @property {(state: State) => string | false} [obstacle] why it cannot be measured; by default, a missing class
 * @property {Ask<Reply>} ask
 * @property {(reply: Reply, asked: State) => string | undefined} present draws the reply, or returns the reason that it cannot
 * @property {() => void} [clear]
 * @property {(reply: Shown, state: State) => Record<string, unknown>} [findings]
 * @property {boolean} [isLive] whether it is cheap enough to update during a drag in a small scene
 * @property {number} [pauseMs] between requests during a drag
 */

const LIVE = { points: 300, pauseMs: 250 };
const DEBOUNCE_MS = 150;
const NO_FINDINGS = {};
const UNMEASURED = { inputs: null, reply: null, problem: "Measuring…" };

/** @param {Scene} scene */
export const tooFewPoints = (scene) =>
  !isSolvable(scene) && (hasClasses(scene) ? "Add points of both classes first." : "Add two points first.");

/** @param {State} state */
export function missingClass({ scene, panel }) {
  if (!isSolvable(scene)) return tooFewPoints(scene);
  const needsPair = config.panels[panel ?? ""]?.needs_pair && !pairOf(scene);
  return Boolean(needsPair) && "This works on one machine at a time. Choose one under “Showing”.";
}

/**
 * `follow` itself deals with "not_a_kernel", so the type leaves that out.
 * @template {string} Route
 * @param {Route} route
 * @param {(state: State) => object} body
 */
export const postTo = (route, body) =>
  /** @type {Ask<Exclude<ReplyOf<Route>, Api<"NotAKernelReply">>>} */ (
    (state, signal) => post(route, body(state), signal)
  );

/**
 * @template Reply
 * @template {Reply} [Shown=Reply]
 * @param {Store} store
 * @param {Measurement<Reply, Shown>} measurement
 * @returns {Measured<Shown>}
 */
export function follow(store, measurement) {
  const {
    panel,
    id = panel,
    inputs,
    obstacle = missingClass,
    isLive = false,
    pauseMs = LIVE.pauseMs,
  } = measurement;
  /** @type {Slice<Measured<Shown>["value"]>} */
  const shown = store.slice(`${id}-measurement`, /** @type {any} */ (UNMEASURED));
  const canMeasure = () => store.state.panel === panel && !obstacle(store.state);
  /** @param {unknown[] | null} asked */
  const isOutdated = (asked) => inputs(store.state).some((value, at) => !Object.is(value, asked?.[at]));
  const isStale = () => isOutdated(shown.value.inputs);
  /** @type {{asked: unknown[], work: AbortController} | undefined} */
  let inFlight;
  let { task } = store.state.scene;

  const measure = async () => {
    const { state } = store;
    const asked = inputs(state);
    inFlight = { asked, work: new AbortController() };
    const reply = await measurement.ask(state, inFlight.work.signal).catch(asFailure);
    if (!canMeasure() || (reply instanceof Failure && reply.kind === "cancelled")) return;
    if (store.state.scene.task !== state.scene.task) return;
    if (!(reply instanceof Failure)) {
      // Any route may return "not_a_kernel" instead of its usual reply.
      const [first] = /** @type {{status?: string, message: string}[]} */ ([reply].flat());
      const usual = /** @type {Shown} */ (reply);
      const problem =
        first.status === "not_a_kernel" ? first.message : (measurement.present(usual, state) ?? "");
      shown.set({ inputs: asked, reply: problem ? null : usual, problem });
    } else if (reply.kind === "refused") {
      const { field = "", reason = reply.message } = reply.reply;
      // The reason that a formula has no value names the place itself.
      const isPlaced = reply.reply.code === "undefined" && field.startsWith("points[");
      const problem = `This cannot be measured: ${isPlaced ? "" : `${field} `}${reason}`;
      shown.set({ inputs: asked, reply: null, problem });
    } else {
      shown.set({ ...UNMEASURED, problem: `${reply.message} Trying again…` });
    }
    return reply;
  };
  const follower = new Follower(measure, () => {
    const { isDragging, scene } = store.state;
    if (!canMeasure() || !isStale()) return null;
    if (isDragging) return isLive && scene.points.length <= LIVE.points ? pauseMs : null;
    return isLive || !shown.value.inputs ? 0 : DEBOUNCE_MS;
  });

  store.watch(
    (state) =>
      state.panel === panel
        ? [shown.value, state.isDragging, state.findings, obstacle(state), ...inputs(state)]
        : [null],
    (state) => {
      if (inFlight && (!canMeasure() || (!state.isDragging && isOutdated(inFlight.asked))))
        inFlight.work.abort();
      // Another task's numbers cannot stand in, even for a moment.
      const isOfOtherTask = task !== state.scene.task;
      task = state.scene.task;
      if ((!canMeasure() || isOfOtherTask) && shown.value.problem !== UNMEASURED.problem)
        shown.set(UNMEASURED);
      const { reply, problem } = shown.value;
      const reason = (state.panel === panel && obstacle(state)) || problem;
      setText(byId(`${id}-status`), reason);
      show(byId(`${id}-result`), !reason);
      byId(`${id}-result`).ariaBusy = String(canMeasure() && isStale());
      if (reason) measurement.clear?.();
      const isSettled = state.panel === panel && (obstacle(state) || !isStale());
      const { findings } = store.state;
      if (measurement.findings && isSettled && (!findings || (reply && findings === NO_FINDINGS)))
        store.set({ findings: reply ? measurement.findings(reply, state) : NO_FINDINGS });
      follower.refresh();
    },
  );
  return {
    get value() {
      return shown.value;
    },
    get current() {
      return isStale() ? null : shown.value.reply;
    },
  };
}
