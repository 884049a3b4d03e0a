/** Draws a classifier other than the optimum, such as an iterate, in front of the faded optimum. */

import { Candidate as Classifier } from "../api/candidate.js";
import { asFailure, Failure, post } from "../api/client.js";
import { sampleFields } from "../api/fields.js";
import { Follower } from "../api/latest.js";
import { drawArrow, toward } from "../plot/annotations.js";
import { pictureOfLine } from "../plot/contours.js";
import { between, scaled, unscaled } from "../plot/geometry.js";
import { sideColour } from "../plot/style.js";
import { shownModel } from "../shown-model.js";
import { isPlaneInFront } from "../ui/layout-rules.js";

/**
 * @typedef {Omit<import("../api/candidate.js").CandidateFields, "name"> & Drawing} Drawn
 * @typedef {object} Drawing
 * @property {string} [name] without one it is no classifier of these points, so it has no numbers, and replaces the SVM
 * @property {number[]} [terms] αᵢyᵢ, for a space that has no w
 * @property {Overlay["draw"]} [decorate]
 * @property {string} [hides]
 * @typedef {Drawn} Candidate
 */

export class CandidateOverlay {
  #store;
  #panel;
  /** @type {Drawn | null} */
  #shown = null;
  /** @type {Pair[][]} the latest curved boundary, in input space */
  #curves = [];
  #follower = new Follower(
    () => this.#trace(),
    () => (this.#isCurved() ? 0 : null),
  );

  /**
   * @param {Store} store
   * @param {string} panel
   */
  constructor(store, panel) {
    this.#store = store;
    this.#panel = panel;
    store.watch(
      (state) => [String(state.result?.window.x1), String(state.result?.window.x2)],
      () => this.#follower.refresh(),
    );
  }

  /** @param {Drawn | null} candidate */
  show(candidate) {
    if (candidate?.scene.model !== this.#shown?.scene.model) this.#curves = [];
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
    if (!this.#shown) return;
    const { scene, w, terms, b } = this.#shown;
    const { x1, x2 } = this.#store.state.result?.window ?? scene.view;
    const body = { ...sampleFields(scene), ...(w ? { w } : { terms }), b, view: { x1, x2 } };
    const reply = await post("outline", body).catch(asFailure);
    if (scene.model !== this.#shown?.scene.model) return reply;
    this.#curves = reply instanceof Failure ? [] : reply.boundary;
    this.#redraw();
    return reply;
  }

  #redraw() {
    const shown = this.#shown;
    /** @type {Overlay["draw"]} */
    const draw = (painter, axes) => {
      if (shown) this.#drawBoundary(shown, painter, axes);
      shown?.decorate?.(painter, axes);
    };
    const candidate = shown?.name ? new Classifier({ ...shown, name: shown.name }) : null;
    this.#store.overlay(this.#panel, shown && { draw, candidate, svm: candidate ? "faint" : "hidden" });
  }

  /** @type {(shown: Drawn, painter: Painter, axes: Axes) => void} */
  #drawBoundary({ w, b, hasMargins, name }, painter, { viewport, solverScaling: scaling, toPixels }) {
    const { colours } = painter.style;
    let boundary = this.#isCurved() ? this.#curves.map((path) => path.map(toPixels)) : [];
    if (scaling && w?.length === 2 && w.some(Boolean)) {
      const { contours } = pictureOfLine({ w, b, scaling }, viewport.window);
      boundary = viewport.pathsToPixels(contours.boundary);
      // With no coloured margins, an arrow shows which side is positive.
      if (!hasMargins && name && boundary[0].length > 1) {
        const foot = between(boundary[0][0], boundary[0][1], 0.5);
        const ahead = viewport.toPixels(
          unscaled(
            scaling,
            scaled(scaling, viewport.fromPixels(foot)).map((part, axis) => part + w[axis] / Math.hypot(...w)),
          ),
        );
        drawArrow(painter, foot, toward(foot, ahead, 34 * painter.style.scale), 1.8);
        painter.text("+1", toward(foot, ahead, 46 * painter.style.scale), { colour: colours.ink });
      }
      for (const [side, paths] of /** @type {const} */ ([
        [-1, contours.negative_margin],
        [1, contours.positive_margin],
      ]))
        if (hasMargins && shownModel(this.#store.state).layers.margins)
          painter.stroke(viewport.pathsToPixels(paths), {
            colour: sideColour(painter.style, side),
            width: 1.5,
            dash: [6, 4],
          });
    }
    painter.stroke(boundary, { colour: colours.ink, width: 2.6 });
  }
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
