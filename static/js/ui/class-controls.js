/** The classes' weights, and starting another class. */

import { config } from "../config.js";
import { buttonById, byId, element, inputById, setText, show } from "../dom.js";
import {
  balancesEachMachine,
  CLASS_INDICES,
  classesOf,
  classWeightOf,
  offeredClasses,
  sizesOf,
} from "../scene/classes.js";
import { changeModel } from "../scene/edits.js";
import { WEIGHT_RANGE } from "../scene/scene.js";
import { formatCount } from "../text/numbers.js";
import { classTitle } from "../text/words.js";
import { swatch } from "./class-marks.js";
import { NumberField } from "./number-field.js";

/** @param {number} weight rounded, since a balanced weight has too many digits for the field */
const rounded = (weight) => Number(weight.toPrecision(3));

/** @type {(store: Store, classIndex: ClassIndex, weight: number) => void} */
function setClassWeight(store, classIndex, weight) {
  const { scene } = store.state;
  const byClass = classesOf(scene).map((each) => [
    each,
    each === classIndex ? weight : shownWeight(scene, each),
  ]);
  const unusual = byClass.filter(([, value]) => value !== 1);
  changeModel(store, { class_weight: unusual.length ? Object.fromEntries(unusual) : undefined });
}

/** @type {(scene: Scene, classIndex: ClassIndex) => number} */
function shownWeight(scene, classIndex) {
  const weight = classWeightOf(scene, classIndex);
  return scene.model.class_weight === "balanced" ? rounded(weight) : weight;
}

/** @type {(store: Store, style: import("../config.js").ClassStyle) => (scene: Scene) => void} */
function classRow(store, { sign: classIndex, letter }) {
  const [title, size] = [element("span", { class: "name" }), element("span", { class: "note" })];
  const attributes = {
    id: `class-weight-${letter}`,
    class: "number",
    type: "text",
    inputmode: "decimal",
    autocomplete: "off",
  };
  const input = element("input", attributes);
  const row = element(
    "div",
    { class: "field-group" },
    element("label", {}, swatch(classIndex), title, size, input),
  );
  byId("class-weights").append(row);
  const field = new NumberField(input, WEIGHT_RANGE, (weight) => setClassWeight(store, classIndex, weight));
  return (scene) => {
    const count = sizesOf(scene.points).get(classIndex);
    show(row, count);
    setText(title, classTitle(scene, classIndex));
    setText(size, `${formatCount(count ?? 0)} ${count === 1 ? "point" : "points"}`);
    input.ariaLabel = `Weight of class ${classTitle(scene, classIndex)}`;
    field.set(shownWeight(scene, classIndex));
  };
}

/** @param {Store} store */
export function mountClassControls(store) {
  const [balance, another] = [inputById("balanced"), buttonById("add-class")];
  balance.addEventListener("change", () =>
    changeModel(store, { class_weight: balance.checked ? "balanced" : undefined }),
  );
  const unused = () => CLASS_INDICES[offeredClasses(store.state.scene).length];
  another.addEventListener("click", () => {
    store.set({ tool: "add", classIndex: unused(), selected: null });
    store.notify(
      `New points are now of class ${classTitle(store.state.scene, unused())}. Add some to the plot.`,
    );
  });
  const rows = config.classes.map((style) => classRow(store, style));

  store.watch(
    ({ scene }) => [scene.model, scene.names, String([...sizesOf(scene.points)])],
    ({ scene, canEdit }) => {
      balance.checked = scene.model.class_weight === "balanced";
      for (const draw of rows) draw(scene);
      // An iframe shows the weights only once its scene has had some.
      if (scene.model.class_weight) show(byId("classes"), true);
      show(another, canEdit && unused());
      show(byId("own-balance-note"), balancesEachMachine(scene));
      show(byId("hard-weights-note"), scene.model.mode === "hard");
    },
  );
}
