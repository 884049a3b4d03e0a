/** The export dialog: the points, the scene and the code. figure/dialog.js has the figure. */

import { asFailure, Failure } from "../api/client.js";
import { sceneFields } from "../api/fields.js";
import { Latest } from "../api/latest.js";
import { sendPatiently } from "../api/patient.js";
import { buttonById, byId, find, radioGroup, setText, show } from "../dom.js";
import { mountFigureChoices } from "../figure/dialog.js";
import { withPortableView } from "../scene/auto-fit.js";
import { isMulticlass, pairOf } from "../scene/classes.js";
import { documentFor } from "../scene/document.js";
import { hasClasses, isSolvable } from "../scene/tasks.js";
import { shownModel } from "../shown-model.js";
import { copyFrom } from "../ui/clipboard.js";
import { download, mountDownloads } from "./download.js";

/**
 * @param {State} state
 * @param {string} form
 */
function exported(state, form) {
  const [scene, { result }] = [withPortableView(state), state];
  const isCurrent = result?.scene.points === scene.points;
  const body = {
    ...sceneFields(scene, null),
    task: scene.task,
    names: scene.names,
    ...(hasClasses(scene) && {
      is_scene: true,
      pair: isMulticlass(scene) ? pairOf(scene) : null,
      warm_start: isCurrent ? result.fit?.alphas : null,
    }),
  };
  return sendPatiently(`export/${form}`, JSON.stringify(body));
}

/** @param {Store} store */
export function mountExporter(store) {
  const code = find("#code", HTMLTextAreaElement);
  const report = (/** @type {string} */ text) => setText(byId("export-status"), text);
  const fail = (/** @type {Failure} */ { message }) => report(`${message} The scene can still be saved.`);
  /** @param {() => Promise<unknown>} work */
  const attempt = (work) => work().catch((error) => fail(asFailure(error)));
  const made = store.slice("export", { language: "python" });
  const latest = new Latest();
  mountDownloads(report);
  mountFigureChoices(store, report);

  /** @param {string} text */
  const showText = (text) => {
    code.value = text;
    for (const id of ["copy-code", "save-code"]) buttonById(id).disabled = !text;
  };
  const showCode = async () => {
    showText("");
    const text = await latest.only(exported(store.state, made.value.language));
    if (text instanceof Failure) fail(text);
    else showText(text);
  };
  radioGroup("language", (language) => {
    made.set({ language });
    showCode();
  });

  buttonById("export-button").addEventListener("click", () => {
    const { scene } = store.state;
    const [canSolve, needed] = [
      isSolvable(scene),
      hasClasses(scene) ? "points of both classes" : "two points",
    ];
    for (const node of document.querySelectorAll("[data-needs-classes]"))
      show(/** @type {HTMLElement} */ (node), canSolve);
    const other = shownModel(store.state).candidate?.name;
    const note = other ? `The table and the code are the SVM’s own. Only the figure shows “${other}”.` : "";
    report(canSolve ? note : `With ${needed}, the table and the code appear here too.`);
    if (canSolve) showCode();
  });

  /** @type {Record<string, () => Promise<Blob>>} */
  const files = {
    // Reading the reply as text drops the byte order mark that Excel needs.
    "svm-points.csv": async () =>
      new Blob(["\ufeff", await exported(store.state, "csv")], { type: "text/csv" }),
    "svm-scene.json": async () =>
      new Blob([JSON.stringify(documentFor("file", store.state))], { type: "application/json" }),
  };
  for (const [name, make] of Object.entries(files)) {
    find(`[data-file="${name}"]`, HTMLButtonElement).addEventListener("click", () =>
      attempt(async () => download(name, await make())),
    );
  }
  buttonById("save-code").addEventListener("click", () =>
    download(made.value.language === "python" ? "svm.py" : "svm.sh", new Blob([code.value])),
  );
  buttonById("copy-code").addEventListener("click", async () => report(await copyFrom(code)));
}
