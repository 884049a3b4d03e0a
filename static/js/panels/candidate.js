/** Draws a classifier other than the optimum, such as an iterate, in front of the faded optimum. */

import { Candidate } from "../api/candidate.js";
import { LEVELS } from "../api/sketch.js";
import { drawArrow, drawLabel, toward } from "../plot/annotations.js";
import { BOUNDARY_LINE, pictureOfLevels, withoutHiddenLayers } from "../plot/contours.js";
import { between, scaled, unscaled } from "../plot/geometry.js";
import { LevelTracer } from "./level-tracer.js";

/**
 * @typedef {import("../api/candidate.js").CandidateFields & import("./straight-picture.js").Classifier & Drawing} Drawn
 * @typedef {object} Drawing
 * @property {boolean} [isAlone] whether it is fitted to other labels, so that the SVM and the classes' colours would mislead
 * @property {Overlay["draw"]} [decorate]
 */

export class CandidateOverlay {
  /** @type {Drawn | null} */
  #shown = null;
  #tracer;
  #publish;

  /**
   * @param {Store} store
   * @param {string} panel
   * @param {string} [part] of the panel's overlay
   */
  constructor(store, panel, part) {
    this.#tracer = new LevelTracer(store, panel, () => this.#redraw());
    this.#publish = (/** @type {Overlay | null} */ overlay) => store.overlay(panel, overlay, part);
  }

  /** @param {Drawn | null} candidate */
  show(candidate) {
    this.#shown = candidate;
    this.#tracer.follow(
      candidate,
      LEVELS.map(([, level]) => level),
    );
    this.#redraw();
  }

  #redraw() {
    const shown = this.#shown;
    if (!shown) return this.#publish(null);
    const { isAlone, w, hasMargins = false, caveat, decorate } = shown;
    const candidate = new Candidate(shown);
    /** @param {Axes} axes */
    const picture = (axes) => {
      const [traced, layers] = [
        this.#tracer.on(axes),
        { boundary: true, margins: hasMargins, support: true },
      ];
      return traced && withoutHiddenLayers(pictureOfLevels(traced.bounds, traced.levels), layers);
    };
    /** @type {Overlay["draw"]} */
    const draw = (painter, axes) => {
      const { viewport, marks } = axes;
      const paths = viewport.pathsToPixels(picture(axes)?.contours.boundary ?? []);
      if (isAlone) painter.stroke(paths, { colour: painter.style.colours.ink, ...BOUNDARY_LINE });
      if (!isAlone && w && !hasMargins && !this.#tracer.isCurved)
        drawPositiveSide(painter, axes, w, paths[0] ?? []);
      decorate?.(painter, axes);
      /** @type {(y: number) => Pair} */
      const centred = (y) => [viewport.width / 2, y];
      const { scale } = painter.style;
      if (caveat)
        drawLabel(painter, viewport, marks, caveat, [18 * scale, viewport.height - 34 * scale].map(centred));
    };
    this.#publish(isAlone ? { draw, candidate, svm: "hidden" } : { draw, candidate, picture, svm: "faint" });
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
