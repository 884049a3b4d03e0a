/** What the shown SVM looks at: its weights by name or as a picture, its scores, and a drawing of the student's. */

import { tooFewPoints } from "../api/panel-requests.js";
import { Chart } from "../charts/chart.js";
import { byId, setText, show } from "../dom.js";
import { changeModel } from "../scene/edits.js";
import { featureCountOf, hasClasses, hasTarget } from "../scene/tasks.js";
import { shownModel } from "../shown-model.js";
import { chartChoice, renameChoice, setChart } from "../ui/chart-choice.js";
import { renderPanel } from "../ui/panels.js";
import { drawBars, FIRST_ROWS, MORE_ROWS } from "./weights/bars.js";
import { mountDrawing } from "./weights/drawing.js";
import { drawPointPicture, drawWeightPictures, drawWeightsBesideDrawing } from "./weights/pictures.js";
import { drawScores } from "./weights/scores.js";
import { Thumbnails } from "./weights/thumbnails.js";
import { drawValues } from "./weights/values.js";

/** @type {(chart: string, state: State) => unknown} */
function isOffered(chart, { scene }) {
  const hasPictures = hasClasses(scene) && scene.names.image;
  if (chart === "bars")
    return scene.model.space === "linear" && (hasTarget(scene) || (hasClasses(scene) && !hasPictures));
  return chart === "scores" || hasPictures;
}

/** @type {(state: State) => boolean} whether only the space keeps many features from being ranked */
const lacksBars = ({ scene, ...state }) =>
  featureCountOf(scene) > 2 &&
  scene.model.space !== "linear" &&
  Boolean(isOffered("bars", { ...state, scene: { ...scene, model: { ...scene.model, space: "linear" } } }));

/** @type {(state: State) => Result | null} the shown SVM, if it has a classifier and is not left over from other data */
function classifierOf(state) {
  const { svm } = shownModel(state);
  return svm?.totals && svm.scene.names === state.scene.names ? svm : null;
}

/** @type {(state: State) => string} why there is no classifier to show */
function obstacle({ scene, result, failure }) {
  const lacking = `There is no ${hasClasses(scene) ? "classifier" : "answer"}, so there are no weights to show.`;
  return tooFewPoints(scene) || (failure || (result && !result.totals) ? lacking : "Solving…");
}

/** @param {Store} store */
export function mount(store) {
  const chosen = chartChoice(store, "weights", isOffered);
  const [chart, thumbnails] = [new Chart("weights-scores"), new Thumbnails(store)];
  const bars = store.slice("weights-bars", { rows: FIRST_ROWS });
  byId("weights-more").addEventListener("click", () => bars.set({ rows: bars.value.rows + MORE_ROWS }));
  store.watch(
    (state) => [state.scene.names],
    () => bars.value.rows > FIRST_ROWS && bars.set({ rows: FIRST_ROWS }),
  );
  store.watch(
    ({ scene }) => [hasTarget(scene)],
    ({ scene }) => renameChoice("weights-chart", "scores", hasTarget(scene) ? "Errors" : "Scores"),
  );
  byId("weights-linear").addEventListener("click", () => {
    changeModel(store, { space: "linear" });
    setChart(store, { name: "bars", variant: "" });
    byId("dock").focus({ preventScroll: true });
  });
  store.watch(
    (state) => [lacksBars(state)],
    (state) => show(byId("weights-hint"), lacksBars(state)),
  );
  mountDrawing(store, (state) => state.panel === "weights" && chosen(state) === "drawing");

  /** @type {(state: State) => Result | null} until the next answer comes, the last may not suit the chart */
  const drawable = (state) => {
    const result = classifierOf(state);
    return result && isOffered(chosen(state) ?? "", { ...state, scene: result.scene }) ? result : null;
  };

  renderPanel(
    store,
    "weights",
    (state) => [shownModel(state), state.failure, state.scene.names, chosen(state), bars.value],
    (state) => {
      const [result, name] = [drawable(state), chosen(state)];
      setText(byId("weights-status"), result ? "" : obstacle(state));
      show(byId("weights-result"), result);
      if (!result) return;
      const { image } = result.scene.names;
      if (name === "bars") drawBars(result, bars.value.rows);
      if (name === "scores") (hasClasses(result.scene) ? drawScores : drawValues)(chart, result);
      if (name === "drawing" && image) drawWeightsBesideDrawing(result, image);
      if (name === "pictures" && image) {
        drawWeightPictures(result, image);
        // Their order changes on every frame of a drag, and they are slow to draw.
        if (!result.isDragUpdate) thumbnails.draw(result, image);
      }
    },
  );
  renderPanel(
    store,
    "weights",
    (state) => [shownModel(state), chosen(state), state.selected, state.hovered],
    (state) => {
      const result = drawable(state);
      const image = result?.scene.names.image;
      if (!result || !image || chosen(state) !== "pictures") return;
      const id = state.hovered ?? state.selected;
      thumbnails.mark(state);
      drawPointPicture(
        result,
        image,
        result.scene.points.find((point) => point.id === id) ?? thumbnails.first,
      );
    },
  );
}
