/** Stores a student's homework, in the browser or in an LMS. */

import { MAX_SUSPEND_DATA } from "./scorm.js";
import { parseJson, read, write } from "./web-storage.js";

/** @import {WorkStorage, Work} from "../homework/work.js" */

const STUDENT_KEY = "svm-playground.student";

/** @type {(key: string) => WorkStorage} for the assignment with this key */
export function browserStorage(key) {
  // Normalize the id as the problem generator does, so that equivalent ids share their work.
  const keyOf = (/** @type {string} */ student) =>
    `svm-playground.homework.${JSON.stringify([key, student.normalize("NFKC").toLowerCase()])}`;
  return {
    student: history.state?.student ?? read("localStorage", STUDENT_KEY),
    isLms: false,
    load: (student) =>
      history.state?.student === student && history.state.work
        ? history.state.work
        : parseJson(read("localStorage", keyOf(student)) ?? "null"),
    save(student, work) {
      write("localStorage", STUDENT_KEY, student);
      const isStored = write("localStorage", keyOf(student), JSON.stringify(work));
      // Without localStorage, as in a sandboxed iframe, history.state still survives a reload.
      if (!isStored || history.state?.work || history.state?.student !== student)
        history.replaceState({ student, work: isStored ? null : work }, "");
      return isStored ? undefined : "This browser cannot keep your work here. Hand it in before you leave.";
    },
  };
}

/** @type {(lms: import("./scorm.js").Lms) => WorkStorage} */
export const lmsStorage = (lms) => ({
  student: lms.read("cmi.core.student_id") || lms.read("cmi.core.student_name") || "student",
  isLms: true,
  load: () => parseJson(lms.read("cmi.suspend_data")),
  save(_, work, { right, parts, isComplete }) {
    const { text, isWhole } = toSuspendData(work);
    const score = {
      "cmi.core.score.min": "0",
      "cmi.core.score.max": "100",
      "cmi.core.score.raw": String(Math.round((100 * right) / parts)),
    };
    const hasScore = Object.values(work.attempts).some(({ isChecked }) => isChecked);
    const isKept = lms.write({ "cmi.suspend_data": text, ...(hasScore && score) });
    if (isComplete) lms.complete();
    if (!isKept) return "Your course site did not take this. Download your answers under Hand in.";
    return isWhole ? undefined : "Your course site has no room for your longest answers. Shorten them.";
  },
});

/**
 * Serializes as ASCII, which is all that SCORM guarantees. Drops the longest answers if it does not fit.
 * @param {Work} work
 */
function toSuspendData(work) {
  const copy = structuredClone(work);
  const written = () =>
    JSON.stringify(copy).replace(
      /[^ -~]/g,
      (each) => `\\u${each.charCodeAt(0).toString(16).padStart(4, "0")}`,
    );
  const isWhole = written().length <= MAX_SUSPEND_DATA;
  const answers = Object.values(copy.attempts).flatMap(({ typed }) =>
    Object.keys(typed).map((name) => ({ typed, name })),
  );
  answers.sort((one, other) => other.typed[other.name].length - one.typed[one.name].length);
  for (const { typed, name } of answers) if (written().length > MAX_SUSPEND_DATA) delete typed[name];
  return { text: written(), isWhole };
}
