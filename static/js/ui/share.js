/** The share dialog: the link, its QR code, and an iframe to embed in an LMS. */

import { asFailure, Failure } from "../api/client.js";
import { Latest } from "../api/latest.js";
import { makeLessonFile, makeLink } from "../api/links.js";
import { config } from "../config.js";
import { buttonById, byId, element, find, inputById, saveFile, setText, show } from "../dom.js";
import { copyFrom } from "./clipboard.js";
import { NumberField } from "./number-field.js";

const LOCALHOST = /^(127(\.\d+){3}|0\.0\.0\.0|\[::1?\]|(.+\.)?localhost)$/;

/** @param {Store} store */
export function mountShare(store) {
  const dialog = find("#share", HTMLDialogElement);
  const [platform, theme] = ["#platform", "#frame-theme"].map((id) => find(id, HTMLSelectElement));
  const [link, code] = [inputById("share-link"), find("#snippet", HTMLTextAreaElement)];
  const qr = find("#qr img", HTMLImageElement);
  const report = (/** @type {string} */ text) => setText(byId("share-status"), text);
  /** @type {{height: number, snippets: Record<string, {title: string, code: string}>}} */
  const defaults = { height: 560, snippets: {} };
  const [shared, latest] = [store.slice("share", defaults), new Latest()];

  const showSnippet = () => {
    code.value = shared.value.snippets[platform.value]?.code ?? "";
    show(byId("own-figure"), config.site && platform.value === "image");
  };
  const refresh = async () => {
    const { height } = shared.value;
    const controls = [...dialog.querySelectorAll('[name="frame-control"]:checked')].map((box) =>
      box.getAttribute("value"),
    );
    const frame = { controls, edit: inputById("frame-edit").checked, theme: theme.value, height };
    for (const field of [link, code]) field.placeholder = "Preparing…";
    const reply = await latest.only(makeLink(store.state, { frame, qr: true }));
    if (reply instanceof Failure) {
      for (const field of [link, code]) field.placeholder = "";
      const isTooLarge = ["over_limit", "too_large"].includes(reply.reply.code ?? "");
      return report(
        `${isTooLarge ? "This scene is too large for a link." : reply.message} Export can still save the scene as a file.`,
      );
    }
    report(reply.qr ? "" : "This scene has too many points for a QR code. The link holds them all.");
    link.value = reply.link;
    show(byId("share-warning"), LOCALHOST.test(new URL(reply.link).hostname));
    show(byId("qr"), reply.qr);
    if (reply.qr) qr.src = reply.qr;

    const chosen = platform.value;
    shared.set({ snippets: reply.snippets });
    const { snippets } = shared.value;
    platform.replaceChildren(
      ...Object.entries(snippets).map(([value, { title }]) => element("option", { value }, title)),
    );
    if (chosen in snippets) platform.value = chosen;
    showSnippet();
    // Preview from this host, not the public URL. Replacing the iframe avoids adding a history entry.
    const { search, hash } = new URL(reply.embed);
    const src = `${config.pages.frame}${search}${hash}`;
    byId("frame-preview").replaceChildren(
      element("iframe", { src, title: "Preview of the embedded playground", height: String(height) }),
    );
  };

  new NumberField(inputById("frame-height"), { min: 240, max: 2000, isWhole: true }, (height) =>
    shared.set({ height }),
  ).set(defaults.height);
  byId("frame-options").addEventListener("change", refresh);
  platform.addEventListener("change", showSnippet);
  buttonById("share-button").addEventListener("click", refresh);
  buttonById("copy-link").addEventListener("click", async () => report(await copyFrom(link)));
  buttonById("copy-snippet").addEventListener("click", async () => report(await copyFrom(code)));
  buttonById("save-figure").addEventListener("click", () => {
    dialog.close();
    buttonById("export-button").click();
    find('[data-file="svm.svg"]', HTMLButtonElement).click();
  });
  buttonById("save-lesson").addEventListener("click", async () => {
    const text = await makeLessonFile(store.state).catch(asFailure);
    if (text instanceof Failure) return report(text.message);
    saveFile("my-lesson.md", new Blob([text], { type: "text/markdown" }));
    code.value = text;
    report("Saved as my-lesson.md. If downloads are blocked here, copy its text from the box below.");
  });
  byId("qr").addEventListener("click", () => {
    byId("qr").ariaPressed = String(byId("qr").ariaPressed !== "true");
  });
  dialog.addEventListener("close", () => {
    latest.drop();
    [link.value, code.value] = ["", ""];
    show(byId("qr"), false);
    byId("frame-preview").replaceChildren();
  });
}
