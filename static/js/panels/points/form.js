/** Adding a point by typing its coordinates. */

import { buttonById, byId, find, inputById, menuById, setOptions, show } from "../../dom.js";
import { isLettered, offeredClasses } from "../../scene/classes.js";
import { addPoints, bringIntoView } from "../../scene/edits.js";
import { COORDINATE_RANGE } from "../../scene/scene.js";
import { classOptions } from "../../ui/class-marks.js";
import { NumberField } from "../../ui/number-field.js";

/** @param {Store} store */
export function mountPointForm(store) {
  const inputs = ["new-x1", "new-x2"].map(inputById);
  const fields = inputs.map((input) => new NumberField(input, COORDINATE_RANGE));
  const menu = menuById("new-point-class");
  store.watch(
    ({ scene }) => [offeredClasses(scene).length, scene.names],
    ({ scene }) => {
      setOptions(menu, classOptions(scene, offeredClasses(scene)), menu.value);
      show(menu, isLettered(scene));
      show(find(".segmented", HTMLElement, byId("point-form")), !isLettered(scene));
    },
  );
  const add = () => {
    const x1 = fields[0].read();
    const x2 = x1 === null ? null : fields[1].read();
    if (x1 === null || x2 === null) return inputs[x1 === null ? 0 : 1].focus();
    const side = find('[name="new-class"]:checked', HTMLInputElement).value === "positive" ? 1 : -1;
    const [added] = addPoints(store, [[x1, x2]], menu.hidden ? side : Number(menu.value));
    if (!added) return;
    store.set({ selected: added.id });
    bringIntoView(store, [x1, x2]);
    for (const input of inputs) input.value = "";
    inputs[0].focus();
  };
  // No form is submitted, since a sandbox would block that.
  buttonById("new-point").addEventListener("click", add);
  for (const input of inputs) input.addEventListener("keydown", ({ key }) => key === "Enter" && add());
}
