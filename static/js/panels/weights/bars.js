/** The weights by feature name, largest first. */

import { byId, element, setName, setText, show } from "../../dom.js";
import { featureName } from "../../scene/scene.js";
import { hasTarget } from "../../scene/tasks.js";
import { formatCount, formatNumber, formatScore, formatShare } from "../../text/numbers.js";
import { classTitle } from "../../text/words.js";
import { effectsOf, slopesOf } from "./coefficients.js";

/** A few more than `FIRST_ROWS` are shown whole, rather than ask for a click. */
export const [FIRST_ROWS, MORE_ROWS] = [10, 40];
const SPARE_ROWS = 3;

/** @type {(values: number[]) => number} */
const totalSize = (values) => values.reduce((sum, value) => sum + Math.abs(value), 0);

function newRow() {
  const [name, zero, bar] = [element("span"), element("i"), element("span")];
  const value = element("span", { class: "value" });
  const item = element("li", {}, name, element("div", { class: "track" }, zero, bar), value);
  byId("weights-bars").append(item);
  return { item, name, zero, bar, value };
}

/** @type {ReturnType<typeof newRow>[]} */
const rows = [];

/** @type {(result: Result, wanted: number) => void} */
export function drawBars(result, wanted) {
  const { scene, pair, fit, machines } = result;
  const [effects, slopes] = [effectsOf(result), fit && slopesOf(fit)];
  const order = [...effects.keys()].sort((a, b) => Math.abs(effects[b]) - Math.abs(effects[a]));
  const listed = order.length <= wanted + SPARE_ROWS ? order : order.slice(0, wanted);
  const largest = Math.abs(effects[order[0]]) || 1;

  // The rows are kept, so that a drag only changes their text and their bars.
  while (rows.length < listed.length) rows.push(newRow());
  for (const { item } of rows.splice(listed.length)) item.remove();
  for (const [place, feature] of listed.entries()) {
    const [{ item, name, zero, bar, value }, effect] = [rows[place], effects[feature]];
    item.title = slopes ? `In this feature’s own units, w is ${formatNumber(slopes[feature])}.` : "";
    setName(name, featureName(scene, feature));
    setText(value, formatScore(effect, 2));
    show(zero, pair);
    bar.className = !pair ? "" : effect < 0 ? "negative" : "positive";
    bar.style.width = `${((pair ? 50 : 100) * Math.abs(effect)) / largest}%`;
  }

  show(byId("weights-sides"), pair);
  if (pair) {
    const [left, right] = hasTarget(scene)
      ? ["lowers f", "raises f"]
      : pair.map((side) => classTitle(scene, side));
    setText(byId("weights-negative"), `← ${left}`);
    setText(byId("weights-positive"), `${right} →`);
  }
  const isPlainWeight = scene.model.standardize && !(hasTarget(scene) && scene.model.standardize_target);
  const quantity = isPlainWeight ? "weight" : "weight × spread";
  setText(
    byId("weights-quantity"),
    pair ? quantity : `size of ${quantity}, mean of ${machines.length} machines`,
  );
  const [isCut, total] = [listed.length < order.length, totalSize(effects)];
  const share = totalSize(listed.map((feature) => effects[feature])) / (total || 1);
  show(byId("weights-rest"), isCut);
  setText(
    byId("weights-share"),
    `These ${listed.length} of ${formatCount(order.length)} make up ${formatShare(share)} of the total.`,
  );
  const gain = pair ? " It points to the class that gains." : " Choose one machine to see which class gains.";
  setText(
    byId("weights-meaning"),
    !total
      ? "Every weight is 0, so this SVM looks at nothing."
      : `A bar is how far the ${hasTarget(scene) ? "prediction" : "score"} f moves when that feature alone rises by its spread, one standard deviation.${hasTarget(scene) ? "" : gain}`,
  );
}
