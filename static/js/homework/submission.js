/** Writes the answers file that a student submits. app/svm_playground/course/marking/answer_file.py reads it. */

import { buttonById, byId, find, saveFile, setText, show } from "../dom.js";
import { copyFrom } from "../ui/clipboard.js";
import { attemptAt, entriesOf, scoreOf } from "./work.js";

/** @import {Problem, Work, WorkStorage} from "./work.js" */

/** @type {(assignment: Api<"Assignment">, storage: WorkStorage) => (student: string, work: Work, problems: Problem[], warning: string) => void} */
export function mountSubmission(assignment, { isLms, isScored }) {
  const field = find("#answers-text", HTMLTextAreaElement);
  const report = (/** @type {string} */ text) => setText(byId("hand-in-status"), text);
  buttonById("copy-answers").addEventListener("click", async () => report(await copyFrom(field)));
  buttonById("save-answers").addEventListener("click", () => {
    saveFile(field.name, new Blob([field.value], { type: "text/plain" }));
    report("If nothing was downloaded, copy the text instead.");
  });

  show(byId("finishing"), isLms);
  /** @param {string} warning */
  const adviceFor = (warning) => {
    if (!isLms)
      return "Nothing has been sent anywhere: give the file or the text to your lecturer, as your course says.";
    if (warning) return "Your course site may not have this work, so keep the file.";
    return isScored
      ? "Your course site gets this score each time you check. The file is only for your own record."
      : "This is practice, so your course site gets no score.";
  };

  return (student, work, problems, warning) => {
    const lines = problems.flatMap((problem, index) => [
      "",
      `problem ${index + 1} (${problem.kind}): ${problem.assignment}`,
      ...problem.parts.map(({ name }) => `${name}: ${entriesOf(attemptAt(work, problem), name).join("; ")}`),
    ]);
    const head = ["svm-playground answers 1", `assignment: ${assignment.name}`, `student: ${student}`];
    field.value = [...head, ...lines, "", "end", ""].join("\n");
    field.name = `${assignment.name}-${student.replace(/[^\p{L}\p{N}]+/gu, "-").slice(0, 60)}.txt`;
    const { right, parts } = scoreOf(work, problems);
    const empty = problems.flatMap((each) =>
      each.parts.filter(({ name }) => !attemptAt(work, each).typed[name]),
    );
    const ofEmpty = empty.length ? `, and ${empty.length} ${empty.length > 1 ? "are" : "is"} empty` : "";
    setText(
      byId("hand-in-summary"),
      `${right} of ${parts} parts have been checked and are right${ofEmpty}. ${adviceFor(warning)}`,
    );
    report("");
  };
}
