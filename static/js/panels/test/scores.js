/** A confusion matrix, with each class's precision and recall along its edges. */

import { byId, element, setText } from "../../dom.js";
import { classesOf, pairOf } from "../../scene/classes.js";
import { formatCount, formatPercent } from "../../text/numbers.js";
import { classTitle } from "../../text/words.js";
import { swatch } from "../../ui/class-marks.js";

/** @type {(share: number | null, decimals: number) => HTMLElement} */
const shareCell = (share, decimals) =>
  element("td", { class: "is-share" }, share === null ? "–" : formatPercent(share, decimals));

/** Beyond this many classes, a column is too narrow for a name, and has the class's mark instead. */
const MAX_NAMED_COLUMNS = 4;

/** @type {(scope: "row" | "col", text: string) => HTMLElement} */
const heading = (scope, text) => element("th", { scope, title: text }, text);

/** @type {(id: string, score: Api<"Score">, scene: Scene) => void} */
export function drawScore(id, { error, confusion, precision, recall }, scene) {
  setText(byId(`${id}-error`), formatPercent(error));
  const classIndices = pairOf(scene) ?? classesOf(scene);
  const titles = classIndices.map((classIndex) => classTitle(scene, classIndex));
  const isCrowded = classIndices.length > MAX_NAMED_COLUMNS;
  const decimals = isCrowded ? 0 : 1;
  /** @type {(scope: "row" | "col", prefix: string, index: number) => HTMLElement} */
  const classHeading = (scope, prefix, index) => {
    const cell = heading(scope, prefix + titles[index]);
    if (isCrowded)
      cell.replaceChildren(swatch(classIndices[index] ?? -1), element("span", {}, titles[index]));
    return cell;
  };
  // More columns leave no room for these words, so the note under the tables has them.
  const [predicted, really] = titles.length > 2 ? ["", ""] : ["predicted ", "really "];
  const rows = confusion.map((counts, truth) => [
    classHeading("row", really, truth),
    ...counts.map((count, guess) =>
      element("td", { class: guess === truth ? "" : "is-error" }, formatCount(count)),
    ),
    shareCell(recall[truth], decimals),
  ]);
  const head = [
    element("td", { class: "corner" }, id === "test" ? "Test" : "Training"),
    ...titles.map((_, index) => classHeading("col", predicted, index)),
    heading("col", "recall"),
  ];
  const foot = [heading("row", "precision"), ...precision.map((share) => shareCell(share, decimals))];
  const body = byId(`${id}-confusion`);
  body.replaceChildren(...[head, ...rows, foot].map((cells) => element("tr", {}, ...cells)));
  body.parentElement?.style.setProperty("--columns", String(head.length));
  body.parentElement?.classList.toggle("is-crowded", isCrowded);
}
