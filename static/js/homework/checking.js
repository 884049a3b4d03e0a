/** Asks the host which parts of an attempt are right. */

import { postPatiently } from "../api/patient.js";
import { asAnswer, attemptAt } from "./work.js";

/** @import {Attempt, Problem, Work} from "./work.js" */

/** @type {(attempt: Attempt, problem: Problem, convention: object) => Promise<{right: string[], hints: Record<string, string>}>} */
export async function verdictsOf(attempt, problem, convention) {
  const [answer, names] = [asAnswer(attempt, problem.parts), problem.parts.map(({ name }) => name)];
  /** @type {Pick<Api<"CheckReply">, "parts">} */
  const { parts } = Object.keys(answer).length
    ? await postPatiently("check", { ...problem.problem, convention, answer })
    : { parts: {} };
  return {
    right: names.filter((name) => parts[name]?.correct),
    hints: Object.fromEntries(names.map((name) => [name, parts[name]?.hint ?? "This is still empty."])),
  };
}

/**
 * Stored ticks are never trusted, since the lecturer may have corrected the assignment.
 * @type {(work: Work, problems: Problem[], convention: object) => Promise<Work>}
 */
export async function rechecked(work, problems, convention) {
  const attempts = { ...work.attempts };
  const checked = problems.filter((problem) => attemptAt(work, problem).isChecked);
  await Promise.all(
    checked.map(async (problem) => {
      const { right } = await verdictsOf(attempts[problem.id], problem, convention);
      attempts[problem.id] = { ...attempts[problem.id], right };
    }),
  );
  return { ...work, attempts };
}
