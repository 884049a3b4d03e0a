/** One web worker that runs Python. */

import { Failure, GRACE_SECONDS } from "../../api/client.js";
import { config } from "../../config.js";
import { notLoaded, RETRY_MS, site, urlOf } from "./files.js";
import { part } from "./runtime-download.js";

/** A worker that the system kills sends no event, so starting needs a timeout too. */
const START_SECONDS = 180;

let [failedStarts, hasEverStarted] = [0, false];
/** @type {string | Blob | undefined} the request that a worker last crashed on */
let fatalBody;

const crash = () => new Failure("unreachable", "The solver stopped, and is starting again.", {}, RETRY_MS);
/** @param {string} reason */
const refusal = (reason) => new Failure("refused", reason, { reason });
const unreadable = () =>
  Promise.reject(refusal("This file is damaged, or too large to read here. Save its data as CSV."));

export class Python {
  hasEnded = false;
  startMs = 0;
  #worker;
  /** @type {(outcome: string | Failure) => void} */
  #settle = () => {};
  #hasStarted = false;

  constructor() {
    const script = urlOf(`${site.assets}/js/hosts/site/worker.js`);
    // A sandboxed iframe has an opaque origin, so it can start a worker only from a data: URL.
    const dataUrl = `data:text/javascript,${encodeURIComponent(`import ${JSON.stringify(script)};`)}`;
    this.#worker = new Worker(origin === "null" ? dataUrl : script, { type: "module" });
    this.#worker.addEventListener("message", ({ data }) => this.#settle(data));
    this.#worker.addEventListener("error", () => this.end(this.#hasStarted ? crash() : notLoaded(false)));
  }

  /** @param {Record<string, ArrayBuffer>} parts */
  async start(parts) {
    const [loader, bindings] = [site.parts.loader, site.parts.bindings].map(({ path }) => urlOf(path));
    const start = { loader, bindings, base: urlOf(".").slice(0, -1), seconds: config.deadline };
    const begun = performance.now();
    const [outcome] = await this.#ask({ start, parts }, START_SECONDS);
    this.startMs = performance.now() - begun;
    this.#hasStarted = outcome === "ready";
    hasEverStarted ||= this.#hasStarted;
    failedStarts = this.#hasStarted ? 0 : failedStarts + Number(outcome === "crashed");
    if (this.#hasStarted) return;
    this.end();
    if (outcome === "unable" || failedStarts > 1) {
      if (!hasEverStarted) dispatchEvent(new Event("svm-cannot-run"));
      throw refusal("The browser has too little memory for this. Close other tabs, and try again.");
    }
    throw outcome === "unloaded" ? notLoaded(false) : crash();
  }

  /** @type {(route: string, body?: string | Blob, parts?: Record<string, ArrayBuffer>) => Promise<string>} */
  async answer(route, body, parts = {}) {
    // In WebKit, a sandboxed frame's worker cannot read a Blob.
    const content = body instanceof Blob ? await body.arrayBuffer().catch(unreadable) : body;
    const message = { route, body: content, parts };
    const [outcome, text] = await this.#ask(message, config.deadline + GRACE_SECONDS).catch((failure) =>
      failure.kind === "cancelled" ? Promise.reject(failure) : ["crashed", ""],
    );
    // Strip the byte order mark, as the HTTP transport does.
    if (outcome === "reply") return text.replace(/^\ufeff/, "");
    if (outcome === "needs" && site.parts[text] && !parts[text])
      return this.answer(route, body, await part(text));
    if (outcome === "refusal") {
      const reply = JSON.parse(text);
      throw new Failure("refused", reply.detail, reply);
    }
    this.end();
    if (body instanceof Blob) return unreadable();
    if (body === fatalBody) throw refusal("The solver stops each time that it tries this. Try fewer points.");
    fatalBody = body;
    throw crash();
  }

  /** @param {Failure} [failure] what the pending call rejects with */
  end(failure = crash()) {
    this.hasEnded = true;
    this.#worker.terminate();
    this.#settle(failure);
  }

  /** @type {(message: object, seconds: number) => Promise<[outcome: string, text: string]>} */
  async #ask(message, seconds) {
    if (this.hasEnded) throw crash();
    const timer = setTimeout(() => this.end(), 1000 * seconds);
    /** @type {string | Failure} */
    const said = await new Promise((resolve) => {
      this.#settle = resolve;
      this.#worker.postMessage(message);
    });
    clearTimeout(timer);
    if (said instanceof Failure) throw said;
    const [outcome] = said.split(" ", 1);
    return [outcome, said.slice(outcome.length + 1)];
  }
}
