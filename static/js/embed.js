/** Starts the embedded frame. It stores nothing: each visit opens on the author's scene. */

import { linkedSetup, mountCore } from "./core.js";
import { mountFrame } from "./embed/frame.js";
import { mountMessages } from "./embed/messages.js";
import { frameOptions } from "./embed/options.js";
import { openingSetup } from "./scene/document.js";
import { Store } from "./store.js";

const { setup = openingSetup(), problem } = await linkedSetup();
const store = new Store(setup, {
  theme: frameOptions.theme,
  projector: false,
  snap: false,
  notation: "C",
  finished: [],
});

mountMessages(store, mountFrame(store));
mountCore(store);
if (problem) store.notify(problem);
