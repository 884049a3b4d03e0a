/** What the full page and the embedded frame share: the solver, the plots and the controls. */

import { LiveSolver } from "./api/live-solver.js";
import { mountMapFinder } from "./api/map-finder.js";
import { mountGenerated } from "./data/generated.js";
import { mountAnnouncer } from "./panels/announcer.js";
import { mountAppearance } from "./panels/appearance.js";
import { mountInspector } from "./panels/inspector.js";
import { mountLegend } from "./panels/legend.js";
import { mountModelControls } from "./panels/model-controls.js";
import { mountReadout } from "./panels/readout.js";
import { mountToolbar } from "./panels/toolbar.js";
import { mountFeaturePlot } from "./plot/feature-plot.js";
import { mountInputPlot } from "./plot/input-plot.js";
import { linkInAddress, openLink } from "./scene/link.js";
import { mountSpaceView } from "./space/space-view.js";

/**
 * @import {Linked} from "./scene/link.js"
 * @import {Store} from "./store.js"
 */

/** @returns {Promise<Partial<Linked> & {problem?: string}>} */
export async function linkedScene() {
  const query = linkInAddress();
  return query ? openLink(query).catch((error) => ({ problem: error.message })) : {};
}

/** @param {Store} store */
export function mountCore(store) {
  const solver = new LiveSolver(store);
  mountAppearance(store);
  mountLegend(store);
  mountInputPlot(store);
  mountFeaturePlot(store);
  mountSpaceView(store);
  mountToolbar(store);
  mountModelControls(store);
  mountReadout(store, () => solver.retry());
  mountInspector(store);
  mountGenerated(store);
  mountMapFinder(store);
  mountAnnouncer(store);
}
