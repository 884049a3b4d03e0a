/** The transport to a notebook's kernel, by way of static/widget.js. */

import { Failure } from "../api/client.js";

/** @type {Map<string, (answer: any) => void>} */
const waiting = new Map();

/** @param {object} message */
export const postToKernel = (message) => parent.postMessage(message, "*");

/** @param {(message: any) => void} listener */
export const onKernelMessage = (listener) =>
  addEventListener("message", ({ source, data }) => source === parent && listener(data));

onKernelMessage((message) => {
  waiting.get(message.id)?.(message);
  waiting.delete(message.id);
});

/** @type {(message: object) => Promise<any>} no timeout, since a running cell may block the kernel */
export function askKernel(message) {
  // Use random ids: a notebook reloads an iframe that it moves, and replies to the old one may still arrive.
  const id = Math.random().toString(36);
  postToKernel({ ...message, id });
  return new Promise((resolve) => waiting.set(id, resolve));
}

/** @type {import("../api/client.js").Transport} */
export async function transport(route, body) {
  const { text, refusal } = await askKernel({
    kind: "call",
    route,
    body: body instanceof Blob ? await body.text() : body,
  });
  if (refusal) throw new Failure("refused", refusal.detail, refusal);
  return text;
}
