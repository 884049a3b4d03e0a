/** A boundary of the user's own, typed as a formula. It takes the place of their line. */

import { sampleFields } from "../../api/fields.js";
import { follow, missingClass, postTo } from "../../api/panel-requests.js";
import { buttonById, byId, inputById, setText, show } from "../../dom.js";
import { openStep } from "../../lessons/state.js";
import { pairOf, sidesOf } from "../../scene/classes.js";
import { hasTypedBoundary } from "../../shown-model.js";
import { formatCount, formatMargin } from "../../text/numbers.js";
import { classTitle } from "../../text/words.js";
import { CandidateOverlay } from "../candidate.js";

/** @type {(typed: Api<"FormulaReply">, asked: State) => import("../candidate.js").Drawn} */
function candidateOf({ text, decision, misclassified, w, b, margin }, { scene, panelSettings }) {
  const flip = { label: "Flip it", settings: { boundary: `-(${text})` } };
  const facesAway = sidesOf(scene).filter((side, index) => side * decision[index] < 0).length;
  return {
    name: "Your boundary",
    isUsers: true,
    scene,
    formula: panelSettings.boundary ?? "",
    w,
    b: b ?? Number.NaN,
    decision,
    // In any other space, the SVM's margin is in other units.
    margin: w && scene.model.space === "linear" && !scene.model.standardize ? margin : undefined,
    ...(facesAway > sidesOf(scene).filter(Boolean).length - misclassified && {
      advice: { text: "It faces the wrong way.", remedy: flip },
    }),
  };
}

/** @param {Store} store */
export function mountFormula(store) {
  const [input, candidate] = [inputById("beat-formula"), new CandidateOverlay(store, "beat", "formula")];
  input.addEventListener("change", () => store.editPanel({ boundary: input.value.trim() || null }));
  buttonById("beat-untype").addEventListener("click", () => {
    store.editPanel({ boundary: null });
    input.focus();
  });
  follow(store, {
    panel: "beat",
    id: "beat-formula",
    isLive: true,
    inputs: ({ scene, panelSettings }) => [scene.points, scene.model, panelSettings.boundary],
    obstacle: (state) => (hasTypedBoundary(state) ? missingClass(state) : "Measuring…"),
    ask: /** @type {import("../../api/panel-requests.js").Ask<Having<Api<"OutlineReply">, "formula">>} */ (
      postTo("outline", ({ scene, panelSettings }) => ({
        ...sampleFields(scene),
        formula: panelSettings.boundary,
      }))
    ),
    present(/** @type {Having<Api<"OutlineReply">, "formula">} */ { formula }, asked) {
      const drawn = candidateOf(formula, asked);
      candidate.show(drawn);
      setText(byId("beat-formula-errors"), formatCount(formula.misclassified));
      setText(byId("beat-formula-margin"), formatMargin(drawn.margin ?? null));
      show(byId("beat-formula-line"), drawn.margin !== undefined);
      const positive = classTitle(asked.scene, pairOf(asked.scene)?.[1] ?? 1);
      setText(
        byId("beat-formula-rule"),
        `It answers ${positive} where ${formula.text} > 0, in the points’ own units.`,
      );
      return undefined;
    },
    clear: () => candidate.show(null),
  });
  store.watch(
    (state) => [state.panelSettings.boundary, Boolean(openStep(state)) && !state.showsAllControls],
    (state) => {
      const { boundary } = state.panelSettings;
      input.value = input.defaultValue = boundary ?? "";
      show(byId("beat-line"), !boundary);
      show(byId("beat-typed"), boundary);
      show(byId("beat-typing"), boundary || !openStep(state) || state.showsAllControls);
      if (boundary) byId("beat-typing").setAttribute("open", "");
    },
  );
  store.render(
    ({ result, panel }) => [panel === "beat" && result],
    ({ result }) =>
      setText(byId("beat-formula-rival"), result?.totals ? formatCount(result.totals.errors) : "none"),
  );
}
