/** Talking to a course site, by SCORM 1.2. */

import { config } from "../config.js";

/**
 * @typedef {object} Lms
 * @property {(name: string) => string} read
 * @property {(values: Record<string, string>) => boolean} write false if it refuses one
 * @property {() => void} complete
 */

/** Of `cmi.suspend_data`. */
export const MAX_SUSPEND_DATA = 4096;
const COMMIT_MS = 1000;

/** @type {(start: Window | null) => any} the site puts it in a window above this one */
function apiFrom(start) {
  for (let place = start; place; place = place.parent === place ? null : place.parent) {
    try {
      if ("API" in place) return place.API;
    } catch {} // A window of another origin cannot be looked into.
  }
}

/** @returns {Lms | null} null unless this is a package, and a site has opened it */
export function connect() {
  const api = config.site?.isScorm && (apiFrom(parent) ?? apiFrom(top?.opener));
  // After a reload of the frame alone, a site may refuse a second start and still answer.
  if (!api || (String(api.LMSInitialize("")) !== "true" && !api.LMSGetValue("cmi.core.student_id")))
    return null;
  let timer = 0;
  /** @type {Lms} */
  const site = {
    read: (name) => String(api.LMSGetValue(name) ?? ""),
    write(values) {
      clearTimeout(timer);
      timer = setTimeout(() => api.LMSCommit(""), COMMIT_MS);
      const replies = Object.entries(values).map(([name, value]) => api.LMSSetValue(name, value));
      return replies.every((reply) => String(reply) === "true");
    },
    complete: () => site.write({ "cmi.core.lesson_status": "completed" }),
  };
  const isNew = ["", "not attempted"].includes(site.read("cmi.core.lesson_status"));
  site.write({ "cmi.core.exit": "suspend", ...(isNew && { "cmi.core.lesson_status": "incomplete" }) });
  addEventListener("pagehide", () => {
    site.write({ "cmi.core.session_time": new Date(performance.now()).toISOString().slice(11, 19) });
    clearTimeout(timer);
    api.LMSCommit("");
    api.LMSFinish("");
  });
  return site;
}
