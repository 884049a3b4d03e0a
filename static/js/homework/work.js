/** A student's work on an assignment, as it is stored (docs/homework.md). It is immutable. */

/**
 * @typedef {Omit<Api<"SolveRequest">, "labels"> & import("../scene/tasks.js").Columns} Request
 * @typedef {Api<"SetProblem"> & Api<"ProblemReply"> & {id: string, problem: Request}} Problem
 * @typedef {object} Attempt at one problem
 * @property {Record<string, string>} typed each part, with ; between its entries, and points counted from 1
 * @property {string[]} right the parts that were checked, found right, and not changed since
 * @property {boolean} [isChecked] whether it has ever been checked
 * @property {boolean} [isFinal] once its solution has been seen
 * @typedef {object} Work
 * @property {1} version
 * @property {string} key
 * @property {number} at the problem shown
 * @property {Record<string, Attempt>} attempts
 * @property {number} [changedAt] when an attempt last changed, in milliseconds since 1970
 * @property {boolean} [isFinished] whether the student has told an LMS that they are done
 * @typedef {object} WorkStorage
 * @property {string | null} student the stored id, if any
 * @property {boolean} isLms an LMS fixes the student's id
 * @property {boolean} isScored whether an LMS receives the score
 * @property {(student: string) => unknown} load
 * @property {(student: string, work: Work, score: Score) => Promise<string>} save gives a warning, or "" once the work is safe
 * @typedef {{right: number, parts: number, isComplete: boolean}} Score an LMS may give no more credit once it is complete
 */

/** @type {(stored: any, key: string) => Work} */
export const workFrom = (stored, key) =>
  stored?.version === 1 && stored.key === key && stored.attempts
    ? stored
    : { version: 1, key, at: 0, attempts: {} };

/** @type {(work: Work, problem: Problem) => Attempt} */
export const attemptAt = (work, { id }) => work.attempts[id] ?? { typed: {}, right: [] };

/** @type {(attempt: Attempt, name: string) => string[]} */
export const entriesOf = ({ typed }, name) => (typed[name] ? typed[name].split(";") : []);

/** @type {(attempt: Attempt, changes: Record<string, string[]>) => Attempt} */
export function withEntries(attempt, changes) {
  const typed = { ...attempt.typed };
  for (const [name, entries] of Object.entries(changes)) {
    const tidied = entries.map((entry) => entry.replace(/[;\s]+/g, " ").trim());
    typed[name] = tidied.some(Boolean) ? tidied.join(";") : "";
  }
  return { ...attempt, typed, right: attempt.right.filter((name) => typed[name] === attempt.typed[name]) };
}

/** @type {(attempt: Attempt, name: string, number: number) => string[]} the picked points, with that one added or removed */
export function toggled(attempt, name, number) {
  const picked = entriesOf(attempt, name);
  const others = picked.filter((each) => each !== String(number));
  return others.length < picked.length ? others : [...picked, String(number)].sort();
}

/** @type {(attempt: Attempt, parts: Api<"PartEntry">[]) => Record<string, unknown>} the non-empty parts, in the format of /check */
export function asAnswer(attempt, parts) {
  /** @type {Record<Api<"PartEntry">["shape"], (entries: string[]) => unknown>} */
  const shapes = {
    number: ([entry]) => entry,
    vector: (entries) => entries,
    numbers: (entries) => entries,
    roles: (entries) => entries.map((entry) => entry || null),
    points: (entries) => entries.map((entry) => Number(entry) - 1),
  };
  const filled = parts.filter(({ name }) => attempt.typed[name]);
  return Object.fromEntries(filled.map(({ name, shape }) => [name, shapes[shape](entriesOf(attempt, name))]));
}

/** @type {(attempt: Attempt, problem: Problem) => boolean} whether it can no longer be improved */
export const isSettled = ({ isFinal, right }, { parts }) => Boolean(isFinal) || right.length === parts.length;

/** @type {(work: Work, problems: Problem[]) => Score} */
export const scoreOf = (work, problems) => ({
  right: problems.flatMap((problem) => attemptAt(work, problem).right).length,
  parts: problems.flatMap(({ parts }) => parts).length,
  isComplete: Boolean(work.isFinished) || problems.every((each) => isSettled(attemptAt(work, each), each)),
});

/** @type {(problem: Problem, index: number) => boolean} */
export const isRemoved = ({ problem }, index) => problem.sample_weight?.[index] === 0;
