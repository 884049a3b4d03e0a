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
export async function post(route, body) {
  try {
    const response = await fetch(`${config.root}/api/v1/${route}`, {
      method: "POST",
      body: JSON.stringify(body),
      headers: { "content-type": "application/json" },
      signal: AbortSignal.timeout(1000 * (config.deadline + SPARE_SECONDS)),
    });
    if (response.ok) return await response.json();
    if (response.status < 500) throw new Failure("refused", String((await response.json()).detail));
  } catch (error) {
    if (error instanceof Failure) throw error;
  }
  throw new Failure("unreachable", "The server is not answering.");
}
