/** Writes the answers file that a student submits. app/svm_playground/course/marking/answer_file.py reads it. */

import { buttonById, byId, find, saveFile, setText } from "../dom.js";
import { copyFrom } from "../ui/clipboard.js";
import { attemptAt, entriesOf, scoreOf } from "./work.js";

/** @import {Assignment, Problem, Work} from "./work.js" */

/** @type {(assignment: Assignment, isLms: boolean) => (student: string, work: Work, problems: Problem[]) => void} */
export function mountSubmission(assignment, isLms) {
  const field = find("#answers-text", HTMLTextAreaElement);
  const report = (/** @type {string} */ text) => setText(byId("hand-in-status"), text);
  buttonById("copy-answers").addEventListener("click", async () => report(await copyFrom(field)));
  buttonById("save-answers").addEventListener("click", () => {
    saveFile(field.name, new Blob([field.value], { type: "text/plain" }));
    report("If nothing was downloaded, copy the text instead.");
  });

  return (student, work, problems) => {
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
    const advice = isLms
      ? "Your course site gets this score each time you check. The file is only for your own record."
      : "Nothing has been sent anywhere: give the file or the text to your lecturer, as your course says.";
    const ofEmpty = empty.length ? `, and ${empty.length} ${empty.length > 1 ? "are" : "is"} empty` : "";
    setText(
      byId("hand-in-summary"),
      `${right} of ${parts} parts have been checked and are right${ofEmpty}. ${advice}`,
    );
    report("");
  };
}
