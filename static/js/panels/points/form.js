/** Adding a point by typing its coordinates, and changing the selected one. */

import { buttonById, byId, find, inputById, menuById, setOptions, setText, show } from "../../dom.js";
import { isLettered, offeredClasses } from "../../scene/classes.js";
import { addPoints, bringIntoView, relabelPoint, removePoints } from "../../scene/edits.js";
import { COORDINATE_RANGE, widthOf } from "../../scene/scene.js";
import { mediansOf } from "../../scene/slice.js";
import { hasClasses } from "../../scene/tasks.js";
import { classOptions } from "../../ui/class-marks.js";
import { openFeatureList } from "../../ui/feature-list.js";
import { NumberField } from "../../ui/number-field.js";

/** @type {(scene: Scene) => number} how many features are typed into the form; more are edited in the list */
const typedCount = (scene) => (widthOf(scene) > 2 ? 0 : widthOf(scene));

/** @param {Store} store */
function editSelected(store) {
  openFeatureList(store, "point");
  // The list covers the button that opened it.
  byId("dock").focus({ preventScroll: true });
}

/** @param {Store} store */
export function mountPointForm(store) {
  const inputs = ["new-x1", "new-x2"].map(inputById);
  const fields = inputs.map((input) => new NumberField(input, COORDINATE_RANGE));
  const menu = menuById("new-point-class");
  store.watch(
    ({ scene }) => [offeredClasses(scene).length, scene.names, typedCount(scene), scene.task],
    ({ scene }) => {
      setOptions(menu, classOptions(scene, offeredClasses(scene)), menu.value);
      show(menu, isLettered(scene));
      show(find(".segmented", HTMLElement, byId("point-form")), hasClasses(scene) && !isLettered(scene));
      for (const [axis, input] of inputs.entries())
        show(input.parentElement ?? input, axis < typedCount(scene));
      setText(byId("new-point"), typedCount(scene) ? "Add point" : "Add a point at the medians");
    },
  );
  const add = () => {
    const { scene } = store.state;
    const typed = [];
    for (let axis = 0; axis < typedCount(scene); axis++) {
      const value = fields[axis].read();
      if (value === null) return inputs[axis].focus();
      typed.push(value);
    }
    const at = typed.length ? typed : [...mediansOf(scene)];
    const side = find('[name="new-class"]:checked', HTMLInputElement).value === "positive" ? 1 : -1;
    const chosen = menu.hidden ? side : Number(menu.value);
    const [added] = addPoints(store, [at], hasClasses(scene) ? chosen : 1);
    if (!added) return;
    store.set({ selected: added.id });
    bringIntoView(store, at);
    if (!typed.length) return editSelected(store);
    for (const input of inputs) input.value = "";
    inputs[0].focus();
  };
  // No form is submitted, since a sandbox would block that.
  buttonById("new-point").addEventListener("click", add);
  for (const input of inputs) input.addEventListener("keydown", ({ key }) => key === "Enter" && add());
}

/**
 * Wide rows do not fit the table, so the selected one gets buttons above it.
 * @param {Store} store
 */
export function mountRowActions(store) {
  const { edit, relabel, remove } = Object.fromEntries(
    ["edit", "relabel", "remove"].map((name) => [name, buttonById(`row-${name}`)]),
  );
  /** @type {(button: HTMLElement, act: (id: number) => void) => void} */
  const onSelected = (button, act) =>
    button.addEventListener("click", () => {
      const { selected } = store.state;
      if (selected === null) store.notify("Select a point in the table first.");
      else act(selected);
    });
  onSelected(edit, () => editSelected(store));
  onSelected(relabel, (id) => relabelPoint(store, id));
  onSelected(remove, (id) => removePoints(store, (point) => point.id === id));
  store.watch(
    ({ scene, selected }) => [widthOf(scene), selected === null],
    ({ scene, selected }) => {
      show(byId("row-actions"), widthOf(scene) > 2);
      for (const button of [edit, relabel, remove]) button.ariaDisabled = String(selected === null);
    },
  );
}
