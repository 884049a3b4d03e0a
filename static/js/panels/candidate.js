/** Draws a classifier other than the optimum, such as an iterate, in front of the faded optimum. */

import { Candidate } from "../api/candidate.js";
import { asFailure, Failure, post } from "../api/client.js";
import { sampleFields } from "../api/fields.js";
import { Follower } from "../api/latest.js";
import { drawArrow, drawLabel, toward } from "../plot/annotations.js";
import { BOUNDARY_LINE, withoutHiddenLayers } from "../plot/contours.js";
import { between, corners, scaled, unscaled } from "../plot/geometry.js";
import { plotView, projectionInView } from "../shown-projection.js";
import { isPlaneInFront } from "../ui/layout-rules.js";
import { straightPicture } from "./straight-picture.js";

/**
 * @import {Picture} from "../plot/contours.js"
 * @typedef {import("../api/candidate.js").CandidateFields & Drawing} Drawn
 * @typedef {object} Drawing
 * @property {boolean} [isAlone] whether it is fitted to other labels, so that the SVM and the classes' colours would mislead
 * @property {Scaling | null} [scaling] that w refers to, if the points are standardized
 * @property {number[]} [terms] αᵢyᵢ, for a space that has no w
 * @property {Overlay["draw"]} [decorate]
 */

export class CandidateOverlay {
  #store;
  #panel;
  /** @type {Drawn | null} */
  #shown = null;
  /** @type {{picture: Picture, tracedIn: string} | null} the latest of a curved boundary, and its projection's name */
  #curves = null;
  #follower = new Follower(
    () => this.#trace(),
    () => (this.#isCurved() && plotView(this.#store.state) ? 0 : null),
  );

  /**
   * @param {Store} store
   * @param {string} panel
   */
  constructor(store, panel) {
    this.#store = store;
    this.#panel = panel;
    store.watch(
      (state) => [state.panel === panel && plotView(state)],
      () => this.#follower.refresh(),
    );
  }

  /** @param {Drawn | null} candidate */
  show(candidate) {
    if (candidate?.scene.model !== this.#shown?.scene.model) this.#curves = null;
    this.#shown = candidate;
    this.#redraw();
    this.#follower.refresh();
  }

  #isCurved() {
    const { state } = this.#store;
    const isLine = state.scene.model.space === "linear" || isPlaneInFront(state);
    return state.panel === this.#panel && this.#shown !== null && !isLine;
  }

  async #trace() {
    const [view, { name: tracedIn }] = [plotView(this.#store.state), projectionInView(this.#store.state)];
    if (!this.#shown || !view) return;
    const { scene, w, terms, b } = this.#shown;
    const body = { ...sampleFields(scene), ...(w ? { w } : { terms }), b, view };
    const reply = await post("outline", body).catch(asFailure);
    if (scene.model !== this.#shown?.scene.model) return reply;
    const hasCurves = !(reply instanceof Failure) && (w ?? terms)?.some(Boolean);
    this.#curves = hasCurves
      ? { picture: { bounds: corners(view), contours: reply.contours, regions: reply.regions }, tracedIn }
      : null;
    this.#redraw();
    return reply;
  }

  #redraw() {
    const shown = this.#shown;
    if (!shown) return this.#store.overlay(this.#panel, null);
    const { isAlone, w, hasMargins = false, caveat, decorate } = shown;
    const candidate = new Candidate(shown);
    /** @param {Axes} axes */
    const picture = (axes) => {
      const whole = this.#pictureOf(shown, axes);
      return whole && withoutHiddenLayers(whole, { boundary: true, margins: hasMargins, support: true });
    };
    /** @type {Overlay["draw"]} */
    const draw = (painter, axes) => {
      const { viewport, marks } = axes;
      const paths = viewport.pathsToPixels(picture(axes)?.contours.boundary ?? []);
      if (isAlone) painter.stroke(paths, { colour: painter.style.colours.ink, ...BOUNDARY_LINE });
      if (!isAlone && w && !hasMargins && !this.#isCurved())
        drawPositiveSide(painter, axes, w, paths[0] ?? []);
      decorate?.(painter, axes);
      /** @type {(y: number) => Pair} */
      const centred = (y) => [viewport.width / 2, y];
      const { scale } = painter.style;
      if (caveat)
        drawLabel(painter, viewport, marks, caveat, [18 * scale, viewport.height - 34 * scale].map(centred));
    };
    this.#store.overlay(
      this.#panel,
      isAlone ? { draw, candidate, svm: "hidden" } : { draw, candidate, picture, svm: "faint" },
    );
  }

  /** @type {(shown: Drawn, axes: Axes) => Picture | null} */
  #pictureOf(shown, axes) {
    const straight = straightPicture(shown, axes);
    if (straight !== undefined) return straight;
    const curves = axes.isInput && this.#isCurved() ? this.#curves : null;
    return curves && curves.tracedIn === axes.projection?.name ? curves.picture : null;
  }
}

/** @type {(painter: Painter, axes: Axes, w: number[], chord: Pair[]) => void} an arrow along w, from the line's middle */
function drawPositiveSide(painter, { viewport, solverScaling: scaling }, w, chord) {
  if (!scaling || chord.length < 2) return;
  const { scale, colours } = painter.style;
  const foot = between(chord[0], chord[1], 0.5);
  const moved = scaled(scaling, viewport.fromPixels(foot)).map(
    (part, axis) => part + w[axis] / Math.hypot(...w),
  );
  const ahead = viewport.toPixels(unscaled(scaling, moved));
  drawArrow(painter, foot, toward(foot, ahead, 34 * scale), 1.8);
  painter.text("+1", toward(foot, ahead, 46 * scale), { colour: colours.ink });
}

/** @type {(painter: Painter, marks: Mark[], ids: Set<number>) => Mark[]} returns the marks that it highlighted */
export function drawHalos(painter, marks, ids) {
  const chosen = marks.filter(({ point }) => ids.has(point.id));
  const radii = chosen.length > 8 ? [11] : [18, 18, 14];
  for (const { at } of chosen)
    for (const radius of radii) painter.disc(at, radius * painter.style.scale, painter.style.colours.halo);
  return chosen;
}

/** @type {(painter: Painter, mark: Mark, text: string) => void} */
export function tagMark(painter, { at: [x, y] }, text) {
  const { scale, colours } = painter.style;
  painter.text(text, [x, y + (y > 40 * scale ? -25 : 25) * scale], {
    colour: colours.ink,
    hasBackground: true,
  });
}
