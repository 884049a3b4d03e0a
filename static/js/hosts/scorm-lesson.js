/** A lesson in an LMS: reports completion, and resumes from a stored link to its scene. */

import { Failure } from "../api/client.js";
import { Latest } from "../api/latest.js";
import { makeLink, openScene } from "../api/links.js";
import { COMPLETED, connect, MAX_SUSPEND_DATA } from "./scorm.js";

const DEBOUNCE_MS = 400;

/** @param {Store} store */
export function mountScormLesson(store) {
  const lms = connect();
  if (!lms) return;
  const [start, latest, kept] = [store.state, new Latest(), lms.read("cmi.suspend_data")];
  let [timer, isTouched] = [0, false];
  /** @param {Record<string, string>} values */
  const send = async (values) => {
    if (!(await lms.write(values)))
      store.notify("Your course site has not saved your progress. Log in again, and reopen this lesson.");
  };
  store.watch(
    (state) => [state.preferences.finished],
    ({ preferences }) => preferences.finished.includes(start.scene.lesson ?? "") && send(COMPLETED),
  );
  store.watch(
    (state) => [state.scene, state.panel, state.panelSettings],
    (state) => {
      isTouched ||= state.scene !== start.scene || state.panelSettings !== start.panelSettings;
      if (!isTouched) return;
      clearTimeout(timer);
      timer = setTimeout(async () => {
        const reply = await latest.only(makeLink(state));
        if (reply instanceof Failure) return;
        const query = reply.link.split(/[?#]/)[1];
        // If the scene is too large to store, keep the last one that fitted.
        if (query?.length <= MAX_SUSPEND_DATA) send({ "cmi.suspend_data": query });
      }, DEBOUNCE_MS);
    },
  );
  if (kept) latest.only(openScene(kept)).then((setup) => setup instanceof Failure || store.open(setup));
}
