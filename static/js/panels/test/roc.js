/** The ROC curve, or precision against recall. Dragging along it sets the threshold. */

import { follow, missingClass, postTo } from "../../api/panel-requests.js";
import { Chart, shareAxis } from "../../charts/chart.js";
import { byId, setText, show } from "../../dom.js";
import { pairOf } from "../../scene/classes.js";
import { classTitle } from "../../text/words.js";
import { variantChoice } from "../../ui/chart-choice.js";
import { renderPanel } from "../../ui/panels.js";
import { testFields, testInputs } from "./method.js";
import { thresholdOf, vertexAt } from "./threshold.js";

/**
 * @import {Evaluation} from "./threshold.js"
 * @typedef {object} Kind
 * @property {[string, string]} titles
 * @property {"auc" | "average_precision"} area
 * @property {(roc: Api<"RocReply">) => Pair[]} vertices
 * @property {(vertices: Pair[]) => Pair[]} path
 * @property {(positiveShare: number) => Pair[]} chance the curve of a guess
 * @property {(negative: string, positive: string) => string} meaning
 */

/** @type {Record<string, Kind>} */
const KINDS = {
  roc: {
    titles: ["false positive rate", "true positive rate"],
    area: "auc",
    vertices: ({ fpr, tpr }) => fpr.map((rate, index) => [rate, tpr[index]]),
    path: (vertices) => vertices,
    chance: () => [
      [0, 0],
      [1, 1],
    ],
    meaning: (negative, positive) =>
      `A lower threshold finds more of ${positive} (up), and mistakes more of ${negative} for it (right). A guess has the area 0.5.`,
  },
  precision: {
    titles: ["recall", "precision"],
    area: "average_precision",
    vertices: ({ tpr, precision }) => tpr.map((recall, index) => [recall, precision[index]]),
    // A straight line between two vertices would promise a precision that no threshold has.
    path: (vertices) =>
      vertices.slice(1).flatMap(([recall, precision], index) => [
        [vertices[index][0], precision],
        [recall, precision],
      ]),
    chance: (share) => [
      [0, share],
      [1, share],
    ],
    meaning: (_, positive) =>
      `Recall is the share of ${positive} that is found, and precision the share of those answers that are right. The level line is a guess.`,
  },
};

/** @type {(state: State) => State} with the pinned model, on the same pair of classes */
const withPinned = (state) => {
  const { pinned, model } = state.scene;
  return { ...state, scene: { ...state.scene, model: { ...(pinned ?? model), pair: model.pair } } };
};

/** @param {Api<"Score">} score */
function positiveShare({ confusion }) {
  const [negatives, positives] = confusion.map(([left, right]) => left + right);
  return positives / (negatives + positives);
}

/**
 * @param {Store} store
 * @param {(state: State) => boolean} isShown
 * @param {import("../../api/panel-requests.js").Measured<import("../test.js").Scored>} measured
 */
export function mountRoc(store, isShown, measured) {
  const variant = variantChoice(store, "roc", Object.keys(KINDS));
  const classified = ({ reply } = measured.value) => (reply && "classes" in reply ? reply : null);
  const leading = () => classified()?.test.roc ?? classified()?.training.roc;
  const chart = new Chart("test-roc").slide(
    () => {
      const roc = leading();
      return roc ? KINDS[variant(store.state)].vertices(roc) : [];
    },
    (vertex, step) => {
      const roc = leading();
      if (roc) store.editPanel({ threshold: thresholdOf(roc, vertex) || null }, step);
    },
  );
  /** @type {import("../../api/panel-requests.js").Measured<Evaluation>} */
  const pinned = follow(store, {
    panel: "test",
    id: "pinned-roc",
    inputs: (state) => [...testInputs(state), state.scene.pinned],
    obstacle: (state) => (isShown(state) && state.scene.pinned ? missingClass(state) : "Nothing is pinned."),
    ask: /** @type {import("../../api/panel-requests.js").Ask<Api<"EvaluateReply">>} */ (
      postTo("evaluate", (state) => testFields(withPinned(state)))
    ),
    present: (/** @type {Api<"EvaluateReply">} */ reply) =>
      reply.status === "optimal" ? undefined : reply.message,
  });
  store.watch(
    (state) => [pairOf(state.scene) === null, Boolean(state.scene.pinned)],
    ({ scene }) => {
      show(byId("roc-pair"), !pairOf(scene));
      show(byId("roc"), pairOf(scene));
      show(byId("pinned-roc"), scene.pinned);
    },
  );

  /** @param {State} state */
  const draw = (state) => {
    const [reply, kind, pair] = [classified(), KINDS[variant(state)], pairOf(state.scene)];
    if (!reply?.training.roc || !pair || !isShown(state)) return setText(byId("roc-meaning"), "");
    const scores = { training: reply.training, pinned: pinned.value.reply?.test, test: reply.test };
    const looks = { training: "dashed", pinned: "dotted pinned", test: "solid bold" };
    const meaning = kind.meaning(classTitle(state.scene, pair[0]), classTitle(state.scene, pair[1]));
    chart.start({ x: shareAxis(kind.titles[0]), y: shareAxis(kind.titles[1]), summary: meaning });
    chart.curve(kind.chance(positiveShare(reply.test.roc ? reply.test : reply.training)), "faint");
    for (const name of /** @type {const} */ (["training", "pinned", "test"])) {
      const { roc, [kind.area]: area } = scores[name] ?? {};
      setText(byId(`roc-${name}`), typeof area === "number" ? area.toFixed(3) : "none");
      if (!roc) continue;
      const vertices = kind.vertices(roc);
      chart.curve(kind.path(vertices), looks[name]);
      if (name !== "pinned")
        chart.marker(
          vertices[vertexAt(roc, state.panelSettings.threshold ?? 0)],
          name === "test" ? "" : "hollow",
        );
    }
    setText(
      byId("roc-meaning"),
      reply.test.roc ? meaning : "The test points are all of one class, so they have no curve.",
    );
  };
  renderPanel(
    store,
    "test",
    (state) => [measured.value, pinned.value, state.panelSettings.chart, state.panelSettings.threshold],
    draw,
  );
}
