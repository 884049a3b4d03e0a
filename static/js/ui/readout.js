/** The numbers under the picture, or the reason that there are none. */

import { lacksPrincipalAxes } from "../api/projector.js";
import { Result } from "../api/result.js";
import { byId, element, find, setText, show } from "../dom.js";
import { hidesAdvice } from "../lessons/state.js";
import { plots } from "../plot/base-plot.js";
import { changeModel } from "../scene/edits.js";
import { isSameProblem } from "../scene/scene.js";
import { featureCountOf, hasClasses, hasTarget, isSolvable, widthOf } from "../scene/tasks.js";
import { shownModel } from "../shown-model.js";
import { followsFit, plotView, projectionInView } from "../shown-projection.js";
import { textPaceMs } from "../store.js";
import { boundary } from "../text/formulas.js";
import { formatCount, formatMargin, formatNumber, formatScore, formatShare } from "../text/numbers.js";
import { TASK_WORDS } from "../text/words.js";
import { pictureIsBehind } from "./formula-draft.js";
import { isOffered, openPanel } from "./panels.js";
import { adviceOf, verdictOf } from "./verdict.js";

/** @import {Remedy} from "./verdict.js" */

/** Stands for a number whose layer is hidden. */
export const UNTOLD = "?";
/** Classes of readout.css, in the order in which they are tried. */
const SAVINGS = ["without-equation", "is-tight", "without-line"];
/** With more features w is too long to read here, and the Weights panel shows it by name. */
const MAX_WIDTH_FOR_W = 4;
const FIGURES = /** @type {const} */ ([
  "margin",
  "support",
  "errors",
  "rmse",
  "r2",
  "w",
  "b",
  "rho",
  "radius",
]);

/** @type {(shown: ShownModel) => Partial<Record<(typeof FIGURES)[number], string>> | null} without those that the model lacks */
export function readoutNumbers({ model, tells }) {
  // Whether there is an answer at all is part of the secret.
  if (!model?.totals) return tells.boundary ? null : { margin: UNTOLD, support: UNTOLD, errors: UNTOLD };
  /** @type {import("../api/result.js").Totals} */
  const { margin, tube, support, errors, points, rmse, r2 } = model.totals;
  const { scene } = model;
  const fit = tells.boundary && model instanceof Result ? model.fit : null;
  const line = tells.boundary && !(model instanceof Result) ? model.fields : fit;
  /** @type {<T>(isTold: boolean, value: T | undefined, format: (value: T) => string) => string | undefined} */
  const told = (isTold, value, format) => (value === undefined ? undefined : isTold ? format(value) : UNTOLD);
  const optional = (/** @type {number | null | undefined} */ value) =>
    typeof value === "number" ? formatNumber(value) : undefined;
  const shared = {
    support: told(tells.support, support, (count) => `${formatCount(count)} of ${formatCount(points)}`),
    errors: told(tells.boundary, errors, formatCount),
    w:
      line?.w && featureCountOf(scene) <= MAX_WIDTH_FOR_W
        ? `(${line.w.map((part) => formatNumber(part)).join(", ")})`
        : undefined,
  };
  const b = line && !Number.isNaN(line.b) ? formatScore(line.b ?? 0) : undefined;
  if (hasClasses(scene)) return { ...shared, margin: told(tells.margins, margin, formatMargin), b };
  if (hasTarget(scene))
    return {
      ...shared,
      margin: told(tells.margins, tube, (halfWidth) => `±${formatNumber(halfWidth)}`),
      ...(line && { rmse: optional(r2 === 1 ? 0 : rmse), r2: optional(r2), b: line.w ? b : undefined }),
      // They are in standard deviations, and would pass for the target's own units beside the rest.
      ...(scene.model.standardize_target && { w: undefined, b: undefined }),
    };
  return {
    ...shared,
    margin: formatShare(scene.model.nu ?? 0),
    errors: told(tells.boundary, errors, (count) => `${formatCount(count)} (${formatShare(count / points)})`),
    rho: optional(fit?.rho),
    radius: optional(fit?.radius),
  };
}

/** @type {(state: State) => boolean} whether the points are at rest, in their places for the scene as it now is */
function isProjected(state) {
  const [{ scene, projected }, { method, isPending }] = [state, projectionInView(state)];
  if (
    isPending ||
    lacksPrincipalAxes(state) ||
    plots.get("input-figure")?.surface.dataset.arrived === "false"
  )
    return false;
  return !followsFit(method) || (projected !== null && isSameProblem(projected.scene, scene));
}

/**
 * Whether the state holds the last word on its scene: an answer, a failure, or nothing to solve.
 * @param {State} state
 */
function isCurrent(state) {
  const { scene, result, failure, pinnedAnswer, pendingRecipe, isDragging } = state;
  if (pendingRecipe || (!failure && !isProjected(state))) return false;
  if (failure?.kind === "refused" && failure.scene) return isSameProblem(failure.scene, scene);
  if (!result) return Boolean(failure) || !isSolvable(scene);
  const isPinnedSolved =
    pinnedAnswer && (!(pinnedAnswer instanceof Result) || pinnedAnswer.scene.points === scene.points);
  if (scene.pinned && !isPinnedSolved) return false;
  const { name, method } = projectionInView(state);
  const view = name === "plain" ? null : plotView(state);
  if (scene.pinned && view && pinnedAnswer instanceof Result && pinnedAnswer.view !== view) return false;
  if (!followsFit(method) && (result.tracedIn !== name || (view && result.view !== view))) return false;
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
  const button = ({ label, model, classIndex, panel, settings, point, retry: isRetry }) => {
    const node = element("button", { type: "button", class: "button" }, label);
    node.addEventListener("click", () => {
      if (model) changeModel(store, model);
      if (classIndex) store.set({ tool: "add", classIndex });
      if (point) store.set({ selected: point });
      if (settings) store.setPanelSettings(settings);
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
    (state) => [
      state.scene,
      state.result,
      state.failure,
      state.pinnedAnswer,
      state.pendingRecipe,
      state.isDragging,
      projectionInView(state),
      state.projectedView,
    ],
    () => markCurrent(false),
  );
  store.afterRender((state, isAllPainted) => markCurrent(isAllPainted && isCurrent(state)));

  const offered = new Map();
  /** @type {(holder: HTMLElement, remedies: Remedy[]) => void} keeps the buttons, and the focus, while they stay the same */
  const offer = (holder, remedies) => {
    const key = JSON.stringify(remedies);
    if (offered.get(holder) !== key) holder.replaceChildren(...remedies.map(button));
    offered.set(holder, key);
  };

  let fittedLength = 0;
  new ResizeObserver(() => requestAnimationFrame(fitFigures)).observe(readout);
  document.fonts.addEventListener("loadingdone", fitFigures);
  store.render(
    (state) => [
      state.scene.points,
      state.scene.model,
      state.scene.view.stretch,
      state.result,
      shownModel(state),
      hidesAdvice(state),
      pictureIsBehind(state),
      state.failure,
      state.isSlow,
      state.separatingMap,
    ],
    (state) => {
      const { state: name, title, text = "", remedies: all = [] } = verdictOf(state);
      const remedies = all.filter(({ panel }) => !panel || isOffered(state.scene, panel));
      if (readout.dataset.state !== name) readout.dataset.state = name;
      document.body.classList.toggle("is-slow", state.isSlow && name !== "unreachable");
      show(byId("empty-hint"), name === "empty");
      show(byId("verdict"), text);
      setText(byId("verdict-title"), title);
      setText(byId("verdict-text"), text);
      byId("verdict").classList.toggle("has-remedies", remedies.length > 0);
      offer(byId("remedies"), remedies);

      const advice = adviceOf(state);
      show(byId("advice"), advice);
      setText(byId("plot-status"), advice?.text ?? "");
      offer(byId("advice-remedy"), advice?.remedy ? [advice.remedy] : []);

      const shown = shownModel(state);
      show(byId("figures"), !text || (state.result && readoutNumbers(shown)));
      showFigures(state.scene, shown);
      const width = featureCountOf(state.scene);
      show(byId("fitted-figure"), widthOf(state.scene) > 2);
      setText(byId("figure-fitted"), `all ${formatCount(width)}`);
      setText(byId("proof-text"), name === "inexact" ? "Not proved" : "Proved");
      // Measuring forces a layout, so do it only when the text's length changes.
      const { length } = readout.textContent ?? "";
      if (length !== fittedLength || !state.isDragging) fitFigures();
      fittedLength = length;
    },
    textPaceMs,
  );
}

/** Gives up detail, one step at a time, until the row fits. The maths has whatever is left out. */
function fitFigures() {
  const figures = byId("figures");
  figures.classList.remove(...SAVINGS);
  for (const saving of SAVINGS) if (figures.scrollWidth > figures.clientWidth) figures.classList.add(saving);
}

/** @type {(scene: Scene, shown: ShownModel) => void} */
function showFigures(scene, shown) {
  const { model, candidate, tells } = shown;
  const words = TASK_WORDS[scene.task];
  const svm = model instanceof Result ? model : null;
  const figures = readoutNumbers(shown) ?? { margin: "–", support: "–", errors: "–" };
  for (const key of FIGURES) {
    setText(byId(`figure-${key}`), figures[key] ?? "");
    show(byId(`${key}-figure`), figures[key]);
  }
  setText(byId("margin-name"), svm?.pair === null ? "Least margin" : words.width);
  setText(byId("errors-name"), words.errors);
  const fit = tells.boundary && svm?.fit?.margin && widthOf(svm.scene) === 2 ? svm.fit : null;
  show(byId("boundary-figure"), fit);
  byId("figure-boundary").replaceChildren(
    ...(svm && fit ? boundary(svm.scene.model, fit, { digits: 3, maxTerms: 5 }) : []),
  );
  const isProofShown = !candidate && tells.boundary;
  show(byId("proof"), isProofShown);
  show(byId("shown-model"), !isProofShown);
  setText(byId("shown-name"), candidate?.name ?? "");
  setText(
    byId("shown-standing"),
    tells.boundary ? (candidate?.fields.standing ?? "") : `${hasTarget(scene) ? "Curve" : "Boundary"} hidden`,
  );
}
