/** An assignment: the student's id, and which problem is shown. */

import { Failure } from "../api/client.js";
import { Latest } from "../api/latest.js";
import { postPatiently } from "../api/patient.js";
import { byId, element, inputById, setMarkup, setText, show } from "../dom.js";
import { fitFormulas } from "../lessons/fit-formulas.js";
import { rechecked } from "./checking.js";
import { showProblem } from "./problem.js";
import { mountSubmission } from "./submission.js";
import { attemptAt, scoreOf, workFrom } from "./work.js";

/** @import {Attempt, WorkStorage, Problem} from "./work.js" */

const RETRY_MS = 2000;

/** @type {(assignment: Api<"Assignment">, storage: WorkStorage) => () => void} returns a function that reloads work saved by another tab */
export function mountAssignment(assignment, storage) {
  const [field, loading] = [inputById("student"), new Latest()];
  const showSubmission = mountSubmission(assignment, storage);
  let [student, work, current] = ["", workFrom(null, assignment.key), new AbortController()];
  /** @type {Problem[]} */
  let problems = [];
  let warning = "";
  const warn = (text = "") => setText(byId("trouble"), text);

  /** @type {Problem[]} */
  let unticked = [];
  /** @param {Problem[]} those that lost a tick when they were checked again, and are untouched since */
  const showUnticked = (those) => {
    unticked = those;
    const numbers = those.map((each) => problems.indexOf(each) + 1).join(" and ");
    const text = `The marking has changed, and some of your answers are no longer right. Check problem ${numbers} again.`;
    setText(byId("changed"), numbers && text);
  };
  const showTabs = () => {
    for (const [index, tab] of [...byId("problem-tabs").children, byId("open-hand-in")].entries()) {
      tab.ariaCurrent = String(index === work.at);
      if (!problems[index]) continue;
      const isRight = attemptAt(work, problems[index]).right.length === problems[index].parts.length;
      tab.ariaLabel = `Problem ${index + 1}${isRight ? ", all right" : ""}`;
      setText(tab, `${index + 1}${isRight ? " ✓" : ""}`);
    }
  };
  /** @param {Partial<typeof work>} change */
  const save = async (change) => {
    work = { ...work, ...change };
    showTabs();
    const before = warning;
    warning = await storage.save(student, work, scoreOf(work, problems));
    warn(warning);
    if (warning !== before && !problems[work.at]) showSubmission(student, work, problems, warning);
  };
  const showCurrent = () => {
    current.abort();
    current = new AbortController();
    const problem = problems[work.at];
    show(byId("problem"), problem);
    show(byId("hand-in"), !problem);
    showTabs();
    if (!problem) return showSubmission(student, work, problems, warning);
    setText(byId("problem-title"), `${work.at + 1}. ${problem.title}`);
    const keep = (/** @type {Attempt} */ attempt) => {
      if (!attempt.isFinal) showUnticked(unticked.filter((each) => each !== problem));
      // Showing a solution again changes nothing, and must not make this copy seem the newer.
      const isChanged = JSON.stringify(attempt) !== JSON.stringify(attemptAt(work, problem));
      if (isChanged) save({ attempts: { ...work.attempts, [problem.id]: attempt }, changedAt: Date.now() });
    };
    showProblem(problem, { assignment, student, attempt: attemptAt(work, problem), keep }, current.signal);
  };
  /** @param {number} at */
  const goTo = (at) => {
    save({ at });
    showCurrent();
    byId(problems[at] ? "problem-title" : "hand-in-title").focus();
  };

  const start = async () => {
    const given = field.value.replace(/\s+/g, " ").trim();
    if (!given) return warn("Type your id first.");
    byId("start").ariaDisabled = "true";
    const asked = assignment.problems.map(async (each) => ({
      ...each,
      .../** @type {Problem} */ (
        await postPatiently("problems", { ...each, student: given, convention: assignment.convention })
      ),
      id: each.kind + each.assignment.slice(assignment.key.length),
    }));
    const kept = workFrom(storage.load(given), assignment.key);
    const loaded = await loading.only(
      Promise.all(asked).then(async (all) => ({
        all,
        work: await rechecked(kept, all, assignment.convention),
      })),
    );
    byId("start").ariaDisabled = "false";
    if (loaded instanceof Failure) {
      const isUnreachable = loaded.kind === "unreachable";
      if (isUnreachable) setTimeout(start, RETRY_MS);
      return warn(`${loaded.message}${isUnreachable ? " Trying again…" : ""}`);
    }
    [student, problems, work] = [given, loaded.all, loaded.work];
    showUnticked(
      problems.filter((each) =>
        attemptAt(kept, each).right.some((name) => !attemptAt(work, each).right.includes(name)),
      ),
    );
    const tabs = problems.map(() => element("button", { type: "button", class: "button" }));
    for (const [index, tab] of tabs.entries()) tab.addEventListener("click", () => goTo(index));
    byId("problem-tabs").replaceChildren(...tabs);
    setText(byId("change-student"), student);
    show(byId("welcome"), false);
    show(byId("work"), true);
    goTo(work.at);
  };

  byId("start").addEventListener("click", start);
  field.addEventListener("keydown", ({ key }) => key === "Enter" && start());
  byId("open-hand-in").addEventListener("click", () => goTo(problems.length));
  byId("finish").addEventListener("click", async () => {
    setText(byId("hand-in-status"), "Sending…");
    await save({ isFinished: true });
    setText(byId("hand-in-status"), warning || "Your course site has saved this as finished.");
  });
  byId("next-problem").addEventListener("click", () => goTo(work.at + 1));
  byId("change-student").addEventListener("click", () => {
    show(byId("work"), false);
    show(byId("welcome"), true);
    field.focus();
  });
  for (const id of ["introduction", "instructions"]) showText(byId(id), assignment.text);
  field.value = storage.student ?? "";
  field.readOnly = storage.isLms;
  if (storage.isLms)
    setText(byId("student-note"), "It comes from your course site, and chooses your own problems.");
  show(byId("welcome"), true);
  // The instructions show once. After that a reload goes straight back to the work.
  if (storage.student && storage.load(storage.student)) start();

  return () => {
    const kept = workFrom(storage.load(student), assignment.key);
    if (!problems.length || JSON.stringify(kept.attempts) === JSON.stringify(work.attempts)) return;
    work = { ...kept, at: work.at };
    showCurrent();
  };
}

/** @type {(box: HTMLElement, markup: string) => void} with its formulas fitted to the box, whenever that changes width */
function showText(box, markup) {
  setMarkup(box, markup);
  let fitted = 0;
  new ResizeObserver(() => {
    // Fitting changes the box's height, which must not happen while sizes are being reported.
    if (box.clientWidth !== fitted) requestAnimationFrame(() => fitFormulas(box));
    fitted = box.clientWidth;
  }).observe(box);
  document.fonts.addEventListener("loadingdone", () => fitFormulas(box));
}
