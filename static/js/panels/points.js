/** The table of points, and the form that adds one. */

import { mountPointForm } from "./points/form.js";
import { mountPointsTable } from "./points/table.js";

/** @param {import("../store.js").Store} store */
export function mount(store) {
  mountPointsTable(store);
  mountPointForm(store);
}
