/** The anywidget front end: an iframe that holds the page, and a relay between it and the kernel. */

/**
 * @typedef {object} Model anywidget's
 * @property {(name: string) => any} get
 * @property {(name: string, value: unknown) => void} set
 * @property {() => void} save_changes
 * @property {(message: object) => void} send
 * @property {(event: string, listener: (message: any) => void) => void} on
 * @property {(event: string, listener: (message: any) => void) => void} off
 */

/** @param {Element} host */
function themeAround(host) {
  const [red, green, blue] = getComputedStyle(host).color.match(/[\d.]+/g) ?? [];
  return Number(red) + Number(green) + Number(blue) > 450 ? "dark" : "light";
}

/** @type {(view: {model: Model, el: HTMLElement}) => () => void} */
function render({ model, el }) {
  // One widget may be displayed in several cells.
  const name = Math.random().toString(36).slice(2);
  const [iframe, style] = [document.createElement("iframe"), document.createElement("style")];
  iframe.title = "SVM Playground";
  iframe.sandbox.add("allow-scripts");
  const caption = document.createElement("p");
  caption.className = "svm-caption";
  caption.style.cssText = "margin: 0.4em 0.2em 0; line-height: 1.4";
  const describe = () => {
    caption.textContent = model.get("caption");
    caption.hidden = !caption.textContent;
  };
  const resize = () => {
    iframe.style.cssText = `display: block; width: 100%; height: ${model.get("height")}px; border: 0`;
  };

  /** @param {any} message */
  function fromKernel(message) {
    if ((message.to ?? name) !== name) return;
    if (message.editor === name) {
      model.set("edits", model.get("edits") + 1);
      return model.save_changes();
    }
    if (message.kind !== "page")
      return iframe.contentWindow?.postMessage({ ...message, theme: themeAround(el) }, "*");
    iframe.srcdoc = message.html;
    style.textContent = `.${message.stillClass} { display: none }`;
    el.replaceChildren(iframe, caption, style);
  }
  /** @param {MessageEvent} event */
  function fromPage({ source, data }) {
    if (source && source === iframe.contentWindow) model.send({ ...data, from: name });
  }

  resize();
  describe();
  model.on("change:height", resize);
  model.on("change:caption", describe);
  model.on("msg:custom", fromKernel);
  addEventListener("message", fromPage);
  // The page comes on request, so that a saved notebook does not hold a copy for each widget.
  model.send({ kind: "page", from: name });
  return () => {
    model.off("change:height", resize);
    model.off("change:caption", describe);
    model.off("msg:custom", fromKernel);
    removeEventListener("message", fromPage);
  };
}

export default { render };
