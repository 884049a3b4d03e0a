/** The latest request wins: `Latest` discards earlier replies, and `Follower` waits for them before it sends. */

import { asFailure, Failure } from "./client.js";

const RETRY_MS = { first: 500, longest: 8000 };

export class Latest {
  #ticket = 0;
  #work = new AbortController();

  /** Aborts the pending request and discards its reply. */
  drop() {
    this.#ticket += 1;
    this.#work.abort();
    this.#work = new AbortController();
  }

  /**
   * @template T
   * @param {Promise<T> | ((signal: AbortSignal) => Promise<T>)} request pass a function to make it abortable
   * @returns {Promise<T | Failure>} never settles if a later request or `drop` comes first
   */
  async only(request) {
    this.drop();
    const ticket = this.#ticket;
    const outcome = await (request instanceof Promise ? request : request(this.#work.signal)).catch(
      asFailure,
    );
    return ticket === this.#ticket ? outcome : new Promise(() => {});
  }
}

/** For state that changes faster than it is answered: keeps one request in flight, then sends the newest state. */
export class Follower {
  isOutdated = false;
  #isInFlight = false;
  /** Nothing is sent while this timer runs. */
  #timer = 0;
  #retryMs = RETRY_MS.first;
  #ask;
  #waitMs;

  /**
   * @param {() => Promise<unknown>} ask sends a request for the current state, and returns any `Failure`
   * @param {() => number | null} [waitMs] the delay before sending, or null to hold off
   */
  constructor(ask, waitMs) {
    this.#ask = ask;
    this.#waitMs = waitMs;
  }

  refresh() {
    this.isOutdated = true;
    if (this.#isInFlight || this.#timer) return;
    const waitMs = this.#waitMs?.();
    if (waitMs === undefined) this.#send();
    else if (waitMs !== null) this.#timer = setTimeout(() => this.#send(), waitMs);
  }

  /** Retries now, without waiting for the backoff. */
  retry() {
    clearTimeout(this.#timer);
    this.#timer = 0;
    this.refresh();
  }

  async #send() {
    this.#timer = 0;
    if (this.#waitMs?.() === null) return;
    [this.isOutdated, this.#isInFlight] = [false, true];
    const outcome = await this.#ask().finally(() => {
      this.#isInFlight = false;
    });
    const isUnreachable = outcome instanceof Failure && outcome.kind === "unreachable";
    if (isUnreachable) this.#timer = setTimeout(() => this.retry(), Math.max(this.#retryMs, outcome.retryMs));
    this.#retryMs = isUnreachable ? Math.min(2 * this.#retryMs, RETRY_MS.longest) : RETRY_MS.first;
    if (this.isOutdated) this.refresh();
  }
}
