/** Starts the full page. */

import { linkedSetup, mountCore } from "./core.js";
import { mountExporter } from "./data/exporter.js";
import { mountSources } from "./data/sources.js";
import { mountLessonMenu } from "./lessons/menu.js";
import { followAddress } from "./scene/link.js";
import { keepSaved, loadPreferences, loadSetup } from "./scene/storage.js";
import { Store } from "./store.js";
import { mountPageButtons } from "./ui/appearance.js";
import { mountPeek } from "./ui/peek.js";
import { mountShare } from "./ui/share.js";

const [saved, linked] = [loadSetup(), await linkedSetup()];
const store = new Store(saved, loadPreferences());
if (linked.setup) store.open(linked.setup);

mountLessonMenu(store, keepSaved(store, saved.scene));
followAddress(store, linked.setup?.scene);
mountCore(store);
mountPageButtons(store);
mountSources(store);
mountExporter(store);
mountShare(store);
mountPeek(store);

const problem = linked.problem ?? saved.problem;
if (problem) store.notify(problem);
