/** Starts the embedded frame. It stores nothing: each visit opens on the author's scene. */

import { linkedScene, mountCore } from "./core.js";
import { mountFrame } from "./embed/frame.js";
import { mountMessages } from "./embed/messages.js";
import { frameOptions } from "./embed/options.js";
import { openingScene } from "./scene/scene.js";
import { Store } from "./store.js";

const { scene = openingScene(), problem } = await linkedScene();
const store = new Store(scene, { theme: frameOptions.theme, projector: false, snap: false, notation: "C" });

mountMessages(store, mountFrame(store));
mountCore(store);
if (problem) store.notify(problem);
