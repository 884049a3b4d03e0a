/** The best that any model can do on a generated set: its boundary or curve on the plot, and its error. */

import { generatorOf } from "../../api/fields.js";
import { follow, postTo } from "../../api/panel-requests.js";
import { curveView } from "../../api/solve-scene.js";
import { byId, inputById, setText, show } from "../../dom.js";
import { drawLabel } from "../../plot/annotations.js";
import { positionsAlong } from "../../plot/other-boundaries.js";
import { pictureOfCurve } from "../../plot/tube.js";
import { hasTarget } from "../../scene/tasks.js";
import { plotView, projectionInView } from "../../shown-projection.js";
import { measureOf } from "./method.js";

/** @param {State} state */
const isShown = ({ scene, panelSettings }) => Boolean(panelSettings.show_bayes && generatorOf(scene));

/** @param {State} state */
function request(state) {
  const [{ scene }, view] = [state, plotView(state)];
  return { dataset: scene.recipe, ...(hasTarget(scene) ? { along: view && curveView(view) } : { view }) };
}

/** @type {(paths: Pair[][], tracedIn: string) => Overlay} */
const overlayOf = (paths, tracedIn) => ({
  hasBayes: paths.length > 0,
  draw(painter, { viewport, marks, isInput, projection }) {
    if (!isInput || projection?.name !== tracedIn) return;
    const [placed, { colours }] = [viewport.pathsToPixels(paths), painter.style];
    painter.stroke(placed, { colour: colours.surface, width: 5, opacity: 0.8 });
    painter.stroke(placed, { colour: colours.good, width: 2.4, dash: [11, 3, 2, 3] });
    drawLabel(painter, viewport, marks, "best possible", positionsAlong(placed, viewport, 0.85));
  },
});

/** @type {(store: Store) => import("../../api/panel-requests.js").Measured<Api<"BayesReply">>} */
export function mountBayes(store) {
  const box = inputById("setting-show_bayes");
  box.addEventListener("change", () => store.editPanel({ show_bayes: box.checked || null }));
  store.watch(
    (state) => [isShown(state), Boolean(generatorOf(state.scene))],
    (state) => {
      box.checked = isShown(state);
      show(byId("bayes-choice"), generatorOf(state.scene));
      show(byId("bayes"), isShown(state));
    },
  );
  const recipeOf = (/** @type {State} */ { scene: { recipe } }) =>
    `${recipe?.name} ${recipe?.noise} ${recipe?.balance}`;
  return follow(store, {
    panel: "test",
    id: "bayes",
    isLive: true,
    inputs: (state) => [recipeOf(state), plotView(state)],
    obstacle: (state) => !isShown(state) && "Measuring…",
    ask: postTo("bayes", request),
    present(/** @type {Api<"BayesReply">} */ { error, boundary, curve }, asked) {
      setText(byId("bayes-error"), measureOf(asked.scene).format(error));
      show(byId("bayes-gap"), !error && boundary?.length);
      show(byId("bayes-unseen"), !plotView(asked));
      const paths = curve ? pictureOfCurve(curve).contours.boundary : (boundary ?? []);
      store.overlay("test", overlayOf(paths, projectionInView(asked).name), "bayes");
      return undefined;
    },
    clear: () => store.overlay("test", null, "bayes"),
  });
}
