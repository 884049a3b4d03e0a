/** What a panel says and offers when it needs a plane in which the boundary is a line, and there is none. */

import { keepTwoFeatures } from "../data/keep-two-features.js";
import { buttonById, setText, show } from "../dom.js";
import { hasPlane } from "../plot/projection.js";
import { changeModel } from "../scene/edits.js";
import { widthOf } from "../scene/scene.js";
import { formatCount } from "../text/numbers.js";

/** @type {(state: State, subject: string) => string | false} */
export function missingPlane(state, subject) {
  const width = widthOf(state.scene);
  if (hasPlane(state)) return false;
  if (width === 2) return `${subject} needs a space with two features, no more and no fewer.`;
  const choice =
    width > 2 ? " You can keep the pair that “Two features” shows. Undo brings the others back." : "";
  return `${subject} needs a plane, and these points have ${width > 2 ? `${formatCount(width)} features` : "one feature"}.${choice}`;
}

/** @type {(store: Store, panel: string, isNeeded?: (state: State) => boolean) => void} */
export function offerPlane(store, panel, isNeeded = () => true) {
  const button = buttonById(`${panel}-linear`);
  button.addEventListener("click", () =>
    widthOf(store.state.scene) === 2 ? changeModel(store, { space: "linear" }) : keepTwoFeatures(store),
  );
  store.watch(
    (state) => [isNeeded(state) && !hasPlane(state), widthOf(state.scene), state.canEdit],
    (state) => {
      const width = widthOf(state.scene);
      const titles = ["Add a second feature", "Use the linear space", "Keep these two features"];
      setText(button, titles[Math.min(width, 3) - 1]);
      show(button, isNeeded(state) && !hasPlane(state) && (width === 2 || state.canEdit));
    },
  );
}
