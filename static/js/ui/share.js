/** The share dialog: the link, its QR code, and a frame to put in a course site. */

import { asFailure, Failure } from "../api/client.js";
import { config } from "../config.js";
import { buttonById, byId, element, find, inputById, setText, show } from "../dom.js";
import { makeLink } from "../scene/link.js";
import { copyFrom } from "./clipboard.js";
import { NumberField } from "./number-field.js";

/** @import {Store} from "../store.js" */

/** @param {Store} store */
export function mountShare(store) {
  const dialog = find("#share", HTMLDialogElement);
  const [platform, theme] = ["#platform", "#frame-theme"].map((id) => find(id, HTMLSelectElement));
  const [link, code] = [inputById("share-link"), find("#snippet", HTMLTextAreaElement)];
  const qr = find("#qr img", HTMLImageElement);
  const report = (/** @type {string} */ text) => setText(byId("share-status"), text);
  /** @type {Record<string, {title: string, code: string}>} */
  let snippets = {};
  let [height, latest] = [560, 0];

  const showSnippet = () => {
    code.value = snippets[platform.value]?.code ?? "";
  };
  const refresh = async () => {
    const ticket = ++latest;
    const controls = [...dialog.querySelectorAll('[name="frame-control"]:checked')].map((box) =>
      box.getAttribute("value"),
    );
    const frame = { controls, edit: inputById("frame-edit").checked, theme: theme.value, height };
    const reply = await makeLink(store.state, { frame, qr: true }).catch(asFailure);
    if (ticket !== latest || !dialog.open) return;
    if (reply instanceof Failure)
      return report(`${reply.message} Export can still save the scene as a file.`);
    report(reply.qr ? "" : "This scene has too many points for a QR code. The link holds them all.");
    link.value = reply.link;
    show(byId("qr"), reply.qr);
    if (reply.qr) qr.src = reply.qr;

    const chosen = platform.value;
    snippets = reply.snippets;
    platform.replaceChildren(
      ...Object.entries(snippets).map(([value, { title }]) => element("option", { value }, title)),
    );
    if (chosen in snippets) platform.value = chosen;
    showSnippet();
    // From this very server, whatever its public address is. A new frame adds nothing to the history.
    const { search, hash } = new URL(reply.embed);
    const src = `${config.root}/embed${search}${hash}`;
    byId("frame-preview").replaceChildren(
      element("iframe", { src, title: "Preview of the embedded playground", height: String(height) }),
    );
  };

  new NumberField(inputById("frame-height"), { min: 240, max: 2000, isWhole: true }, (value) => {
    height = value;
  }).set(height);
  byId("frame-options").addEventListener("change", refresh);
  platform.addEventListener("change", showSnippet);
  buttonById("share-button").addEventListener("click", refresh);
  buttonById("copy-link").addEventListener("click", async () => report(await copyFrom(link)));
  buttonById("copy-snippet").addEventListener("click", async () => report(await copyFrom(code)));
  byId("qr").addEventListener("click", () => {
    byId("qr").ariaPressed = String(byId("qr").ariaPressed !== "true");
  });
  dialog.addEventListener("close", () => {
    [link.value, code.value, snippets] = ["", "", {}];
    show(byId("qr"), false);
    byId("frame-preview").replaceChildren();
  });
}
