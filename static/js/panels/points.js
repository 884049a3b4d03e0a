/** The table of points, and the form that adds one. */

import { byId, show } from "../dom.js";
import { shownModel } from "../shown-model.js";
import { renderPanel } from "../ui/panels.js";
import { mountPointForm, mountRowActions } from "./points/form.js";
import { mountPointsTable } from "./points/table.js";

/** @param {Store} store */
export function mount(store) {
  mountPointsTable(store);
  mountPointForm(store);
  mountRowActions(store);
  renderPanel(
    store,
    "points",
    (state) => [shownModel(state)],
    (state) => show(byId("alpha-note"), shownModel(state).svm?.fit?.alphas_unique === false),
  );
}
