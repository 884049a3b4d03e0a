/** One web worker that runs Python. */

import { Failure, GRACE_SECONDS } from "../../api/client.js";
import { config } from "../../config.js";
import { RETRY_MS, site, urlOf, whyNotLoaded } from "./files.js";
import { partsInSight } from "./runtime-download.js";

/** A worker that the system kills sends no event, so starting needs a timeout too. */
const START_SECONDS = 180;

/** Whatever else is loaded later may import from this part. */
export const COMMON = "common";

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
  /** @type {Set<string>} the later parts that it has been given */
  #installed = new Set();
  /** Why it ended, which may have been between two calls. */
  #ending = crash();

  constructor() {
    const script = urlOf(`${site.assets}/js/hosts/site/worker.js`);
    // A sandboxed iframe has an opaque origin, so it can start a worker only from a data: URL.
    const dataUrl = `data:text/javascript,${encodeURIComponent(`import ${JSON.stringify(script)};`)}`;
    this.#worker = new Worker(origin === "null" ? dataUrl : script, { type: "module" });
    this.#worker.addEventListener("message", ({ data }) => this.#settle(data));
    this.#worker.addEventListener("error", async () =>
      this.end(this.#hasStarted ? crash() : await whyNotLoaded([script])),
    );
  }

  /** @param {ReturnType<typeof import("./runtime-download.js").startingParts>} downloads */
  async start({ boot, solve }) {
    const [loader, decoder, bindings] = ["loader", "decoder", "plain_bindings"].map((name) =>
      urlOf(site.parts[name].path),
    );
    this.#worker.postMessage({ scripts: { loader, decoder } });
    /** @type {[step: object, parts?: typeof boot][]} */
    const steps = [
      [{ step: "boot", bindings }, boot],
      [{ step: "begin", base: urlOf(".").slice(0, -1), seconds: config.deadline }, solve],
    ];
    let outcome = "ready";
    for (const [step, download] of steps) {
      const message = { ...step, parts: await download };
      const begun = performance.now();
      [outcome] = await this.#ask(message, START_SECONDS);
      this.startMs += performance.now() - begun;
      if (outcome !== "ready") break;
    }
    this.#hasStarted = outcome === "ready";
    hasEverStarted ||= this.#hasStarted;
    failedStarts = this.#hasStarted ? 0 : failedStarts + Number(outcome === "crashed");
    if (this.#hasStarted) return;
    this.end();
    if (outcome === "unable" || failedStarts > 1) {
      if (!hasEverStarted) dispatchEvent(new Event("svm-cannot-run"));
      throw refusal("The browser has too little memory for this. Close other tabs, and try again.");
    }
    throw outcome === "unloaded" ? await whyNotLoaded([loader, decoder]) : crash();
  }

  /** @type {(route: string, body?: string | Blob, needed?: string[]) => Promise<string>} */
  async answer(route, body, needed = []) {
    // In WebKit, a sandboxed frame's worker cannot read a Blob.
    const content = body instanceof Blob ? await body.arrayBuffer().catch(unreadable) : body;
    const missing = needed.filter((name) => !this.#installed.has(name));
    const message = { step: "answer", route, body: content, parts: await partsInSight(missing) };
    for (const name of missing) this.#installed.add(name);
    const [outcome, text] = await this.#ask(message, config.deadline + GRACE_SECONDS).catch((failure) =>
      failure.kind === "cancelled" ? Promise.reject(failure) : ["crashed", ""],
    );
    // Strip the byte order mark, as the HTTP transport does.
    if (outcome === "reply") return text.replace(/^\ufeff/, "");
    if (outcome === "needs" && !this.#installed.has(text)) return this.answer(route, body, [COMMON, text]);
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
    this.#ending = failure;
    this.#worker.terminate();
    this.#settle(failure);
  }

  /** @type {(message: object, seconds: number) => Promise<[outcome: string, text: string]>} */
  async #ask(message, seconds) {
    if (this.hasEnded) throw this.#ending;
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
