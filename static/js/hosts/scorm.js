/** A SCORM 1.2 client for talking to an LMS. */

import { config } from "../config.js";

/**
 * @typedef {object} Lms
 * @property {(name: string) => string} read
 * @property {(values: Record<string, string>) => boolean} write false if the LMS rejects a value
 * @property {() => void} complete
 */

/** SCORM 1.2's limit on the length of `cmi.suspend_data`. */
export const MAX_SUSPEND_DATA = 4096;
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
  let timer = 0;
  /** @type {Lms} */
  const lms = {
    read: (name) => String(api.LMSGetValue(name) ?? ""),
    write(values) {
      clearTimeout(timer);
      timer = setTimeout(() => api.LMSCommit(""), COMMIT_MS);
      const replies = Object.entries(values).map(([name, value]) => api.LMSSetValue(name, value));
      return replies.every((reply) => String(reply) === "true");
    },
    complete: () => lms.write({ "cmi.core.lesson_status": "completed" }),
  };
  const isNew = ["", "not attempted"].includes(lms.read("cmi.core.lesson_status"));
  lms.write({ "cmi.core.exit": "suspend", ...(isNew && { "cmi.core.lesson_status": "incomplete" }) });
  addEventListener("pagehide", () => {
    lms.write({ "cmi.core.session_time": new Date(performance.now()).toISOString().slice(11, 19) });
    clearTimeout(timer);
    api.LMSCommit("");
    api.LMSFinish("");
  });
  return lms;
}
