/** Starts the embedded page. It stores nothing, so each visit opens the author's scene. */

import { mountCore } from "./hosts/core.js";
import { mountIframe, mountOpenInFull } from "./hosts/iframe.js";
import { iframeOptions } from "./hosts/iframe-options.js";
import { mountMessages } from "./hosts/messages.js";
import { mountScormLesson } from "./hosts/scorm-lesson.js";
import { linkedSetup } from "./hosts/url.js";
import { openingSetup } from "./scene/document.js";
import { DEFAULT_PREFERENCES, Store } from "./store.js";
import { layOutEarly } from "./ui/layout.js";

layOutEarly();
const { setup = openingSetup(), problem } = await linkedSetup();
const [{ theme, canEdit }, { notation = "C" }] = [iframeOptions, setup];
const store = new Store(setup, { preferences: { ...DEFAULT_PREFERENCES, theme, notation }, canEdit });

mountMessages(store, mountIframe(store));
mountOpenInFull(store);
mountCore(store);
mountScormLesson(store);
if (problem) store.notify(problem);
