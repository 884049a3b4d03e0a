/** Starts the playground. */

import { LiveSolver } from "./api/live-solver.js";
import { mountAnnouncer } from "./panels/announcer.js";
import { mountAppearance } from "./panels/appearance.js";
import { mountFolds } from "./panels/folds.js";
import { mountInspector } from "./panels/inspector.js";
import { mountLegend } from "./panels/legend.js";
import { mountMathsPanel } from "./panels/maths-panel.js";
import { mountModelControls } from "./panels/model-controls.js";
import { mountPointForm } from "./panels/point-form.js";
import { mountPointsTable } from "./panels/points-table.js";
import { mountReadout } from "./panels/readout.js";
import { mountToolbar } from "./panels/toolbar.js";
import { mountFeaturePlot } from "./plot/feature-plot.js";
import { mountInputPlot } from "./plot/input-plot.js";
import { keepSaved, loadPreferences, loadScene } from "./scene/storage.js";
import { mountSpaceView } from "./space/space-view.js";
import { Store } from "./store.js";

const { scene, problem } = loadScene();
const store = new Store(scene, loadPreferences());
const solver = new LiveSolver(store);

keepSaved(store);
mountAppearance(store);
mountLegend(store);
mountInputPlot(store);
mountFeaturePlot(store);
mountSpaceView(store);
mountToolbar(store);
mountModelControls(store);
mountReadout(store, () => solver.refresh());
mountInspector(store);
mountFolds(store);
mountPointsTable(store);
mountPointForm(store);
mountMathsPanel(store);
mountAnnouncer(store);
if (problem) store.notify(problem);
