/** The transport to our own server. */

import { asReply, Failure, GRACE_SECONDS, noAnswer } from "../api/client.js";
import { config } from "../config.js";

/** @type {import("../api/client.js").Transport} */
export async function transport(route, body) {
  // Not fetch: that takes two event loop turns to deliver a body, and in a drag each may wait for a frame.
  const call = new XMLHttpRequest();
  call.open(body === undefined ? "GET" : "POST", `${config.root}/api/v1/${route}`);
  call.timeout = 1000 * (config.deadline + GRACE_SECONDS);
  call.send(body);
  await new Promise((resolve) => call.addEventListener("loadend", resolve));
  if (call.status === 200) return call.responseText;
  if (call.status === 503) {
    // Add jitter, so that a whole class does not retry at once.
    const seconds = (Number(call.getResponseHeader("Retry-After")) || 1) * (1 + Math.random());
    throw new Failure("unreachable", "The server is busy.", {}, 1000 * seconds);
  }
  const reply = call.status < 500 ? asReply(call.responseText) : null;
  throw typeof reply?.detail === "string" ? new Failure("refused", reply.detail, reply) : noAnswer();
}
