/** The table of points, and the form that adds one. */

import { byId, show } from "../dom.js";
import { renderPanel } from "../ui/folds.js";
import { mountPointForm } from "./points/form.js";
import { mountPointsTable } from "./points/table.js";

/**
 * @param {Fit} fit
 * @param {boolean} bias
 */
function hasSpareSupport({ roles, alphas, w, margin }, bias) {
  const touching = alphas.filter((_, index) => roles[index] === "on_margin");
  return margin !== null && w !== null && touching.length > w.length + Number(bias);
}

/** @param {Store} store */
export function mount(store) {
  mountPointsTable(store);
  mountPointForm(store);
  renderPanel(
    store,
    "points",
    (state) => [state.result],
    ({ result }) =>
      show(byId("alpha-note"), result?.fit && hasSpareSupport(result.fit, result.scene.model.bias)),
  );
}
