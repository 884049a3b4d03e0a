/** Starts the page inside a notebook widget, with the scene that Python holds. */

import { mountCore } from "./hosts/core.js";
import { mountIframe } from "./hosts/iframe.js";
import { mountNotebook } from "./hosts/notebook.js";
import { askKernel } from "./hosts/notebook-transport.js";
import { setupFromDocument } from "./scene/document.js";
import { DEFAULT_PREFERENCES, Store } from "./store.js";
import { layOutEarly } from "./ui/layout.js";

layOutEarly();
const start = await askKernel({ kind: "start" });
const store = new Store(setupFromDocument(start.scene), {
  preferences: { ...DEFAULT_PREFERENCES, theme: start.theme },
});

mountNotebook(store, mountIframe(store).restartFrom, start);
mountCore(store);
