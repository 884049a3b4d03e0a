/** Calls to the server, with every way of failing turned into a `Failure`. */

import { config } from "../config.js";

const SPARE_SECONDS = 25;

export class Failure extends Error {
  /**
   * @param {"unreachable" | "refused"} kind only the first is worth trying again unchanged
   * @param {string} message
   * @param {any} [reply] the refusal's whole body
   */
  constructor(kind, message, reply) {
    super(message);
    this.kind = kind;
    this.reply = reply;
    /** How long a busy server asked us to wait, stretched at random so that a hall does not return at once. */
    this.retryMs = 0;
  }
}

/**
 * @param {string} route
 * @param {string | Blob} [body] without one, it is a GET
 * @returns {Promise<string>} rejects with a `Failure`
 */
export function send(route, body) {
  // A fetch takes two turns of the event loop to deliver a body, and in a drag each may wait for a frame.
  const call = new XMLHttpRequest();
  call.open(body === undefined ? "GET" : "POST", `${config.root}/api/v1/${route}`);
  call.timeout = 1000 * (config.deadline + SPARE_SECONDS);
  call.send(body);
  return new Promise((resolve, reject) => {
    call.addEventListener("loadend", () => {
      const reply = call.status === 200 ? null : parsed(call.responseText);
      if (call.status === 200) resolve(call.responseText);
      else if (call.status < 500 && typeof reply?.detail === "string")
        reject(new Failure("refused", reply.detail, reply));
      else if (call.status === 503) reject(busy(call));
      else reject(new Failure("unreachable", "The server is not answering."));
    });
  });
}

/**
 * @param {string} route
 * @param {unknown} body a Blob goes as it is, and anything else as JSON
 * @returns {Promise<any>} rejects with a `Failure`
 */
export const post = async (route, body) =>
  asReply(await send(route, body instanceof Blob ? body : JSON.stringify(body)));

/** @type {(route: string) => Promise<any>} */
export const get = async (route) => asReply(await send(route));

/** @param {string} text */
function asReply(text) {
  const reply = parsed(text);
  // A campus login page can answer in the server's place.
  if (reply === null) throw new Failure("unreachable", "The server is not answering.");
  return reply;
}

/**
 * For a `catch`: lets through every error that is a bug of ours.
 * @param {unknown} error
 */
export function asFailure(error) {
  if (error instanceof Failure) return error;
  throw error;
}

/** @param {XMLHttpRequest} call */
function busy(call) {
  const seconds = Number(call.getResponseHeader("Retry-After")) || 1;
  return Object.assign(new Failure("unreachable", "The server is busy."), {
    retryMs: 1000 * seconds * (1 + Math.random()),
  });
}

/** @param {string} text */
function parsed(text) {
  try {
    return JSON.parse(text);
  } catch {
    return null;
  }
}
