/** The controls that price slack: the margin's C, λ or ν, the tube's ε or ν, and the share of outliers. */

import { statedByNu, statedWithoutNu } from "../api/equivalents.js";
import { spaceKey } from "../api/fields.js";
import { config } from "../config.js";
import { byId, find, inputById, radioGroup, setText, show } from "../dom.js";
import { hasPlane } from "../plot/projection.js";
import { roundStep } from "../plot/ticks.js";
import { changeModel } from "../scene/edits.js";
import { sampleWeightsOf } from "../scene/scene.js";
import { rangesOf } from "../scene/slice.js";
import { hasClasses, hasTarget, usesNu } from "../scene/tasks.js";
import { span } from "../scene/view.js";
import { shownModel } from "../shown-model.js";
import { textPaceMs } from "../store.js";
import { formatNumber, formatPercent, formatShare, roundedDown, roundedUp } from "../text/numbers.js";
import { TASK_WORDS } from "../text/words.js";
import { openPanel } from "./panels.js";
import { limitsOf, slider } from "./slider.js";
import { REDUCED_HULLS } from "./verdict.js";

/** @type {Record<Task, [caption: string, low: string, high: string]>} */
const NU_WORDS = {
  classify: ["share that may violate", "fewer violations", "wider margin"],
  regress: ["share that may lie outside", "wider tube", "narrower tube"],
  outliers: ["share that may be outliers", "fewer outliers", "tighter boundary"],
};
/** The slider of a standardized ε ends at so many standard deviations. */
const WIDEST_STANDARDIZED = 2;

/** @param {Store} store */
export function mountSlackControls(store) {
  /** @type {(change: Partial<Model>, step?: unknown) => void} */
  const change = (fields, step) => changeModel(store, fields, step);
  const setMode = radioGroup("mode", (/** @type {Model["mode"]} */ mode) => change({ mode }));
  const setShape = radioGroup("shape", (/** @type {"plane" | "ball"} */ shape) => change({ shape }));
  /** @param {string} name */
  const stateBy = (name) => change(name === "nu" ? statedByNu(store.state) : statedWithoutNu(store.state));
  const setNotation = radioGroup("notation", (/** @type {"C" | "lambda" | "nu"} */ notation) => {
    stateBy(notation);
    if (notation !== "nu") store.setPreferences({ notation });
  });
  const setTube = radioGroup("tube", stateBy);
  const squared = inputById("squared-hinge");
  // The squared hinge has no ν form.
  squared.addEventListener("change", () =>
    change(
      squared.checked
        ? { ...statedWithoutNu(store.state), loss: "squared_hinge", mode: "soft" }
        : { loss: undefined },
    ),
  );
  const setCost = slider("cost", limitsOf("C"), (C, step) => change({ C }, step));
  const setLambda = slider("lambda", limitsOf("C"), (lambda, step) => change({ C: 1 / lambda }, step));
  const setNu = slider("nu", limitsOf("nu"), (nu, step) => change({ nu }, step));
  const setEpsilon = slider("epsilon", limitsOf("epsilon"), (epsilon, step) => change({ epsilon }, step));

  // Use `watch`, not `render`, so that a control that appears is there for the very next key press.
  store.watch(
    ({ scene, preferences }) => [scene.model, scene.task, preferences.notation],
    ({ scene, preferences }) => {
      const { mode, C, nu, loss, shape = "plane" } = scene.model;
      const notation = hasClasses(scene) ? preferences.notation : "C";
      setMode(mode);
      setShape(shape);
      setNotation(nu === undefined ? notation : "nu");
      setTube(nu === undefined ? "epsilon" : "nu");
      squared.checked = loss === "squared_hinge";
      show(
        byId("soft-controls"),
        hasTarget(scene) || (hasClasses(scene) && mode === "soft" && !usesNu(scene)),
      );
      show(byId("cost-control"), notation === "C");
      show(byId("lambda-control"), notation === "lambda");
      show(byId("nu-controls"), usesNu(scene));
      show(byId("epsilon-control"), hasTarget(scene) && !usesNu(scene));
      setCost(C);
      setLambda(1 / C);
      if (nu !== undefined) setNu(nu);
    },
  );
  store.watch(
    ({ scene, isDragging }) => [scene.model, isDragging || scene.points],
    ({ scene }) => {
      if (!hasTarget(scene)) return;
      const stride = roundStep(widestTube(scene) / 150);
      Object.assign(inputById("epsilon-slider"), { step: stride, max: roundedUp(widestTube(scene), 2) });
      const caption = scene.model.standardize_target ? "in standard deviations" : "half-width of the tube";
      setText(find("#epsilon-control .note", HTMLElement), caption);
      setEpsilon(scene.model.epsilon ?? 0);
    },
  );
  mountNuNotes(store);
}

/** @type {(scene: Scene) => number} ε is in the target's units, so its slider ends where the tube holds every point */
function widestTube({ points, model }) {
  const targets = rangesOf(points).at(-1);
  return model.standardize_target ? WIDEST_STANDARDIZED : (targets && 0.55 * span(targets)) || 1;
}

/** @type {(state: State) => string} the shares that ν lies between, and the C or the ε that it amounts to */
function nuNote(state) {
  const { svm, isWhole } = shownModel(state);
  if (!svm?.totals || !isWhole || !usesNu(svm.scene)) return "";
  if (!svm.fit) return "Each machine has its own shares, and its own C. Choose one under “Showing”.";
  const { nu_shares: shares, equivalent_C: C, epsilon } = svm.fit;
  if (!shares) return "";
  const [violating, support] = [shares.violating, shares.support].map((share) =>
    // "The under 1% that…" would not read.
    formatShare(share).replace(/^\D.*/, formatPercent(share, 2)),
  );
  const { points, model } = svm.scene;
  const lead = model.class_weight || sampleWeightsOf(points) ? "By weight, ν" : "ν";
  const same = C
    ? ` It equals C\u00a0=\u00a0${formatNumber(C)}.`
    : epsilon === undefined
      ? ""
      : ` It sets ε\u00a0=\u00a0${formatNumber(epsilon)}.`;
  return `${lead} lies between the ${violating} that ${TASK_WORDS[svm.scene.task].violators} and the ${support} that are support vectors.${same}`;
}

/** @type {(store: Store) => void} also hatches the parts of the slider that give no margin, or are refused */
function mountNuNotes(store) {
  const [control, range] = [byId("nu-control"), inputById("nu-slider")];
  const hulls = byId("nu-hulls");
  setText(hulls, REDUCED_HULLS.label);
  hulls.addEventListener("click", () => {
    store.setPanelSettings(REDUCED_HULLS.settings);
    openPanel(store, REDUCED_HULLS.panel);
  });
  const ends = control.querySelectorAll(".end");
  /** A refusal and a drag update tell only one end, so the other is remembered. */
  let known = { least: 0, greatest: 1, of: /** @type {unknown[]} */ ([]) };
  store.render(
    (state) => [state.scene.task, shownModel(state), state.failure],
    (state) => {
      const { scene, result, failure, isDragging } = state;
      if (!usesNu(scene)) return;
      const of = [spaceKey(scene.model), isDragging ? known.of[1] : scene.points];
      const before = of.every((part, index) => part === known.of[index]) ? known : { least: 0, greatest: 1 };
      const told = result?.reply.nu_range;
      known = {
        least: told?.least ?? before.least,
        greatest: told?.greatest ?? failure?.reply.limit ?? before.greatest,
        of,
      };
      const { least, greatest } = known;
      const [caption, low, high] = NU_WORDS[scene.task];
      setText(find("label .note", HTMLElement, control), caption);
      setText(
        ends[0],
        least > 0 ? `no ${hasClasses(scene) ? "margin" : "boundary"} up to ${formatNumber(least, 2)}` : low,
      );
      setText(ends[1], greatest < 1 ? `at most ${formatNumber(roundedDown(greatest, 2))}` : high);
      const [first, last] = [Number(range.min), Number(range.max)];
      const place = (/** @type {number} */ nu) =>
        `calc(var(--thumb) / 2 + ${(nu - first) / (last - first)} * (100% - var(--thumb)))`;
      range.style.setProperty("--from", least > 0 ? place(least) : "0%");
      range.style.setProperty("--to", greatest < 1 ? place(greatest) : "100%");
      setText(find("#nu-note span", HTMLElement), nuNote(state));
      show(
        hulls,
        nuNote(state) &&
          result?.fit &&
          hasPlane(state) &&
          scene.model.bias &&
          !scene.lesson &&
          !config.isEmbedded,
      );
    },
    textPaceMs,
  );
}
