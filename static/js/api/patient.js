/** Calls that ask a busy server again. They are for one-off requests; a `Follower` sends its newest state instead. */

import { config } from "../config.js";
import { asFailure, post, send } from "./client.js";

const BUSY_TRIES = 6;

/**
 * @template T
 * @param {() => Promise<T>} ask
 * @param {{signal?: AbortSignal, siteTries?: number}} [options] on a static site, the request itself may be what stopped the solver
 * @returns {Promise<T>}
 */
export async function patiently(ask, { signal, siteTries = 1 } = {}) {
  for (let tries = config.site ? siteTries : BUSY_TRIES; ; tries -= 1) {
    try {
      return await ask();
    } catch (error) {
      const { retryMs } = asFailure(error);
      if (!retryMs || tries === 1) throw error;
      await new Promise((resolve) => setTimeout(resolve, retryMs));
      if (signal?.aborted) throw error;
    }
  }
}

/** @type {typeof post} */
export const postPatiently = (route, body, signal) => patiently(() => post(route, body, signal), { signal });

/** @type {typeof send} */
export const sendPatiently = (route, body, signal) => patiently(() => send(route, body, signal), { signal });
