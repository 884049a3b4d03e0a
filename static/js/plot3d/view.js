/** The rotatable view, for the three-dimensional maps and for kernels. */

import { byId, element, find, setText, show } from "../dom.js";
import { BasePlot } from "../plot/base-plot.js";
import { drawStacks } from "../plot/coincident-points.js";
import { LIFT_MS, PART_OF_THE_SPACE } from "../plot/feature-plot.js";
import { trackGestures } from "../plot/gestures.js";
import { ARROWS, keyOf, pointCommands } from "../plot/keyboard.js";
import { drawHighlighted } from "../plot/marks.js";
import { companionOf, resultInThisSpace, shownFeatures, showsEveryFeature } from "../plot/projection.js";
import { Tween } from "../plot/tween.js";
import { pairOf } from "../scene/classes.js";
import { featureMapOf } from "../scene/scene.js";
import { formatCount } from "../text/numbers.js";
import { Camera, USUAL_PITCH } from "./camera.js";
import { drawSurface, shownTerm, surfaceBox } from "./decision-surface.js";
import { drawLifted, liftedBox } from "./feature-space.js";
import { MAX_MARKS } from "./subsample.js";

/** @import {Box, Orientation} from "./camera.js" */

/** @type {Orientation} */
const HOME = { yaw: 0.55, pitch: USUAL_PITCH, zoom: 1 };
/** The least time between redraws during a drag, so as not to slow the input plot. */
const WHILE_DRAGGING_MS = 95;
const TURN = { perPixel: 0.009, perKey: 0.1, perClick: Math.PI / 6, ms: 450 };

/** @param {State} state */
function caption(state) {
  if (companionOf(state) === "lifted" && !showsEveryFeature(state))
    return ["Feature space", PART_OF_THE_SPACE];
  if (companionOf(state) === "lifted")
    return [
      "Feature space",
      pairOf(state.scene) ? "here the boundary is a plane" : "choose a machine to see its plane",
    ];
  if (!shownTerm(state)) return ["Decision surface", "f(x), cut by the plane f\u00a0=\u00a00"];
  const index = state.scene.points.findIndex((point) => point.id === state.selected);
  return [`Point ${index + 1}’s own term`, "f is b plus all such terms"];
}

/** @type {(marks: Mark[], size: {width: number, height: number}) => number} */
const countOutside = (marks, { width, height }) =>
  marks.filter(({ at: [x, y] }) => x < 0 || x > width || y < 0 || y > height).length;

/** @param {Store} store */
export function mountView3d(store) {
  const figure = byId("space-figure");
  const plot = new BasePlot(store, figure);
  const [rise, swing] = [new Tween(LIFT_MS, () => plot.redraw()), new Tween(TURN.ms, () => plot.redraw())];
  const target = store.slice("orientation", HOME);
  plot.slices.push(target);
  /** The current orientation, and the one at which the animation began. */
  let [orientation, origin] = [HOME, HOME];
  /** @type {Box | null} */
  let box = null;
  /** @type {Camera | null} */
  let camera = null;

  /** @param {Partial<Orientation>} change */
  const turn = (change, isAnimated = false) => {
    const { yaw, pitch, zoom } = { ...target.value, ...change };
    origin = orientation;
    target.set({ yaw, pitch: Math.min(Math.max(pitch, -1.5), 1.5), zoom: Math.min(Math.max(zoom, 0.6), 4) });
    if (isAnimated) swing.start();
    else swing.finish();
  };
  const lookAlongPlane = () => {
    const w = showsEveryFeature(store.state) && resultInThisSpace(store.state)?.fit?.w;
    const [a, b] = w && camera ? camera.normalOf(w) : [0, 0];
    // Choose the nearer of the two horizontal directions that lie in the plane.
    const yaw = a || b ? Math.atan2(b, a) : target.value.yaw;
    turn({ pitch: 0, yaw: yaw + Math.PI * Math.round((target.value.yaw - yaw) / Math.PI) }, true);
  };
  const goHome = () =>
    turn(
      { ...HOME, yaw: HOME.yaw + 2 * Math.PI * Math.round((target.value.yaw - HOME.yaw) / (2 * Math.PI)) },
      true,
    );
  const buttons = {
    turn: () => turn({ yaw: target.value.yaw + TURN.perClick }, true),
    edge: lookAlongPlane,
    home: goHome,
    replay: () => rise.start(),
  };
  for (const [name, command] of Object.entries(buttons)) {
    find(`[data-view="${name}"]`, HTMLElement, figure).addEventListener("click", command);
  }

  const outOfSight = element("button", { type: "button", class: "button out-of-sight", hidden: "" });
  plot.surface.after(outOfSight);
  outOfSight.addEventListener("click", () => {
    turn({ zoom: 1 }, true);
    plot.surface.focus({ preventScroll: true });
  });

  trackGestures(plot.surface, {
    claims: () => false,
    tap(press) {
      const id = plot.markAt(press)?.point.id ?? null;
      store.set({ selected: id === store.state.selected ? null : id, isPlacing: false });
    },
    drag({ at: start }) {
      const { yaw, pitch } = target.value;
      return (at) =>
        turn({
          yaw: yaw - (at[0] - start[0]) * TURN.perPixel,
          pitch: pitch + (at[1] - start[1]) * TURN.perPixel,
        });
    },
    dragging: (isDragging) => store.set({ isDragging }),
    hover: (at) => plot.hover(at),
    zoom: (factor) => turn({ zoom: target.value.zoom * factor }),
  });
  plot.surface.addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const zoomBy = (/** @type {number} */ factor) => () => turn({ zoom: target.value.zoom * factor });
    const arrow = ARROWS[event.key];
    const command = {
      ...pointCommands(store),
      0: goHome,
      "+": zoomBy(1.2),
      "=": zoomBy(1.2),
      "-": zoomBy(1 / 1.2),
    }[keyOf(event)];
    if (arrow)
      turn({
        yaw: target.value.yaw - arrow[0] * TURN.perKey,
        pitch: target.value.pitch + arrow[1] * TURN.perKey,
      });
    else if (command) command();
    else return;
    event.preventDefault();
  });

  store.watch(
    (state) => [featureMapOf(state.scene.model), state.scene.model.kernel, String(shownFeatures(state))],
    () => {
      box = null;
      rise.start();
    },
  );
  plot.render(
    (state, size) => {
      const kind = companionOf(state);
      if (kind !== "lifted" && kind !== "surface") return;
      const [share, liftProgress] = [swing.advance(), rise.advance()];
      const blend = (/** @type {keyof Orientation} */ key) =>
        origin[key] + (target.value[key] - origin[key]) * share;
      orientation = { yaw: blend("yaw"), pitch: blend("pitch"), zoom: blend("zoom") };
      // A box that resized during a drag would make every other point move.
      if (kind === "surface") box = surfaceBox(state);
      else if (!box || !state.isDragging) box = liftedBox(state);
      camera = new Camera(box, orientation, size, 30 * plot.style.scale);
      const painter = plot.newPainter();
      plot.marks = (kind === "lifted" ? drawLifted : drawSurface)(painter, state, camera, liftProgress);
      drawHighlighted(painter, plot.marks, state);
      plot.surface.classList.toggle(
        "has-stack-labels",
        drawStacks(painter, plot.marks, 4 * painter.style.scale, size),
      );
      plot.surface.dataset.arrived = String(share === 1 && liftProgress === 1);
      // Without a zoom the whole box is in view, so Fit would not help.
      const unseen = orientation.zoom > 1 ? countOutside(plot.marks, size) : 0;
      show(outOfSight, unseen);
      setText(outOfSight, `${formatCount(unseen)} ${unseen === 1 ? "point" : "points"} out of sight. Fit`);
      const [title, note] = caption(state);
      setText(byId("space-title"), title);
      setText(byId("space-note"), note);
      setText(
        byId("space-hint"),
        state.scene.points.length > MAX_MARKS ? "A sample of the points. Drag to turn" : "Drag to turn",
      );
    },
    () => WHILE_DRAGGING_MS,
  );
}
