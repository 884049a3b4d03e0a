/** The controls that choose the test points. */

import { config } from "../../config.js";
import { buttonById, byId, inputById, radioGroup, setText, show } from "../../dom.js";
import { classesOf } from "../../scene/classes.js";
import { hasClasses } from "../../scene/tasks.js";
import { formatCount } from "../../text/numbers.js";
import { classTitle } from "../../text/words.js";
import { renameChoice } from "../../ui/chart-choice.js";
import { NumberField } from "../../ui/number-field.js";
import { foldsOf, methodOf, methodsFor, seedOf, testInputs } from "./method.js";

/** @param {State} state */
export const showsTested = ({ panelSettings, scene }) => panelSettings.show_tested ?? scene.test !== null;

/** @param {Scene} scene */
function aboutOwnTest(scene) {
  const labels = scene.test?.labels ?? [];
  const lacking = [...new Set(labels)].filter(
    (classIndex) => hasClasses(scene) && !classesOf(scene).includes(classIndex),
  );
  const names = lacking.map((classIndex) => classTitle(scene, classIndex)).join(" or ");
  const report = lacking.length ? ` No training point has the class ${names}, so those are left out.` : "";
  return `${formatCount(labels.length)} test ${labels.length === 1 ? "point" : "points"} of your own.${report}`;
}

/** @type {(store: Store, chart: (state: State) => string | undefined) => void} */
export function mountMethodControls(store, chart) {
  const setMethod = radioGroup("method", (/** @type {import("./method.js").Method} */ test_method) =>
    store.setPanelSettings({ test_method }),
  );
  const folds = new NumberField(
    inputById("setting-folds"),
    { min: 2, max: config.maxFolds, isWhole: true },
    (count) => store.editPanel({ folds: count }),
  );
  const shown = inputById("setting-show_tested");
  shown.addEventListener("change", () => store.setPanelSettings({ show_tested: shown.checked }));
  buttonById("reshuffle").addEventListener("click", () =>
    store.setPanelSettings({ test_seed: seedOf(store.state) + 1 }),
  );
  buttonById("remove-test").addEventListener("click", () => {
    store.edit({ test: null });
    byId("dock").focus({ preventScroll: true });
  });
  store.watch(
    (state) => (state.panel === "test" ? [...testInputs(state), showsTested(state), chart(state)] : [null]),
    (state) => {
      if (state.panel !== "test") return;
      const [method, possible] = [methodOf(state), /** @type {string[]} */ (methodsFor(state.scene))];
      setMethod(method);
      for (const radio of document.getElementsByName("method"))
        if (radio.parentElement)
          show(radio.parentElement, possible.includes(radio.getAttribute("value") ?? ""));
      const hasFolds = method === "k_fold" || chart(state) === "search";
      renameChoice("method", "k_fold", `${foldsOf(state)}-fold`);
      folds.set(foldsOf(state));
      show(byId("folds-control"), hasFolds);
      shown.checked = showsTested(state);
      show(byId("reshuffle"), hasFolds || method === "split" || chart(state) === "probability");
      show(byId("own-test"), state.scene.test);
      show(byId("remove-test"), state.canEdit);
      setText(byId("own-test-note"), aboutOwnTest(state.scene));
    },
  );
}
