/** Pinning the model, so that its boundary stays while another is tried. */

import { Result } from "../api/result.js";
import { buttonById, byId, setText, show } from "../dom.js";
import { shownModel } from "../shown-model.js";
import { methodInView } from "../shown-projection.js";
import { textPaceMs } from "../store.js";
import { formatCount } from "../text/numbers.js";
import { modelTitle, STATUS_NAMES, TASK_WORDS } from "../text/words.js";

/** @param {State["pinnedAnswer"]} answer */
function outcomeOf(answer) {
  if (!(answer instanceof Result)) return answer ? "It cannot be solved for these points." : "Solving…";
  const [{ totals, reply }, words] = [answer, TASK_WORDS[answer.scene.task]];
  if (!totals) return `It has no ${words.line}: ${STATUS_NAMES[reply.status]}.`;
  const doubt = reply.status === "optimal" ? "" : `, ${STATUS_NAMES[reply.status]}`;
  return `${formatCount(totals.support)} support vectors, ${formatCount(totals.errors)} ${words.errors.toLowerCase()}${doubt}.`;
}

/** @param {State} state */
const isUndrawn = (state) =>
  methodInView(state) === "predicted" ||
  (methodInView(state) === "margin" && state.scene.model.space !== "linear");

/** @param {Store} store */
export function mountPinControls(store) {
  const pin = buttonById("pin");
  pin.addEventListener("click", () => {
    const { pinned, model } = store.state.scene;
    store.edit({ pinned: pinned ? null : model });
  });
  buttonById("swap-pinned").addEventListener("click", () => {
    const { pinned, model } = store.state.scene;
    if (pinned) store.edit({ model: { ...pinned, pair: model.pair }, pinned: model });
  });

  store.watch(
    ({ scene }) => [scene.pinned],
    ({ scene }) => {
      setText(pin, scene.pinned ? "Unpin" : "Pin this model");
      show(byId("pinned"), scene.pinned);
    },
  );
  store.render(
    (state) => [
      state.scene.pinned,
      state.pinnedAnswer,
      state.formulaVersion,
      shownModel(state).isWhole,
      isUndrawn(state),
    ],
    (state) => {
      const { pinned } = state.scene;
      if (pinned) setText(byId("pinned-title"), modelTitle(pinned, state.scene.task));
      setText(
        byId("pinned-outcome"),
        (shownModel(state).isWhole ? outcomeOf(state.pinnedAnswer) : "") +
          (isUndrawn(state) ? " This view belongs to the other model, so look in another." : ""),
      );
    },
    textPaceMs,
  );
}
