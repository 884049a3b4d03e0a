/** Editing and checking one problem. The solution is fetched only when the student asks for it. */

import { Failure } from "../api/client.js";
import { Latest } from "../api/latest.js";
import { postPatiently } from "../api/patient.js";
import { byId, element, setMarkup, setText, show } from "../dom.js";
import { verdictsOf } from "./checking.js";
import { buildDiagram } from "./diagram.js";
import { buildForm, withWholeFormulas } from "./form.js";
import { isSettled, withEntries } from "./work.js";

/**
 * @import {Attempt, Problem} from "./work.js"
 * @param {Problem} problem
 * @param {{assignment: Api<"Assignment">, student: string, attempt: Attempt, keep: (attempt: Attempt) => void}} of
 * @param {AbortSignal} signal aborted when another problem is shown
 */
export function showProblem(problem, { assignment, student, attempt, keep }, signal) {
  const [{ convention }, checking, solving] = [assignment, new Latest(), new Latest()];
  /** @type {Record<string, string>} */
  let hints = {};
  let isConfirming = false;
  const say = (/** @type {string} */ text) => setText(byId("score"), text);
  const isAllRight = () => attempt.right.length === problem.parts.length;

  const paint = () => {
    for (const each of renderers) each(attempt, hints);
    show(byId("check"), !attempt.isFinal);
    show(byId("reveal"), assignment.solutions && attempt.isChecked && !attempt.isFinal && !isConfirming);
    show(byId("giving-up"), isConfirming);
    setText(byId("reveal"), isAllRight() ? "Show the solution" : "Give up, and show the solution");
    show(byId("next-problem"), isSettled(attempt, problem));
  };
  /** @param {Attempt} changed */
  const set = (changed) => {
    attempt = changed;
    keep(attempt);
    paint();
  };
  /** @param {(attempt: Attempt) => Record<string, string[]>} change */
  const edit = (change) => {
    const changes = change(attempt);
    hints = Object.fromEntries(Object.entries(hints).filter(([name]) => !(name in changes)));
    checking.drop();
    say("");
    set(withEntries(attempt, changes));
  };

  /** @returns {Promise<boolean>} false if the request failed */
  const check = async () => {
    say("Checking…");
    const reply = await checking.only(verdictsOf(attempt, problem, convention));
    if (reply instanceof Failure) {
      say(`${reply.message} Your answers are kept, so try again.`);
      return false;
    }
    hints = reply.hints;
    set({ ...attempt, right: reply.right, isChecked: true });
    say(isAllRight() ? "All right." : `${attempt.right.length} of ${problem.parts.length} right.`);
    byId("score").scrollIntoView({ block: "nearest" });
    return true;
  };
  const showSolution = async () => {
    const request = {
      kind: problem.kind,
      assignment: problem.assignment,
      student,
      convention,
      solution: true,
    };
    const reply = await solving.only(postPatiently("problems", request));
    if (reply instanceof Failure) return say(`${reply.message} Try again.`);
    setMarkup(byId("paper"), reply.diagram);
    byId("solution-steps").replaceChildren(
      ...(reply.solution ?? []).map((step) => element("li", {}, ...withWholeFormulas(step))),
    );
    show(byId("solution"), true);
    set({ ...attempt, isFinal: true });
  };
  /** @param {boolean} isAsked */
  const askToConfirm = (isAsked) => {
    isConfirming = isAsked;
    paint();
    byId(isAsked ? "keep-trying" : "reveal").focus();
  };
  const reveal = async () => {
    askToConfirm(false);
    if (!(await check())) return;
    await showSolution();
    byId("solution").focus();
  };

  const renderers = [buildForm(problem, edit), buildDiagram(problem, edit, signal)];
  byId("check").addEventListener("click", check, { signal });
  byId("reveal").addEventListener("click", () => (isAllRight() ? reveal() : askToConfirm(true)), { signal });
  byId("give-up").addEventListener("click", reveal, { signal });
  byId("keep-trying").addEventListener("click", () => askToConfirm(false), { signal });
  /** @param {KeyboardEvent} event */
  const onKey = ({ key, target }) => key === "Enter" && target instanceof HTMLInputElement && check();
  byId("problem").addEventListener("keydown", onKey, { signal });
  signal.addEventListener("abort", () => {
    checking.drop();
    solving.drop();
  });
  byId("statement").replaceChildren(...withWholeFormulas(problem.statement));
  show(byId("solution"), false);
  byId("solution-steps").replaceChildren();
  say("");
  paint();
  if (attempt.isFinal && assignment.solutions) showSolution();
}
