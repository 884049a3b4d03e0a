/** Stores a student's homework, in the browser or in an LMS. */

import { config } from "../config.js";
import { COMPLETED, MAX_SUSPEND_DATA } from "./scorm.js";
import { parseJson, read, remove, write } from "./web-storage.js";

/** @import {WorkStorage, Work} from "../homework/work.js" */

const STUDENT_KEY = "svm-playground.student";

/** @type {(assignment: Api<"Assignment">) => WorkStorage} */
export function browserStorage({ key, name }) {
  // Normalize the id as the problem generator does, so that equivalent ids share their work.
  /** @type {(student: string, ...names: string[]) => string} */
  const keyOf = (student, ...names) =>
    `svm-playground.homework.${JSON.stringify([key, student.normalize("NFKC").toLowerCase(), ...names])}`;
  // The first releases stored work without the assignment's name.
  const stored = (/** @type {string} */ student) =>
    read("localStorage", keyOf(student, name)) ?? read("localStorage", keyOf(student));
  return {
    student: history.state?.student ?? read("localStorage", STUDENT_KEY),
    isLms: false,
    isScored: false,
    load: (student) =>
      history.state?.student === student && history.state.work
        ? history.state.work
        : parseJson(stored(student) ?? "null"),
    async save(student, work) {
      write("localStorage", STUDENT_KEY, student);
      const isStored = write("localStorage", keyOf(student, name), JSON.stringify(work));
      // Without localStorage, as in a sandboxed iframe, history.state still survives a reload.
      if (!isStored || history.state?.work || history.state?.student !== student)
        history.replaceState({ student, work: isStored ? null : work }, "");
      return isStored ? "" : "This browser cannot keep your work here. Hand it in before you leave.";
    },
  };
}

/**
 * The browser keeps a copy of the work until the LMS is known to have all of it.
 * @type {(lms: import("./scorm.js").Lms, assignment: Api<"Assignment">) => WorkStorage}
 */
export function lmsStorage(lms, { key, name }) {
  const student = lms.read("cmi.core.student_id") || lms.read("cmi.core.student_name") || "student";
  const copyKey = `svm-playground.unsent.${JSON.stringify([key, student, name])}`;
  const isScored = config.site?.scored === name;
  let saves = 0;
  return {
    student,
    isLms: true,
    isScored,
    load() {
      const sent = parseJson(lms.read("cmi.suspend_data"));
      const unsent = parseJson(read("localStorage", copyKey) ?? "null");
      // The student may have carried on elsewhere since.
      return unsent && !(sent?.changedAt > (unsent.changedAt ?? 0)) ? unsent : sent;
    },
    async save(_, work, { right, parts, isComplete }) {
      const [{ text, isWhole }, number] = [toSuspendData(work), ++saves];
      const isCopied = write("localStorage", copyKey, JSON.stringify(work));
      const score = {
        "cmi.core.score.min": "0",
        "cmi.core.score.max": "100",
        "cmi.core.score.raw": String(Math.round((100 * right) / parts)),
      };
      const hasScore = isScored && Object.values(work.attempts).some(({ isChecked }) => isChecked);
      const values = { "cmi.suspend_data": text, ...(hasScore && score), ...(isComplete && COMPLETED) };
      if (!(await lms.write(values)))
        return isCopied
          ? "Your course site has not saved your work, but this browser has. Log in again and reopen this page here to send it, or download your answers under Hand in."
          : "Your course site has not saved your work. Download your answers under Hand in, and give them to your lecturer.";
      if (isScored && !lms.givesCredit)
        return "Your course site opened this for review, so a new score may not count. Start a new attempt there, or download your answers under Hand in.";
      if (!isWhole) return "Your course site has no room for your longest answers. Shorten them.";
      if (number === saves) remove("localStorage", copyKey);
      return "";
    },
  };
}

/**
 * Serializes as ASCII, which is all that SCORM guarantees. If it does not fit, drops the longest answers, the right ones last.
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
  const answers = Object.values(copy.attempts).flatMap(({ typed, right }) =>
    Object.keys(typed).map((name) => ({ typed, name, isRight: Number(right.includes(name)) })),
  );
  answers.sort(
    (one, other) =>
      one.isRight - other.isRight || other.typed[other.name].length - one.typed[one.name].length,
  );
  for (const { typed, name } of answers) if (written().length > MAX_SUSPEND_DATA) delete typed[name];
  return { text: written(), isWhole };
}
