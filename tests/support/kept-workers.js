/**
 * Lets the static site's Python workers outlive a test, since starting one costs as much as eight page loads.
 * They are the site's real workers. A second page owns them, and relays the messages of the page under test.
 * Python keeps no state between calls, apart from the packages that it has installed on demand:
 * tests/browser/test_site.py checks those on workers of its own.
 */

// biome-ignore lint/correctness/noUnusedVariables: called by tests/support/tabs.py
function borrowWorkers() {
  if (origin === "null") return;
  const channel = new BroadcastChannel("kept workers");
  if (window === top) channel.postMessage({ isNewPage: true });
  // It would carry over from one test to the next. tests/browser/test_site.py has its own test of it.
  delete Navigator.prototype.serviceWorker;

  window.Worker = class extends EventTarget {
    #id = Math.random();
    #script;

    constructor(script) {
      super();
      this.#script = script;
      channel.addEventListener("message", ({ data: { id, type, data } }) => {
        if (id === this.#id) this.dispatchEvent(new MessageEvent(type, { data }));
      });
    }

    postMessage(message) {
      channel.postMessage({ id: this.#id, script: this.#script, message });
    }

    terminate() {
      channel.postMessage({ id: this.#id });
    }
  };
}

// biome-ignore lint/correctness/noUnusedVariables: called by tests/support/tabs.py
function lendWorkers() {
  const channel = new BroadcastChannel("kept workers");
  const [lent, idle] = [new Map(), []];

  const ask = (kept, message) =>
    new Promise((resolve) => {
      kept.worker.onmessage = kept.worker.onerror = ({ type, data }) => {
        if (type === "error" || (message.step === "answer" ? data === "crashed" : data !== "ready"))
          kept.isAlive = false;
        else if (message.step === "begin") kept.isAlive = true;
        resolve({ type, data });
      };
      kept.worker.postMessage(message);
    });

  /** Takes an idle worker once it has finished its last call, or else starts one. */
  async function start(kept, script, message) {
    while (idle.length) {
      const used = idle.shift();
      await used.reply;
      if (used.isAlive) {
        Object.assign(kept, { worker: used.worker, isAlive: true });
        return;
      }
      used.worker?.terminate();
    }
    kept.worker = new Worker(script, { type: "module" });
    kept.worker.postMessage(message);
  }

  /** A worker that has started before skips those steps. */
  async function relay(kept, message) {
    await kept.reply;
    return kept.isAlive && message.step !== "answer"
      ? { type: "message", data: "ready" }
      : ask(kept, message);
  }

  channel.addEventListener("message", async ({ data: { isNewPage, id, script, message } }) => {
    if (isNewPage) {
      idle.push(...lent.values());
      return lent.clear();
    }
    if (message?.scripts) lent.set(id, { isAlive: false });
    const kept = lent.get(id);
    if (!kept) return;
    if (!message) {
      lent.delete(id);
      return kept.worker?.terminate();
    }
    kept.reply = message.scripts ? start(kept, script, message) : relay(kept, message);
    if (!message.scripts) channel.postMessage({ id, ...(await kept.reply) });
  });
}
