/** Starts the full page. */

import { mountDataMenu } from "./data/data-menu.js";
import { mountExporter } from "./data/exporter.js";
import { mountSources } from "./data/sources.js";
import { mountCore } from "./hosts/core.js";
import { trackFileTitles } from "./hosts/file-titles.js";
import { autosavePreferences, loadPreferences } from "./hosts/preferences.js";
import { mountRecentScenes } from "./hosts/recent-scenes-dialog.js";
import { autosaveScene, loadSetup, loadTask, loadUserWork } from "./hosts/scene-storage.js";
import { linkedSetup, watchUrl } from "./hosts/url.js";
import { mountLessonMenu } from "./lessons/menu.js";
import { Store } from "./store.js";
import { mountPageButtons } from "./ui/appearance.js";
import { layOutEarly } from "./ui/layout.js";
import { mountPresent } from "./ui/present.js";
import { mountShare } from "./ui/share.js";

layOutEarly();
const [saved, linked] = [loadSetup(), await linkedSetup()];
const store = new Store(saved, { preferences: loadPreferences(), ...loadUserWork(saved) });
mountRecentScenes(store);
if (linked.setup) store.open(linked.setup);

autosaveScene(store);
autosavePreferences(store);
watchUrl(store);
mountPresent(store, mountLessonMenu(store));
mountCore(store, loadTask);
mountPageButtons(store);
mountDataMenu(store, trackFileTitles(store, mountSources(store)));
mountExporter(store);
mountShare(store);

const problem = linked.problem ?? saved.problem;
if (problem) store.notify(problem);
