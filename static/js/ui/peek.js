/** On a small screen the controls are far from the plot, so a change there shows a live copy of it for a moment. */

import { byId, find, setText, show } from "../dom.js";
import { figuresOf } from "./readout.js";
import { verdictOf } from "./verdict.js";

const STAYS_MS = 2200;

/** @param {Store} store */
export function mountPeek(store) {
  const peek = byId("peek");
  const [source, copy] = [byId("input-figure"), peek].map((parent) =>
    find("canvas", HTMLCanvasElement, parent),
  );
  let [isPlotInSight, timer] = [true, 0];
  new IntersectionObserver(
    (entries) => {
      isPlotInSight = (entries.at(-1)?.intersectionRatio ?? 1) > 0.5;
      if (isPlotInSight) show(peek, false);
    },
    { threshold: 0.5 },
  ).observe(source);

  /** @type {Element | null} */
  let control = null;
  for (const type of ["pointerdown", "keydown"]) {
    addEventListener(type, ({ target }) => {
      control =
        target instanceof Element && target.closest(".controls, #grid, #beat-panel, #path-cost-control")
          ? target
          : null;
    });
  }
  store.render(
    (state) => [state.scene, state.result, state.overlays],
    (state) => {
      if (isPlotInSight || !control) return;
      // At the end of the screen that the finger is not at.
      peek.classList.toggle("is-low", control.getBoundingClientRect().top < innerHeight / 2);
      Object.assign(copy, { width: source.width, height: source.height });
      copy.getContext("2d")?.drawImage(source, 0, 0);
      const figures = state.result?.fit?.margin ? figuresOf(state.result.fit) : null;
      const text = figures
        ? `Margin ${figures.margin}, ${figures.errors} misclassified`
        : verdictOf(state).title;
      setText(byId("peek-text"), state.panel === "beat" ? "" : text);
      show(peek, true);
      clearTimeout(timer);
      timer = setTimeout(() => show(peek, false), STAYS_MS);
    },
  );
}
