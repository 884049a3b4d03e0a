/** Mounts what the full page and the embedded page share: the solver, plots, controls and panels. */

import { mountFeatureMapFinder } from "../api/feature-map-finder.js";
import { mountFormulaParser } from "../api/formulas.js";
import { mountSolver } from "../api/live-solver.js";
import { mountPinnedSolver } from "../api/pinned-solver.js";
import { mountProjector } from "../api/projector.js";
import { config } from "../config.js";
import { mountGenerated } from "../data/generated.js";
import { mountLesson } from "../lessons/card.js";
import { mountFeaturePlot } from "../plot/feature-plot.js";
import { mountInputPlot } from "../plot/input-plot.js";
import { mountView3d } from "../plot3d/view.js";
import { mountAnnouncer } from "../ui/announcer.js";
import { mountAppearance } from "../ui/appearance.js";
import { mountClassControls } from "../ui/class-controls.js";
import { mountFeatureEditor } from "../ui/feature-editor.js";
import { mountFeatureList } from "../ui/feature-list.js";
import { mountInspector } from "../ui/inspector.js";
import { mountKernelEditor } from "../ui/kernel-editor.js";
import { mountLayout } from "../ui/layout.js";
import { mountLegend } from "../ui/legend.js";
import { mountMenus } from "../ui/menus.js";
import { mountModelControls } from "../ui/model-controls.js";
import { mountMulticlassControls } from "../ui/multiclass-controls.js";
import { mountPinControls } from "../ui/pin-controls.js";
import { mountProjectionControls } from "../ui/projection-controls.js";
import { mountReadout } from "../ui/readout.js";
import { mountScrollCues } from "../ui/scroll-cues.js";
import { mountSlackControls } from "../ui/slack-controls.js";
import { mountSpaceMenus } from "../ui/space-menus.js";
import { mountTabs } from "../ui/tabs.js";
import { mountTaskSwitch } from "../ui/task-switch.js";
import { mountToolbar } from "../ui/toolbar.js";
import { host } from "./transport.js";

/** @type {{mount: (store: Store) => void}[]} */
const panels = await Promise.all(Object.keys(config.panels).map((name) => import(`../panels/${name}.js`)));

/** @type {(...given: Parameters<typeof mountTaskSwitch>) => void} */
export function mountCore(store, loadTask) {
  mountTaskSwitch(store, loadTask);
  const projector = mountProjector(store);
  const solver = mountSolver(store);
  host.mount?.(store);
  mountPinnedSolver(store);
  mountFormulaParser(store);
  mountAppearance(store);
  mountLayout(store);
  mountMenus();
  mountScrollCues();
  mountLegend(store);
  mountInputPlot(store);
  mountFeaturePlot(store);
  mountView3d(store);
  mountToolbar(store);
  mountProjectionControls(store);
  mountFeatureList(store);
  mountModelControls(store);
  mountSlackControls(store);
  mountSpaceMenus(store);
  mountFeatureEditor(store);
  mountKernelEditor(store);
  mountPinControls(store);
  mountMulticlassControls(store);
  mountClassControls(store);
  mountReadout(store, () => {
    projector.retry();
    solver.retry();
  });
  mountInspector(store);
  mountGenerated(store);
  mountFeatureMapFinder(store);
  mountAnnouncer(store);
  mountTabs(store);
  for (const panel of panels) panel.mount(store);
  mountLesson(store);
}
