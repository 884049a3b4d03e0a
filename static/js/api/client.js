/** Every call of an operation, through whatever transport the host has chosen. */

/**
 * @callback Transport rejects with a `Failure`
 * @param {string} route what follows /api/v1/, which is also the name that `svm_playground.api.call` takes
 * @param {string | Blob} [body] JSON or a file
 * @param {AbortSignal} [signal] says when nobody waits for the reply any more; a host may then stop the work
 * @returns {Promise<string>}
 */

export class Failure extends Error {
  /**
   * @param {"unreachable" | "refused" | "cancelled"} kind only the first is worth trying again unchanged
   * @param {string} message
   * @param {{field?: string, reason?: string, code?: string, choices?: any, fault?: string, place?: Pair}} [reply] a refusal's body
   * @param {number} [retryMs] how long a busy server asked us to wait
   */
  constructor(kind, message, reply = {}, retryMs = 0) {
    super(message);
    this.kind = kind;
    this.reply = reply;
    this.retryMs = retryMs;
  }
}

/** A host that is silent for this much longer than its deadline counts as gone. */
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

/** @type {(route: string, body: unknown, signal?: AbortSignal) => Promise<any>} all but a Blob goes as JSON */
export const post = async (route, body, signal) =>
  asReply(await send(route, body instanceof Blob ? body : JSON.stringify(body), signal));

/** @type {(route: string) => Promise<any>} */
export const get = async (route) => asReply(await send(route));

/** @param {string} text */
export function asReply(text) {
  try {
    return JSON.parse(text);
  } catch {
    throw noAnswer(); // A campus login page can answer in the server's place.
  }
}

/**
 * For a `catch`: lets through every error that is a bug of ours.
 * @param {unknown} error
 */
export function asFailure(error) {
  if (error instanceof Failure) return error;
  throw error;
}
