/** The ways that data reaches the page: the file picker, a drop and a paste. */

import { config } from "../config.js";
import { buttonById, find, inputById } from "../dom.js";
import { Importer } from "./importer.js";

/** @type {(store: Store) => () => string | undefined} returns the name of the scene's file, while that is at hand */
export function mountSources(store) {
  const importer = new Importer(store);
  /** @param {File} file */
  const openFile = async (file) => {
    // Copy it, since choosing columns sends it again and the file may have changed on disk by then.
    const content =
      file.size > config.maxBytes
        ? file
        : await file.arrayBuffer().then(
            (bytes) => new Blob([bytes]),
            () => null,
          );
    if (content) importer.open({ content, title: file.name });
    else store.notify(`${file.name} could not be read. Choose a file, not a folder.`);
  };
  /** @param {string} text */
  const openText = (text) => importer.open({ content: new Blob([text]), title: "The pasted text" });

  const picker = inputById("file");
  buttonById("pick-file").addEventListener("click", () => picker.click());
  picker.addEventListener("change", async () => {
    if (picker.files?.[0]) await openFile(picker.files[0]);
    picker.value = "";
  });
  const pasted = find("#pasted", HTMLTextAreaElement);
  buttonById("use-pasted").addEventListener("click", () => openText(pasted.value));

  document.addEventListener("paste", ({ target, clipboardData }) => {
    if (
      target instanceof HTMLTextAreaElement ||
      (target instanceof HTMLInputElement && target.type === "text")
    )
      return;
    // Spreadsheets put a picture of the cells beside their text.
    const [text, file] = [clipboardData?.getData("text/plain"), clipboardData?.files[0]];
    if (text?.trim().includes("\n") || (text && !file)) openText(text);
    else if (file) openFile(file);
  });

  /** @param {DragEvent} event */
  const trackDrag = (event) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    document.body.classList.toggle("is-drop-target", event.type === "dragover");
    if (event.type === "drop" && event.dataTransfer.files[0]) openFile(event.dataTransfer.files[0]);
  };
  for (const type of /** @type {const} */ (["dragover", "dragleave", "drop"]))
    document.addEventListener(type, trackDrag);
  return () => importer.title;
}
