/** For images: the student's drawing, as the SVM sees and classifies it. It is the plot's probe while it shows. */

import { byId, find, setText, show } from "../../dom.js";
import { isSameProblem } from "../../scene/scene.js";
import { shownModel } from "../../shown-model.js";
import { formatScore } from "../../text/numbers.js";
import { classTitle } from "../../text/words.js";
import { markAs } from "../../ui/class-marks.js";
import { renderPanel } from "../../ui/panels.js";
import { handOf, pixelsOf } from "./handwriting.js";
import { Pad } from "./pad.js";
import { inkPicture, inkRangeOf } from "./pixels.js";

/** @import {Hand, Stroke} from "./handwriting.js" */

/** @type {(f: number) => string} */
const sureness = (f) => `f = ${formatScore(f)}, ${Math.abs(f) < 1 ? "inside" : "beyond"} the margin`;

/** @type {(store: Store, isShown: (state: State) => boolean) => void} */
export function mountDrawing(store, isShown) {
  const drawn = store.slice("drawing", { row: /** @type {Row | null} */ (null) });
  /** @type {{image: Pair, hand: Hand} | undefined} measured once for a set, so that a drag leaves the drawing be */
  let known;

  /** @param {Stroke[]} strokes */
  const classify = (strokes) => {
    const { scene, probe } = store.state;
    const [{ image }, before] = [scene.names, drawn.value.row];
    let row = null;
    if (image && strokes.length && scene.points.length && isShown(store.state)) {
      const rows = scene.points.map((point) => point.at);
      if (known?.image !== image) known = { image, hand: handOf(rows, image, inkRangeOf(scene.points)) };
      row = pixelsOf(strokes, known.hand);
    }
    if (String(row) === String(before) && (!row || probe === before)) return;
    drawn.set({ row });
    if (row || probe === before) store.set({ probe: row });
  };
  const pad = new Pad((strokes, isFinished) =>
    isFinished ? store.editPanel({ drawing: strokes.length ? strokes : null }) : classify(strokes),
  );

  // In a low sheet the pad would be cut off, and a finger on it draws instead of scrolling.
  find('[name="weights-chart"][value="drawing"]', HTMLElement).addEventListener("change", () =>
    requestAnimationFrame(() => byId("weights-pad").scrollIntoView({ block: "nearest" })),
  );

  store.watch(
    (state) => [state.panelSettings.drawing, state.scene.names.image, isShown(state)],
    ({ panelSettings: { drawing }, scene }) => {
      if (drawing && !scene.names.image) return store.setPanelSettings({ drawing: null });
      pad.show(drawing ?? []);
      classify(drawing ?? []);
    },
  );
  store.watch(
    (state) => [state.probe],
    (state) => {
      const { row } = drawn.value;
      // Escape and a change of tool clear the probe, but a drawing that shows keeps its answer.
      if (row && !state.probe && isShown(state)) store.set({ probe: row });
    },
  );

  store.watch(
    (state) => [state.result, state.findings, state.scene, drawn.value, state.panel],
    ({ result, findings, scene, panel }) => {
      const { row } = drawn.value;
      if (panel !== "weights" || !result || !isSameProblem(result.scene, scene)) return;
      if (row && result.probe !== row) return;
      const score = (row && result.fit && result.reply.predictions?.decision[0][0]) ?? null;
      if (findings?.drawn_score !== score) store.set({ findings: { drawn_score: score } });
    },
  );

  renderPanel(
    store,
    "weights",
    (state) => [drawn.value, shownModel(state), state.probe],
    (state) => {
      const [{ row }, { svm }, { scene, probe }] = [drawn.value, shownModel(state), state];
      const { image } = scene.names;
      const pictures = row && image ? [inkPicture(row, image, inkRangeOf(scene.points))] : [];
      byId("weights-seen").replaceChildren(...pictures);
      // The last answer stays while the next is on its way, so that it does not flicker under the pen.
      const predictions = row && probe === row && svm?.probe ? svm.reply.predictions : null;
      byId("weights-reading").ariaBusy = String(Boolean(row && svm) && probe === row && svm?.probe !== row);
      const label = predictions?.labels[0] ?? null;
      setText(byId("weights-read"), predictions ? classTitle(scene, label) : "?");
      setText(byId("weights-sureness"), predictions && svm?.fit ? sureness(predictions.decision[0][0]) : "");
      show(byId("weights-read-mark"), label);
      if (label) markAs(byId("weights-read-mark"), label);
    },
  );
}
