/** Calls the API through the transport that the host has chosen. */

/**
 * @callback Transport rejects with a `Failure`
 * @param {string} route what follows /api/v1/, which is also the name that `svm_playground.api.call` takes
 * @param {string | Blob} [body] JSON or a file
 * @param {AbortSignal} [signal] aborted when the reply is no longer needed, so that the host may stop the work
 * @returns {Promise<string>}
 */

export class Failure extends Error {
  /** @type {Scene | null} the one that could not be solved */
  scene = null;

  /**
   * @param {"unreachable" | "refused" | "cancelled"} kind only "unreachable" is worth retrying
   * @param {string} message
   * @param {Partial<Api<"UnsettledReply">>} [reply] the error reply's body
   * @param {number} [retryMs] how long a busy server asked us to wait
   */
  constructor(kind, message, reply = {}, retryMs = 0) {
    super(message);
    this.kind = kind;
    this.reply = reply;
    this.retryMs = retryMs;
  }
}

/** Seconds past the host's deadline before a request times out. */
export const GRACE_SECONDS = 25;

export const noAnswer = () => new Failure("unreachable", "The server is not answering.");

/** @type {Transport} */
export let send = () => Promise.reject(noAnswer());

let inFlight = 0;
export const isIdle = () => inFlight === 0;

/** @param {Transport} transport */
export function useTransport(transport) {
  send = (...call) => {
    inFlight += 1;
    return transport(...call).finally(() => {
      inFlight -= 1;
    });
  };
}

/** @type {<Route extends string>(route: Route, body: unknown, signal?: AbortSignal) => Promise<ReplyOf<Route>>} sends a Blob as it is, and anything else as JSON */
export const post = async (route, body, signal) =>
  asReply(await send(route, body instanceof Blob ? body : JSON.stringify(body), signal));

/** @type {<Route extends string>(route: Route) => Promise<ReplyOf<Route>>} */
export const get = async (route) => asReply(await send(route));

/** @param {string} text */
export function asReply(text) {
  try {
    return JSON.parse(text);
  } catch {
    throw noAnswer(); // A captive portal may answer with its login page.
  }
}

/**
 * For a `catch`: returns a `Failure`, and rethrows any other error, which is a bug.
 * @param {unknown} error
 */
export function asFailure(error) {
  if (error instanceof Failure) return error;
  throw error;
}
