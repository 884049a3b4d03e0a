/** Runs calls one at a time on a worker, which is started on first use and again whenever it has ended. */

import { Failure } from "../../api/client.js";

/**
 * @typedef {object} Runner
 * @property {boolean} hasEnded
 * @property {number} [startMs] how long it took to start
 * @property {(route: string, body?: string | Blob) => Promise<string>} answer
 * @property {(failure: Failure) => void} end
 */

const MIN_GRACE_MS = 1500;

const cancelled = () => new Failure("cancelled", "It was cancelled.");

export class Queue {
  /** @type {Runner | null} */
  #runner = null;
  /** @type {Promise<unknown>} */
  #last = Promise.resolve();
  #start;

  /** @param {() => Promise<Runner>} start */
  constructor(start) {
    this.#start = start;
  }

  /** Starts the worker ahead of the first call, which starts it again if this fails. */
  startEarly() {
    this.#last = this.#start().then(
      (runner) => (this.#runner = runner),
      () => {},
    );
  }

  /** @type {import("../../api/client.js").Transport} */
  send(route, body, signal) {
    const reply = this.#last.then(() => this.#run(route, body, signal));
    this.#last = reply.catch(() => {});
    return reply;
  }

  /** @type {import("../../api/client.js").Transport} */
  async #run(route, body, signal) {
    if (!signal?.aborted && (this.#runner?.hasEnded ?? true)) this.#runner = await this.#start();
    const [runner, begun] = [this.#runner, performance.now()];
    if (signal?.aborted || !runner) throw cancelled();
    let timer = 0;
    // Cancelling means terminating the worker, so let a call finish if that is quicker than a restart.
    const graceMs = Math.max(runner.startMs ?? 0, MIN_GRACE_MS);
    const cancel = () => {
      timer = setTimeout(() => runner.end(cancelled()), begun + graceMs - performance.now());
    };
    signal?.addEventListener("abort", cancel);
    try {
      return await runner.answer(route, body);
    } finally {
      clearTimeout(timer);
      signal?.removeEventListener("abort", cancel);
    }
  }
}
