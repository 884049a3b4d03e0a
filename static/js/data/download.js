/** Saves a file. A sandboxed iframe blocks downloads silently, so a copyable fallback is shown too. */

import { buttonById, byId, find, saveFile, setText, show } from "../dom.js";
import { copyFrom } from "../ui/clipboard.js";

const fallback = () => find("#undelivered", HTMLDetailsElement);
const textField = () => find("#undelivered-text", HTMLTextAreaElement);

/** @type {(name: string, content: Blob) => Promise<void>} */
export async function download(name, content) {
  saveFile(name, content);

  const isPicture = content.type === "image/png";
  if (isPicture) find("#export-preview", HTMLImageElement).src = URL.createObjectURL(content);
  textField().value = isPicture ? "" : await content.text();
  show(textField(), !isPicture);
  show(byId("undelivered-copy"), !isPicture);
  const advice = isPicture
    ? "Right-click the figure above, or press and hold it, and copy it."
    : `Copy this text, and save it as ${name}.`;
  setText(byId("undelivered-advice"), `Some course sites block downloads. ${advice}`);
  show(fallback(), true);
  // The origin is "null" in a sandboxed iframe.
  fallback().open ||= origin === "null";
  fallback().scrollIntoView({ block: "nearest" });
}

/** @param {(text: string) => void} report */
export function mountDownloads(report) {
  buttonById("undelivered-copy").addEventListener("click", async () => report(await copyFrom(textField())));
  byId("export").addEventListener("close", () => show(fallback(), false));
}
