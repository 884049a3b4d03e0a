/** The table of points, and the form that adds one. */

import { byId, show } from "../dom.js";
import { renderPanel } from "../ui/panels.js";
import { mountPointForm } from "./points/form.js";
import { mountPointsTable } from "./points/table.js";

/** @param {Store} store */
export function mount(store) {
  mountPointsTable(store);
  mountPointForm(store);
  renderPanel(
    store,
    "points",
    (state) => [state.result],
    ({ result }) => show(byId("alpha-note"), result?.fit?.alphas_unique === false),
  );
}
