/** Starts the full page. */

import { linkedScene, mountCore } from "./core.js";
import { mountExporter } from "./data/exporter.js";
import { mountSources } from "./data/sources.js";
import { mountPageButtons } from "./panels/appearance.js";
import { mountEvaluation } from "./panels/evaluation.js";
import { mountFolds } from "./panels/folds.js";
import { mountHeatMap } from "./panels/heat-map.js";
import { mountMathsPanel } from "./panels/maths-panel.js";
import { mountPeek } from "./panels/peek.js";
import { mountPointForm } from "./panels/point-form.js";
import { mountPointsTable } from "./panels/points-table.js";
import { mountShare } from "./panels/share.js";
import { followAddress } from "./scene/link.js";
import { keepSaved, loadPreferences, loadScene } from "./scene/storage.js";
import { Store } from "./store.js";

const [saved, linked] = [loadScene(), await linkedScene()];
const store = new Store(saved.scene, loadPreferences());
// As an edit, so that Undo leads back to the user's own scene.
if (linked.scene) store.edit(linked.scene);
store.set({ panel: linked.panel ?? null });

keepSaved(store);
followAddress(store, linked.scene);
mountCore(store);
mountPageButtons(store);
mountFolds(store);
mountPointsTable(store);
mountPointForm(store);
mountMathsPanel(store);
mountEvaluation(store);
mountHeatMap(store);
mountSources(store);
mountExporter(store);
mountShare(store);
mountPeek(store);

const problem = linked.problem ?? saved.problem;
if (problem) store.notify(problem);
