/** What one step changed, as numbers before and after. */

import { byId, element } from "../../dom.js";
import { formatNumber, formatScore, subscript } from "../../text/numbers.js";

/** @import {Trace} from "../steps.js" */

const DIGITS = [3, 4, 5, 6, 7, 8];
/** A longer w is shown by its length. */
const MAX_LISTED = 4;

/** @type {(trace: Trace, stepIndex: number) => void} */
export function showChanges({ reply: { start, steps } }, stepIndex) {
  const pair = [start, ...steps].slice(Math.max(stepIndex - 1, 0), stepIndex + 1);
  const { moved, alphas, w } = pair[pair.length - 1];
  /** @type {(name: string, format: (step: Api<"TraceStep">) => string) => HTMLElement} */
  const row = (name, format) =>
    element(
      "div",
      {},
      element("dt", { class: "symbol" }, name),
      element("dd", {}, pair.map(format).join(" → ")),
    );
  const alphaRows = (alphas ? moved : []).map((index) => {
    /** @type {(digits: number) => (step: Api<"TraceStep">) => string} */
    const to = (digits) => (step) => formatNumber(step.alphas?.[index] ?? 0, digits);
    // The last steps are tiny, so take as many digits as show the change.
    const enough = DIGITS.find((digits) => new Set(pair.map(to(digits))).size > 1);
    return row(`α${subscript(index + 1)}`, to(enough ?? DIGITS[0]));
  });
  byId("steps-alphas").replaceChildren(
    ...(alphas && !stepIndex ? [row("α", () => "0 at every point")] : alphaRows),
  );
  byId("steps-line").replaceChildren(
    ...(w && w.length > MAX_LISTED ? [row("‖w‖", (step) => formatNumber(step.norm ?? 0))] : []),
    ...(w && w.length <= MAX_LISTED
      ? [row("w", (step) => `(${step.w?.map((part) => formatNumber(part)).join(", ")})`)]
      : []),
    row("b", (step) => formatScore(step.b)),
  );
}
