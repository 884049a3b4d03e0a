/** A step's question, whose answer is a choice or a number. */

import { Failure } from "../api/client.js";
import { Latest } from "../api/latest.js";
import { postPatiently } from "../api/patient.js";
import { buttonById, byId, element, inputById, setMarkup, setText, show } from "../dom.js";
import { formatNumber } from "../text/numbers.js";
import { fitFormulas } from "./fit-formulas.js";
import { lessonState, openStep } from "./state.js";

/** @type {(store: Store, onRight: () => void) => void} */
export function mountQuestion(store, onRight) {
  const asked = () => openStep(store.state)?.question;
  const [field, remark, latest] = [inputById("question-number"), byId("question-remark"), new Latest()];

  /** @param {() => void} write on a phone, the remark's place is often below the screen's edge */
  const showRemark = (write) => {
    write();
    fitFormulas(remark);
    remark.scrollIntoView({ block: "nearest" });
  };
  /** @param {number} value */
  const judge = (value) => {
    const question = asked();
    if (!question) return;
    const isRight = Math.abs(value - question.answer) <= question.tolerance + 1e-12;
    if (!isRight) return showRemark(() => setMarkup(remark, `Not quite. ${question.hint}`));
    setText(remark, "");
    onRight();
  };
  const checkNumber = async () => {
    const reply = await latest.only(postPatiently("number", { text: field.value }));
    if (reply instanceof Failure) showRemark(() => setText(remark, reply.reply.reason ?? reply.message));
    else judge(reply.value);
  };
  buttonById("question-check").addEventListener("click", checkNumber);
  field.addEventListener("keydown", ({ key }) => key === "Enter" && checkNumber());

  /** @type {(html: string, index: number) => HTMLElement} */
  const choice = (html, index) => {
    const button = element("button", { type: "button", class: "button", "aria-pressed": "false" });
    setMarkup(button, `<span>${html}</span>`);
    button.addEventListener("click", () => {
      for (const each of byId("question-choices").children) each.ariaPressed = String(each === button);
      judge(index);
    });
    return button;
  };
  store.watch(
    () => [asked()],
    () => {
      const question = asked();
      latest.drop();
      show(byId("question"), question);
      show(byId("question-field"), !question?.choices.length);
      byId("question-choices").replaceChildren(...(question?.choices ?? []).map(choice));
      field.value = "";
      setText(remark, "");
      fitFormulas(byId("question"));
    },
  );
  // A presenter's key gives the answer without anyone entering it.
  store.watch(
    (state) => [lessonState(state).holds],
    (state) => {
      const question = asked();
      if (!question || !lessonState(state).holds) return;
      setText(remark, "");
      if (!byId("question").contains(document.activeElement)) field.value = formatNumber(question.answer, 6);
      for (const [index, each] of [...byId("question-choices").children].entries())
        each.ariaPressed = String(index === question.answer);
    },
  );
}
