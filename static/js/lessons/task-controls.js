/** Moves the controls that a task needs into the lesson's card or above its chart, unless their usual position is on screen. */

import { byId, element } from "../dom.js";
import { hasSheet, shownParts } from "../ui/layout-rules.js";
import { companionShown } from "./state.js";

/** @type {(store: Store, wanted: () => string[] | undefined) => void} */
export function mountTaskControls(store, wanted) {
  const controls = [...document.querySelectorAll("[data-control]")].map((node) => {
    const home = document.createComment("");
    node.before(home);
    return { node, home, name: node.getAttribute("data-control"), panel: node.closest(".docked")?.id };
  });
  const aboveChart = element("div", { id: "chart-controls", class: "stack compact" });
  byId("dock-title").after(aboveChart);
  store.watch(
    (state) => [
      wanted(),
      state.panel,
      hasSheet(state),
      companionShown(state),
      ...Object.values(shownParts(state)),
    ],
    (state) => {
      const shown = shownParts(state);
      const isMovable = (/** @type {string | undefined} */ panel) =>
        panel ? panel === `${state.panel}-panel` : !shown.controls;
      // In a sheet the chart takes the card's turn, and the student must be able to watch it move.
      const followsChart = hasSheet(state) && shown.view && companionShown(state) === "chart";
      const moved = (shown.lesson || followsChart ? (wanted() ?? []) : [])
        .flatMap((name) => controls.filter((control) => control.name === name && isMovable(control.panel)))
        .map(({ node }) => node);
      for (const { node, home } of controls)
        if (!moved.includes(node) && home.nextSibling !== node) home.after(node);
      // Moving an element drops its keyboard focus, so move only those that are out of order.
      const box = followsChart ? aboveChart : byId("lesson-controls");
      for (const [index, node] of moved.entries())
        if (box.children[index] !== node) box.insertBefore(node, box.children[index] ?? null);
    },
  );
}
