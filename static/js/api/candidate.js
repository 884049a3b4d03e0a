/** A classifier other than the SVM's optimum, such as an iterate or the user's line. It is read like a `Result`. */

import { sidesOf } from "../scene/classes.js";

/**
 * @import {Role, SupportStatus} from "./result.js"
 * @import {Remedy} from "../ui/verdict.js"
 * @typedef {object} CandidateFields
 * @property {string} name such as "Your line"
 * @property {string} [standing] what it is beside the optimum, where the SVM says "Proved optimal"
 * @property {{text: string, remedy?: Remedy}} [advice]
 * @property {string} [caveat] what any picture of it must say
 * @property {boolean} [isUsers] whether the user drew it, so that hiding the SVM leaves it be
 * @property {Scene} scene
 * @property {number[] | null} w
 * @property {number} b NaN for a formula that has none
 * @property {number[]} [decision] f at each point
 * @property {number | null} [margin] null if it has none, and undefined if the word does not apply
 * @property {boolean} [hasMargins] whether f = ±1 means something for it
 * @property {number[] | null} [alphas]
 * @property {number[] | null} [limits] the bound on each α
 * @property {number[]} [weights] of each point, in a fit that has no α
 */

/** An iterate's y·f this close to 1 is on the margin. */
const ON_MARGIN = 1e-6;

export class Candidate {
  #sides;
  #indices;
  /** With f = 0 everywhere, as at an algorithm's start, no point is right or wrong. */
  #isBlank;

  /** @param {CandidateFields} fields */
  constructor(fields) {
    const { scene, decision, alphas, margin } = fields;
    this.fields = fields;
    this.name = fields.name;
    this.isUsers = Boolean(fields.isUsers);
    this.scene = scene;
    this.#sides = sidesOf(scene);
    this.#indices = new Map(scene.points.map(({ id }, index) => [id, index]));
    this.#isBlank = !decision?.some(Boolean);
    this.totals = {
      margin,
      support: alphas?.filter(Boolean).length,
      errors: this.#isBlank ? undefined : scene.points.filter((point) => this.isWrong(point)).length,
      points: this.#sides.filter(Boolean).length,
    };
  }

  /** @type {(point: Point) => number} -1 if the point takes no part, or was added or relabelled since */
  #indexOf(point) {
    const index = this.#indices.get(point.id) ?? -1;
    return this.#sides[index] && this.scene.points[index].classIndex === point.classIndex ? index : -1;
  }

  /** @type {(point: Point) => PointStats | null} */
  statsOf(point) {
    const [index, { decision, alphas, weights, hasMargins }] = [this.#indexOf(point), this.fields];
    if (index < 0 || !decision) return null;
    const signedMargin = this.#sides[index] * decision[index];
    const shortfall = Math.abs(1 - signedMargin) < ON_MARGIN ? 0 : 1 - signedMargin;
    /** @type {Role} */
    const byMargin = shortfall > 0 ? "inside_margin" : shortfall < 0 ? "outside" : "on_margin";
    return {
      alpha: alphas?.[index],
      weight: weights?.[index],
      slack: hasMargins ? Math.max(shortfall, 0) : undefined,
      signedMargin,
      role: this.#isBlank
        ? "undecided"
        : signedMargin <= 0
          ? "misclassified"
          : hasMargins
            ? byMargin
            : "correct",
      isBounded: this.supportStatusOf(point) === "bounded",
    };
  }

  /** @param {Point} point */
  isWrong(point) {
    const [index, { decision }] = [this.#indexOf(point), this.fields];
    return (
      index >= 0 && !this.#isBlank && decision !== undefined && this.#sides[index] * decision[index] <= 0
    );
  }

  /** @type {(point: Point) => SupportStatus} its ring alone */
  supportStatusOf(point) {
    const [index, { alphas, limits }] = [this.#indexOf(point), this.fields];
    if (!alphas?.[index]) return "plain";
    return alphas[index] >= (limits?.[index] ?? Infinity) ? "bounded" : "free";
  }
}
