/** <svm-playground>: an iframe of the playground that follows its height and passes on its messages. */

{
  const script = /** @type {HTMLScriptElement} */ (document.currentScript);
  const embed = new URL("../embed.html", script.src);

  class SvmPlayground extends HTMLElement {
    static observedAttributes = ["scene", "options", "height"];
    #iframe = document.createElement("iframe");
    #isReady = false;
    /** @type {object | null} a message sent before the iframe was ready */
    #waiting = null;

    constructor() {
      super();
      this.#iframe.title = "SVM Playground";
      Object.assign(this.#iframe.style, { display: "block", width: "100%", height: "560px", border: "0" });
      this.attachShadow({ mode: "open" }).append(this.#iframe);
    }

    connectedCallback() {
      addEventListener("message", this.#receive);
      this.attributeChangedCallback();
    }

    disconnectedCallback() {
      removeEventListener("message", this.#receive);
      this.#isReady = false;
    }

    attributeChangedCallback() {
      if (this.hasAttribute("height")) this.#iframe.style.height = `${this.getAttribute("height")}px`;
      const address = new URL(embed);
      address.search = this.getAttribute("options") ?? "";
      address.hash = this.getAttribute("scene") ?? "";
      if (!this.isConnected || this.#iframe.src === address.href) return;
      // Changing only the fragment does not reload the iframe, so it stays ready.
      this.#isReady &&= new URL(this.#iframe.src).search === address.search;
      this.#iframe.src = address.href;
    }

    /** @param {object | string} scene a scene document, or the query of a link */
    setScene(scene) {
      this.#send({ type: "svm:set-scene", scene });
    }

    reset() {
      this.#send({ type: "svm:reset" });
    }

    /** @param {object} message */
    #send(message) {
      if (this.#isReady) this.#iframe.contentWindow?.postMessage(message, embed.origin);
      else this.#waiting = message;
    }

    /** @param {MessageEvent} event */
    #receive = ({ source, origin, data }) => {
      if (source !== this.#iframe.contentWindow || origin !== embed.origin || !data?.type) return;
      if (data.type === "svm:height" && !this.hasAttribute("height"))
        this.#iframe.style.height = `${data.height}px`;
      if (data.type === "svm:ready") {
        this.#isReady = true;
        if (this.#waiting) this.#send(this.#waiting);
        this.#waiting = null;
      }
      this.dispatchEvent(new CustomEvent(data.type, { detail: data, bubbles: true }));
    };
  }

  if (!customElements.get("svm-playground")) customElements.define("svm-playground", SvmPlayground);
}
