/** The postMessage API for the host page. docs/embedding.md lists the messages. */

import { Failure } from "../api/client.js";
import { Latest } from "../api/latest.js";
import { openScene } from "../api/links.js";
import { byId } from "../dom.js";
import { toDocument } from "../scene/document.js";
import { verdictOf } from "../ui/verdict.js";
import { iframeOptions } from "./iframe-options.js";
import { linkInUrl } from "./url.js";

/** The preferred plot height: a fraction of the iframe's width, within these limits. */
const PLOT = { share: 0.5, least: 340, most: 460 };
/** Extra height for the toolbar, legend and readout, and for the bottom sheet in a narrow iframe. */
const EXTRA_HEIGHT = { beside: 140, strip: 60, narrow: 100, sheet: 260, narrowWidth: 640 };

/**
 * Any site may embed the iframe, and nothing here is secret, so the host's origin does not matter.
 * @param {unknown} message
 */
const postToHost = (message) => parent !== window && parent.postMessage(message, "*");

/** @param {import("../api/result.js").Machine} machine */
const summaryOf = ({ classes, indices, status, w, b, margin, alphas }) => ({
  classes,
  indices,
  status,
  w,
  b,
  margin,
  alphas,
});

/** Those of a reply that only some tasks have, or only ν. */
const OWN_FIELDS = [
  "coefficients",
  "epsilon",
  "tube",
  "fitted",
  "rmse",
  "r2",
  "rho",
  "radius",
  "outliers",
  "equivalent_C",
  "nu_shares",
];

/** @param {Fit} fit */
const ownFieldsOf = (fit) =>
  Object.fromEntries(
    Object.entries(fit).filter(([name, value]) => OWN_FIELDS.includes(name) && value !== null),
  );

/** @type {(store: Store, iframe: {reset: () => void, restartFrom: (setup: Setup) => void}) => void} */
export function mountMessages(store, iframe) {
  const latest = new Latest();
  /** @param {unknown} given */
  const setScene = async (given) => {
    const setup = await latest.only(openScene(given));
    if (!(setup instanceof Failure)) iframe.restartFrom(setup);
    else postToHost({ type: "svm:error", message: `The scene was not set: ${setup.message}` });
  };
  // Hosts post other things too, such as the plain strings of reveal.js.
  addEventListener("message", ({ source, data }) => {
    if (source !== parent) return;
    if (data?.type === "svm:set-scene") setScene(data.scene);
    if (data?.type === "svm:reset") iframe.reset();
  });
  addEventListener("hashchange", () => setScene(linkInUrl() ?? ""));

  // A focused iframe captures a presenter's remote, so forward the slide keys as reveal.js messages.
  addEventListener("keydown", (event) => {
    const method = { PageUp: "prev", PageDown: "next" }[event.key];
    if (method && !(event.target instanceof HTMLSelectElement))
      postToHost(JSON.stringify({ method, args: [] }));
  });

  postToHost({ type: "svm:ready" });
  store.watch(
    (state) => [state.result, state.failure, state.result ? null : state.scene.points],
    (state) => {
      const { state: name } = verdictOf(state);
      if (name === "waiting") return;
      const { result } = state;
      const { w = null, b = null, margin = null, alphas = null } = result?.fit ?? {};
      const status = result?.reply.status ?? name;
      postToHost({
        type: "svm:result",
        status,
        w,
        b,
        margin,
        support_vectors: result?.reply.support_vectors ?? null,
        alphas,
        ...(result?.fit && ownFieldsOf(result.fit)),
        ...(result?.pair === null && { machines: result.machines.map(summaryOf) }),
        scene: toDocument(result?.scene ?? state.scene),
      });
    },
  );
  reportHeight();
}

/** Tells the host the preferred height for this width and these controls. The layout works at any height. */
function reportHeight() {
  let reported = 0;
  const observer = new ResizeObserver(() => {
    const plot = Math.min(Math.max(PLOT.share * innerWidth, PLOT.least), PLOT.most);
    const sheet =
      document.querySelector("#tabs .tab:not([hidden])") || iframeOptions.hasControls
        ? EXTRA_HEIGHT.sheet
        : 0;
    const rest =
      innerWidth < EXTRA_HEIGHT.narrowWidth
        ? EXTRA_HEIGHT.narrow + sheet
        : EXTRA_HEIGHT.beside + (iframeOptions.hasControls ? EXTRA_HEIGHT.strip : 0);
    const height = Math.round(plot + rest);
    if (Math.abs(height - reported) < 8) return;
    reported = height;
    postToHost({ type: "svm:height", height });
    if (iframeOptions.asksCanvasToResize) postToHost({ subject: "lti.frameResize", height });
  });
  observer.observe(byId("stage"));
}
