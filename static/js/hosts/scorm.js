/** A SCORM 1.2 client for talking to an LMS. */

import { config } from "../config.js";

/**
 * @typedef {object} Lms
 * @property {(name: string) => string} read
 * @property {(values: Record<string, string>) => Promise<boolean>} write whether the LMS is known to have stored them
 * @property {boolean} givesCredit false if it was opened only for review or as a preview
 */

/** SCORM 1.2's limit on the length of `cmi.suspend_data`. */
export const MAX_SUSPEND_DATA = 4096;
export const COMPLETED = { "cmi.core.lesson_status": "completed" };
const COMMIT_MS = 1000;

/** @type {(start: Window | null) => any} the LMS puts its API object on an ancestor window */
function apiFrom(start) {
  for (let ancestor = start; ancestor; ancestor = ancestor.parent === ancestor ? null : ancestor.parent) {
    try {
      if ("API" in ancestor) return ancestor.API;
    } catch {} // Reading a cross-origin window throws.
  }
}

/** @returns {Lms | null} null unless this is a SCORM package that an LMS has opened */
export function connect() {
  const api = config.site?.isScorm && (apiFrom(parent) ?? apiFrom(top?.opener));
  // After only the iframe reloads, an LMS may reject a second LMSInitialize and still work.
  if (!api || (String(api.LMSInitialize("")) !== "true" && !api.LMSGetValue("cmi.core.student_id")))
    return null;
  const lms = session(api);
  addEventListener("pagehide", lms.finish);
  return lms;
}

/** @type {(api: any) => Lms & {finish: () => void}} */
export function session(api) {
  /** @type {((isStored: boolean) => void)[]} */
  const waiting = [];
  // Moodle counts a value as sent before it is, so after one failure a later success proves nothing.
  let [timer, hasFailed] = [0, false];
  /** @type {(method: string, ...given: string[]) => boolean} */
  const succeeds = (method, ...given) => {
    try {
      return String(api[method](...given)) === "true";
    } catch {
      return false; // Some players throw when the network is down.
    }
  };
  const commit = () => {
    clearTimeout(timer);
    if (!succeeds("LMSCommit", "")) hasFailed = true;
    for (const resolve of waiting.splice(0)) resolve(!hasFailed);
  };
  /** @type {Lms["read"]} */
  const read = (name) => String(api.LMSGetValue(name) ?? "");
  /** @type {Lms["write"]} */
  const write = (values) => {
    const replies = Object.entries(values).map(([name, value]) => succeeds("LMSSetValue", name, value));
    clearTimeout(timer);
    timer = setTimeout(commit, COMMIT_MS);
    return new Promise((resolve) => waiting.push((isStored) => resolve(isStored && replies.every(Boolean))));
  };
  const isNew = ["", "not attempted"].includes(read("cmi.core.lesson_status"));
  write({ "cmi.core.exit": "suspend", ...(isNew && { "cmi.core.lesson_status": "incomplete" }) });
  return {
    read,
    write,
    givesCredit:
      read("cmi.core.credit") !== "no-credit" && !["review", "browse"].includes(read("cmi.core.lesson_mode")),
    finish() {
      write({ "cmi.core.session_time": new Date(performance.now()).toISOString().slice(11, 19) });
      commit();
      succeeds("LMSFinish", "");
    },
  };
}
