/** Play, pause, step and scrub. */

import { buttonById, inputById, setText } from "../../dom.js";
import { slider } from "../../ui/slider.js";

/** The first steps are the ones to watch, so it starts slowly and speeds up. */
const pauseAfter = (/** @type {number} */ step) => Math.max(700 * 0.92 ** step, 35);

/** @type {(store: Store, stepIndexOf: (state: State) => number, lastStep: () => number) => void} */
export function mountPlayer(store, stepIndexOf, lastStep) {
  const [back, play, forward] = ["back", "play", "forward"].map((name) => buttonById(`steps-${name}`));
  const player = store.slice("player", { isPlaying: false });
  // A lesson shows these buttons before the trace has loaded, so there is no upper limit here.
  /** @type {(step: number, move?: unknown) => void} all that one press of Play does undoes together */
  const goTo = (step, move) => store.editPanel({ step: Math.max(step, 0) }, move);
  /** @type {(step: number, move?: unknown) => void} */
  const stopAt = (step, move) => {
    player.set({ isPlaying: false });
    goTo(step, move);
  };
  const setStepIndex = slider("steps-place", { min: 0, max: 1000, isWhole: true }, stopAt);
  back.addEventListener("click", () => stopAt(stepIndexOf(store.state) - 1));
  forward.addEventListener("click", () => stopAt(stepIndexOf(store.state) + 1));
  let run = {};
  play.addEventListener("click", () => {
    const [isPlaying, stepIndex] = [!player.value.isPlaying, stepIndexOf(store.state)];
    run = {};
    if (isPlaying) goTo(stepIndex < lastStep() ? stepIndex + 1 : 0, run);
    player.set({ isPlaying });
  });

  let timer = 0;
  store.watch(
    (state) => [stepIndexOf(state), lastStep(), player.value.isPlaying, state.panel],
    (state) => {
      const [stepIndex, last, { isPlaying }] = [stepIndexOf(state), lastStep(), player.value];
      clearTimeout(timer);
      if (isPlaying && ((last > 0 && stepIndex === last) || state.panel !== "steps"))
        return player.set({ isPlaying: false });
      if (isPlaying && last > 0) timer = setTimeout(() => goTo(stepIndex + 1, run), pauseAfter(stepIndex));
      inputById("steps-place-slider").max = String(Math.max(last, 1));
      setStepIndex(stepIndex);
      setText(play, isPlaying ? "Pause" : "Play");
      back.ariaDisabled = String(stepIndex === 0);
      forward.ariaDisabled = String(stepIndex === last);
    },
  );
}
