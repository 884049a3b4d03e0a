/** One call to the server, with every way of failing turned into a `Failure`. */

import { config } from "../config.js";

const SPARE_SECONDS = 15;

export class Failure extends Error {
  /**
   * @param {"unreachable" | "refused"} kind only the first is worth trying again unchanged
   * @param {string} message
   */
  constructor(kind, message) {
    super(message);
    this.kind = kind;
  }
}

/**
 * @param {string} route
 * @param {unknown} body
 * @returns {Promise<any>}
 * @throws {Failure}
 */
export function post(route, body) {
  // A fetch takes two turns of the event loop to deliver a body, and in a drag each may wait for a frame.
  const call = new XMLHttpRequest();
  call.open("POST", `${config.root}/api/v1/${route}`);
  call.responseType = "json";
  call.timeout = 1000 * (config.deadline + SPARE_SECONDS);
  call.send(JSON.stringify(body));
  return new Promise((resolve, reject) => {
    call.addEventListener("loadend", () => {
      const { status, response } = call;
      if (status === 200 && response) resolve(response);
      else if (status < 500 && typeof response?.detail === "string")
        reject(new Failure("refused", response.detail));
      else reject(new Failure("unreachable", "The server is not answering."));
    });
  });
}
