/** The button that names the data in use, and unfolds the other choices. */

import { config } from "../config.js";
import { buttonById, byId, setText, show } from "../dom.js";
import { classesOf } from "../scene/classes.js";
import { featureCountOf, hasClasses, widthOf } from "../scene/tasks.js";
import { formatCount } from "../text/numbers.js";

/** @param {Scene} scene */
function sizeOf(scene) {
  const [points, classes] = [scene.points.length, classesOf(scene).length];
  if (points < 2) return points ? "1 point" : "No points";
  const width = featureCountOf(scene);
  return [
    `${formatCount(points)} points`,
    widthOf(scene) !== 2 && `${formatCount(width)} ${width === 1 ? "feature" : "features"}`,
    hasClasses(scene) && `${classes} ${classes === 1 ? "class" : "classes"}`,
  ]
    .filter(Boolean)
    .join(", ");
}

/** @type {(store: Store, fileTitle: () => string | undefined) => void} */
export function mountDataMenu(store, fileTitle) {
  const [button, choices] = [buttonById("data-button"), byId("data-choices")];
  /** @param {boolean} isOpen */
  const unfold = (isOpen) => {
    button.ariaExpanded = String(isOpen);
    show(choices, isOpen);
  };
  const fold = () => {
    button.focus();
    unfold(false);
  };
  button.addEventListener("click", () => {
    unfold(button.ariaExpanded !== "true");
    // In a low sheet, the choices would be out of sight.
    if (!choices.hidden) button.scrollIntoView({ block: "start" });
  });
  // Before the choice's own action, so that a dialog gives the focus back to something that is visible.
  choices.addEventListener(
    "click",
    ({ target }) => target instanceof Element && target.closest("button") && fold(),
    { capture: true },
  );
  button.parentElement?.addEventListener(
    "keydown",
    ({ key }) => key === "Escape" && !choices.hidden && fold(),
  );

  store.render(
    ({ scene }) => [scene.recipe, scene.real, sizeOf(scene), fileTitle()],
    ({ scene }) => {
      const builtIn = scene.recipe?.name ?? scene.real;
      const title = builtIn ? config.datasets[builtIn].title : fileTitle();
      setText(byId("data-title"), title ?? sizeOf(scene));
      setText(byId("data-detail"), title ? sizeOf(scene) : "");
    },
  );
}
