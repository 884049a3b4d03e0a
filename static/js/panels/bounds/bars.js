/** One bound, built up term by term: each bar starts where the last one ends. The measured error comes last. */

import { byId, element, setText } from "../../dom.js";
import { formatNumber } from "../../text/numbers.js";
import { TEST_METHODS } from "../../text/words.js";
import { KINDS, totalOf } from "./kinds.js";

/** @import {Kind, Sample, Term} from "./kinds.js" */

/** The bars run at least this far, so that the mark at 1 is always in sight. */
const LEAST_END = 1.25;

/** @type {(term: Term, start: number, end: number, cssClass?: string) => HTMLElement} */
function row({ name, value, meaning }, start, end, cssClass = "") {
  const part = element("span");
  part.style.marginLeft = `${(100 * start) / end}%`;
  part.style.width = `${(100 * value) / end}%`;
  return element(
    "li",
    { class: cssClass },
    element("span", {}, name),
    element("div", { class: "bar" }, part),
    element("strong", {}, formatNumber(value)),
    element("span", { class: "note" }, meaning),
  );
}

/** @type {(reply: Api<"BoundsOptimal">, kind: Kind) => (Term | false)[]} */
const measurements = ({ test_error, test_method, leave_one_out_error }, kind) => [
  kind === KINDS.support &&
    leave_one_out_error !== null && {
      name: "Leave-one-out error",
      value: leave_one_out_error,
      meaning: "Measured by leaving out each point in turn.",
    },
  test_error !== null && {
    name: "Test error",
    value: test_error,
    meaning: TEST_METHODS[String(test_method)],
  },
];

/** @type {(reply: Api<"BoundsOptimal">, kind: Kind, sample: Sample) => void} */
export function drawBars(reply, kind, sample) {
  const [terms, total] = [kind.terms(sample), totalOf(kind, sample) ?? 0];
  const end = Math.max(total, LEAST_END);
  const rows = [];
  if (typeof terms !== "string") {
    let start = 0;
    for (const [index, term] of terms.entries()) {
      rows.push(row({ ...term, name: `${index ? "+ " : ""}${term.name}` }, start, end));
      start += term.value;
    }
    const meaning =
      total >= 1
        ? "No error exceeds 1, so this is vacuous: it promises nothing."
        : "It is below 1, so it is not vacuous.";
    rows.push(row({ name: `= ${kind.name}`, value: total, meaning }, 0, end, "total"));
  }
  for (const term of measurements(reply, kind)) if (term) rows.push(row(term, 0, end, "measured"));
  setText(
    byId("bounds-claim"),
    typeof terms === "string" ? `There is no such bound here. ${terms}` : kind.claim,
  );
  rows[0]?.querySelector(".bar")?.append(element("small", { "aria-hidden": "true" }, "1"));
  byId("bounds-bars").style.setProperty("--one", `${100 / end}%`);
  byId("bounds-bars").replaceChildren(...rows);
}
