/** The multiclass controls: the strategy, and which binary machine is shown. */

import { byId, menuById, radioGroup, setOptions, setText, show } from "../dom.js";
import {
  classesOf,
  classPairsOf,
  classStyleOf,
  isDefaultPair,
  isMulticlass,
  pairOf,
} from "../scene/classes.js";
import { changeModel } from "../scene/edits.js";
import { pairTitle } from "../text/words.js";
import { viewOf } from "./layout-rules.js";
import { settingBox } from "./panel-controls.js";

/** @import {ClassPair} from "../scene/classes.js" */

const TINTS = { "": 100, "-region": 17, "-band": 6 };

/**
 * The margins, the tints and the charts take the colours of the machine's own classes.
 * @param {ClassPair | null} pair
 */
function paintSides(pair) {
  const { style } = document.documentElement;
  for (const [index, side] of ["negative", "positive"].entries()) {
    const classIndex = pair?.[index];
    const colour = classIndex
      ? `var(--class-${classStyleOf(classIndex).letter.toLowerCase()})`
      : "var(--muted)";
    for (const [part, share] of Object.entries(TINTS)) {
      const tint = part ? `color-mix(in srgb, ${colour} ${share}%, var(--surface))` : colour;
      style.setProperty(`--${side}${part}`, pair && !isDefaultPair(pair) ? tint : null);
    }
  }
}

/** @param {Store} store */
export function mountMulticlassControls(store) {
  const setStrategy = radioGroup("strategy", (/** @type {"ovo" | "ovr"} */ strategy) =>
    changeModel(store, { strategy, pair: undefined }),
  );
  const menus = ["machine", "dock-machine"].map(menuById);
  for (const menu of menus)
    menu.addEventListener("change", () => changeModel(store, { pair: JSON.parse(menu.value) ?? undefined }));
  settingBox(store, "show_doubts");

  store.watch(
    ({ scene }) => [scene.model, scene.names, String(classesOf(scene))],
    ({ scene }) => {
      const [pair, matches, { strategy = "ovo" }] = [pairOf(scene), classPairsOf(scene), scene.model];
      for (const id of ["machines", "matching"]) show(byId(id), isMulticlass(scene));
      if (!isMulticlass(scene)) return;
      setStrategy(strategy);
      // A link may name a machine that this strategy does not have.
      const isListed = !pair || matches.some((match) => String(match) === String(pair));
      /** @type {[string, string][]} */
      const options = [...matches, ...(isListed ? [] : [pair])].map((match) => [
        JSON.stringify(match),
        pairTitle(scene, match),
      ]);
      for (const menu of menus)
        setOptions(menu, [["null", `All ${matches.length} machines`], ...options], JSON.stringify(pair));
      show(byId("doubts-control"), !pair);
      setText(
        byId("doubts-text"),
        strategy === "ovo" ? "Show where the votes tie" : "Show where none or several claim",
      );
    },
  );
  store.watch(
    (state) => [isMulticlass(state.scene), viewOf(state)],
    (state) => {
      // Shattering tries every labelling, so the classes play no part in it.
      show(byId("dock-machine-control"), isMulticlass(state.scene) && viewOf(state) !== "shatter");
    },
  );
  store.watch(
    ({ scene }) => [String(pairOf(scene) ?? [-1, 1])],
    ({ scene, styleVersion }) => {
      paintSides(pairOf(scene));
      store.set({ styleVersion: styleVersion + 1 });
    },
  );
}
