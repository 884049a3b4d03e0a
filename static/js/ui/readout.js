/** The numbers under the picture, or the reason that there are none. */

import { byId, element, find, setText, show } from "../dom.js";
import { overlayOf } from "../plot/plane-drawing.js";
import { changeModel } from "../scene/edits.js";
import { hasBothClasses, isSameProblem } from "../scene/scene.js";
import { textPaceMs } from "../store.js";
import { boundary } from "../text/formulas.js";
import { formatCount, formatNumber, formatScore } from "../text/numbers.js";
import { openPanel } from "./panels.js";
import { hasUnevenScales, plotStatus, verdictOf } from "./verdict.js";

/** @import {Remedy} from "./verdict.js" */

/** @param {Result | null} result */
export function readoutNumbers(result) {
  const totals = result?.totals;
  if (!totals) return null;
  const { w, b = 0 } = result.fit ?? {};
  return {
    margin: totals.margin === null ? "none" : formatNumber(totals.margin),
    support: `${formatCount(totals.support)} of ${formatCount(totals.points)}`,
    errors: formatCount(totals.errors),
    w: w ? `(${w.map((part) => formatNumber(part)).join(", ")})` : "implicit",
    b: formatScore(b),
  };
}

/**
 * Whether the state holds the last word on its scene: an answer, a failure, or nothing to solve.
 * @param {State} state
 */
function isCurrent({ scene, result, failure, pinnedAnswer, pendingRecipe, isDragging }) {
  if (pendingRecipe) return false;
  if (!result) return Boolean(failure) || !hasBothClasses(scene.points);
  const isPinnedSolved =
    pinnedAnswer && (!("scene" in pinnedAnswer) || pinnedAnswer.scene.points === scene.points);
  if (scene.pinned && !isPinnedSolved) return false;
  const isSameView = JSON.stringify(result.scene.view) === JSON.stringify(scene.view);
  return isSameProblem(result.scene, scene) && isSameView && (isDragging || !result.isDragUpdate);
}

/**
 * @param {Store} store
 * @param {() => void} retry
 */
export function mountReadout(store, retry) {
  const readout = byId("readout");
  /** @param {Remedy} remedy */
  const button = ({ label, model, classIndex, panel, point, retry: isRetry }) => {
    const node = element("button", { type: "button", class: "button" }, label);
    node.addEventListener("click", () => {
      if (model) changeModel(store, model);
      if (classIndex) store.set({ tool: "add", classIndex });
      if (point) store.set({ selected: point });
      if (panel === "matrix") store.setPanelSettings({ chart: "eigenvalues" });
      if (panel) return openPanel(store, panel);
      if (isRetry) retry();
      // The button is about to be removed, so move the keyboard focus.
      else find("#input-figure .surface", HTMLElement).focus({ preventScroll: true });
    });
    return node;
  };

  // For scripts that drive the page: whether the picture and the numbers belong to the scene as it now is.
  /** @param {boolean} value */
  const markCurrent = (value) => {
    if (readout.dataset.current !== String(value)) readout.dataset.current = String(value);
  };
  store.watch(
    (state) => [state.scene, state.result, state.pinnedAnswer, state.pendingRecipe, state.isDragging],
    () => markCurrent(false),
  );
  store.afterRender((state, isAllPainted) => markCurrent(isAllPainted && isCurrent(state)));

  store.watch(
    (state) => [overlayOf(state)?.hides],
    (state) => readout.classList.toggle("has-rival", Boolean(overlayOf(state)?.hides)),
  );

  byId("offer-standardize").addEventListener("click", () => changeModel(store, { standardize: true }));

  let offered = "";
  store.render(
    (state) => [
      state.scene.points,
      state.scene.model,
      state.result,
      state.failure,
      state.isSlow,
      state.separatingMap,
    ],
    (state) => {
      const { result, isSlow } = state;
      const { state: name, title, text = "", remedies = [] } = verdictOf(state);
      if (readout.dataset.state !== name) readout.dataset.state = name;
      document.body.classList.toggle("is-slow", isSlow && name !== "unreachable");
      show(byId("empty-hint"), name === "empty");
      setText(byId("plot-status"), plotStatus(state));
      show(byId("advice"), plotStatus(state));
      show(byId("offer-standardize"), hasUnevenScales(state));
      show(byId("verdict"), text);
      const figures = readoutNumbers(result);
      show(byId("figures"), figures || !text);
      readout.classList.toggle("has-machines", result?.pair === null);
      setText(byId("verdict-title"), title);
      setText(byId("verdict-text"), text);
      setText(byId("proof-text"), name === "inexact" ? "Not proved" : "Proved");
      if (offered !== JSON.stringify(remedies)) byId("remedies").replaceChildren(...remedies.map(button));
      offered = JSON.stringify(remedies);

      const fit = result?.fit;
      for (const key of /** @type {const} */ (["margin", "support", "errors", "w", "b"])) {
        setText(byId(`figure-${key}`), figures?.[key] ?? "–");
      }
      const equation =
        fit?.margin && result ? boundary(result.scene.model, fit, { digits: 3, maxTerms: 5 }) : ["none"];
      byId("figure-boundary").replaceChildren(...equation);
    },
    textPaceMs,
  );
}
