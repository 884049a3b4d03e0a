/** Opening a panel, and drawing in it. One is open at a time. */

import { config } from "../config.js";
import { byId } from "../dom.js";
import { hasClasses, squaresSlack, taskOf, usesNu } from "../scene/tasks.js";
import { hasSheet } from "./layout-rules.js";

/** An open panel follows a drag at this pace, so that it never slows the plot. */
const WHILE_DRAGGING_MS = 250;

/** @type {Record<string, string>} each task, and each formulation of a classifier */
const SUBJECTS = {
  classify: "classification",
  regress: "regression",
  outliers: "finding outliers",
  hinge: "the hinge with C",
  nu: "ν",
  squared_hinge: "the squared hinge",
};

/** @param {Scene} scene of a classifier, by the names in app/svm_playground/schema/panels.py */
export const formulationOf = (scene) =>
  usesNu(scene) ? "nu" : squaresSlack(scene) ? "squared_hinge" : "hinge";

/** @type {(scene: Scene, name: string) => string | false} why one of this page's panels does not apply */
export function whyNotOffered(scene, name) {
  const { title, tasks, formulations } = config.panels[name];
  const [served, wanted] =
    hasClasses(scene) && tasks.includes("classify")
      ? [formulations, formulationOf(scene)]
      : [/** @type {string[]} */ (tasks), taskOf(scene)];
  const subjects = served.map((each) => SUBJECTS[each]).join(" and ");
  return !served.includes(wanted) && `The panel “${title}” is for ${subjects}, not for ${SUBJECTS[wanted]}.`;
}

/** @type {(scene: Scene, name: string) => boolean} */
export const isOffered = (scene, name) => name in config.panels && !whyNotOffered(scene, name);

/** @type {(store: Store, name: string, part?: string) => void} `part` is the id of an element to scroll into view */
export function openPanel(store, name, part) {
  const { enlarged } = store.state;
  store.set({
    panel: name,
    sheet: "view",
    enlarged: enlarged === "plot" ? null : enlarged,
    hiddenLayers: [],
    featureList: null,
  });
  byId("dock").scrollTop = 0;
  requestAnimationFrame(() => {
    byId("dock").focus({ preventScroll: true });
    if (part) byId(part).scrollIntoView({ block: "nearest" });
  });
}

/** @type {ResizeObserver | undefined} waits for the chosen chart, which has no size until it is measured */
let awaited;

/** @param {Store} store in the bottom sheet, a panel's controls may push its chart off the screen */
export function revealChart(store) {
  awaited?.disconnect();
  if (!hasSheet(store.state)) return;
  awaited = new ResizeObserver((entries, observer) => {
    const chart = entries.find(({ contentRect }) => contentRect.height);
    chart?.target.scrollIntoView({ block: "nearest" });
    if (chart) observer.disconnect();
  });
  for (const chart of byId("dock").querySelectorAll(".chart.fills, .heat-map")) awaited.observe(chart);
}

/**
 * Like `Store.render`, for a panel: not while it is closed, and seldom during a drag.
 * @param {Store} store
 * @param {string} name
 * @param {(state: State) => unknown[]} select
 * @param {(state: State) => void} paint
 */
export function renderPanel(store, name, select, paint) {
  store.render(
    (state) => [state.panel, ...select(state)],
    (state) => state.panel === name && paint(state),
    () => WHILE_DRAGGING_MS,
  );
}
