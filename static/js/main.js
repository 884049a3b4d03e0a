/** Starts the full page. */

import { useTransport } from "./api/client.js";
import { mountExporter } from "./data/exporter.js";
import { mountSources } from "./data/sources.js";
import { followAddress, linkedSetup } from "./hosts/address.js";
import { mountCore } from "./hosts/core.js";
import { transport } from "./hosts/http.js";
import { keepSaved, loadOwnScene, loadPreferences, loadSetup } from "./hosts/storage.js";
import { mountLessonMenu } from "./lessons/menu.js";
import { Store } from "./store.js";
import { mountPageButtons } from "./ui/appearance.js";
import { mountPeek } from "./ui/peek.js";
import { mountShare } from "./ui/share.js";

useTransport(transport);
const [saved, linked] = [loadSetup(), await linkedSetup()];
const store = new Store(saved, { preferences: loadPreferences(), ownScene: loadOwnScene(saved) });
if (linked.setup) store.open(linked.setup);

keepSaved(store);
followAddress(store);
mountLessonMenu(store);
mountCore(store);
mountPageButtons(store);
mountSources(store);
mountExporter(store);
mountShare(store);
mountPeek(store);

const problem = linked.problem ?? saved.problem;
if (problem) store.notify(problem);
