/** A reply, tied to the scene that it was computed for. */

import { pairOf, sideOf } from "../scene/classes.js";

/**
 * @import {ClassPair} from "../scene/classes.js"
 * @typedef {"outside" | "on_margin" | "inside_margin" | "misclassified"} Role
 * @typedef {Record<"negative_margin" | "boundary" | "positive_margin", Pair[][]>} Levels
 * @typedef {{mean: Pair, scale: Pair}} Scaling
 * @typedef {{powers: Pair, coefficient: number}} Monomial
 * @typedef {object} Fit
 * @property {"optimal" | "inexact"} status
 * @property {number[] | null} w
 * @property {number} b
 * @property {number | null} margin
 * @property {number[]} support_vectors
 * @property {number[]} alphas
 * @property {boolean | null} alphas_unique
 * @property {number[]} decision
 * @property {number[]} slacks
 * @property {Role[]} roles
 * @property {Record<"free" | "bounded" | "wrong", number[]>} standings
 * @property {number} objective
 * @property {{gap: number, kkt: number, dual_objective: number}} certificate
 * @property {Monomial[] | null} polynomial
 * @property {Levels} contours
 * @property {Levels} regions
 * @property {(number | null)[][] | null} surface
 * @property {(number | null)[][] | null} term
 * @typedef {object} Witness
 * @property {number[]} weights
 * @property {number} distance
 * @property {boolean} contradiction
 * @property {number[] | null} point
 * @property {{negative: number[], positive: number[]} | null} hulls
 * @typedef {Fit & Common & {classes: ClassPair, indices: number[]}} Machine its numbers are null if it is not separable
 * @typedef {object} Ensemble a multiclass fit
 * @property {"optimal" | "inexact" | "not_separable" | "not_a_kernel"} status with the last two, the fields after `standings` are null
 * @property {ClassIndex[]} classes
 * @property {Machine[]} machines
 * @property {Record<string, number[]>} standings
 * @property {number[]} support_vectors
 * @property {ClassIndex[]} fitted
 * @property {Pair[][][] | null} regions
 * @property {Pair[][]} borders
 * @property {Record<string, Pair[][]>} doubts
 * @typedef {{labels: ClassIndex[], decision: (number | number[])[]}} Predictions
 * @typedef {{message: string, direction?: number[] | null, undefined?: Pair[][] | null, predictions?: Predictions | null, scaling: Scaling | null, solver: {iterations: number, seconds: number}}} Common
 * @typedef {Common & (Fit | Ensemble | {status: "not_separable" | "not_a_kernel", witness: Witness | null, standings: {witness: number[]}})} Reply
 * @typedef {{alpha: number, slack: number, signedMargin: number, role: Role, isBounded: boolean}} PointStats
 * @typedef {"plain" | "free" | "bounded" | "wrong" | "witness" | "absent"} SupportStatus decides how a point is drawn
 */

export class Result {
  /** @type {Map<number, number> | undefined} */
  #indices;

  /**
   * @param {Scene} scene
   * @param {Rectangle} window the area that the contours cover
   * @param {number | null} termOf the id of the point whose term was asked for
   * @param {Reply} reply
   * @param {boolean} [isDragUpdate] whether it is a brief reply sent during a drag
   * @param {Pair | null} [probe] the position for which a prediction was requested
   */
  constructor(scene, window, termOf, reply, isDragUpdate = false, probe = null) {
    this.scene = scene;
    this.window = window;
    this.termOf = termOf;
    this.reply = reply;
    this.isDragUpdate = isDragUpdate;
    this.probe = probe;
    this.pair = pairOf(scene);
    this.ensemble = "machines" in reply ? reply : null;
    const own = "machines" in reply ? null : reply;
    this.fit = own?.status === "optimal" || own?.status === "inexact" ? own : null;
    this.isIndefinite = reply.status === "not_a_kernel";
    this.witness = own?.status === "not_separable" ? own.witness : null;
    this.scaling = (this.ensemble?.machines[0] ?? reply).scaling;
    /** @type {SupportStatus[]} */
    this.supportStatuses = Array(scene.points.length).fill("plain");
    for (const [supportStatus, indices] of Object.entries(reply.standings))
      for (const index of indices) this.supportStatuses[index] = /** @type {SupportStatus} */ (supportStatus);
  }

  /** Summary numbers for a binary or multiclass fit. The multiclass margin is the narrowest. */
  get totals() {
    const answer = this.fit ?? (this.ensemble?.regions ? this.ensemble : null);
    if (!answer) return null;
    const margins = (this.ensemble?.machines ?? [this.fit]).flatMap((machine) => machine?.margin ?? []);
    const { pair } = this;
    return {
      margin: margins.length ? Math.min(...margins) : null,
      support: answer.support_vectors.length,
      errors: answer.standings.wrong.length,
      points: this.scene.points.filter((point) => (pair ? sideOf(pair, point) : point.sampleWeight !== 0))
        .length,
    };
  }

  /**
   * The point's index in the reply, or -1 if it was added or relabelled since.
   * @param {Point} point
   * @param {number} [likely] its index in the current scene, which is tried first
   */
  indexOf(point, likely = 0) {
    const { points } = this.scene;
    let index = likely;
    if (points[index]?.id !== point.id) {
      this.#indices ??= new Map(points.map(({ id }, index) => [id, index]));
      index = this.#indices.get(point.id) ?? -1;
    }
    return points[index]?.classIndex === point.classIndex ? index : -1;
  }

  /**
   * @param {Point} point
   * @param {number} [likely]
   * @returns {PointStats | null}
   */
  statsOf(point, likely) {
    const index = this.indexOf(point, likely);
    const side = this.pair && sideOf(this.pair, point);
    if (!this.fit || !side || index < 0) return null;
    const { alphas, slacks, decision, roles, status } = this.fit;
    const supportStatus = this.supportStatuses[index];
    return {
      alpha: alphas[index],
      slack: slacks[index],
      signedMargin: side * decision[index],
      role: roles[index],
      isBounded: supportStatus === "bounded" || (supportStatus === "wrong" && status === "optimal"),
    };
  }

  /**
   * @param {Point} point
   * @param {number} [likely]
   * @returns {SupportStatus}
   */
  supportStatusOf(point, likely) {
    return this.supportStatuses[this.indexOf(point, likely)] ?? "plain";
  }
}
