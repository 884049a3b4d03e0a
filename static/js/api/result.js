/** A reply, tied to the scene that it was computed for. */

/**
 * @import {Pair, Point, Rectangle, Scene} from "../scene/scene.js"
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
 * @property {number[]} decision
 * @property {number[]} slacks
 * @property {Role[]} roles
 * @property {number} objective
 * @property {{gap: number, kkt: number, dual_objective: number}} certificate
 * @property {Monomial[] | null} polynomial
 * @property {number | null} C
 * @property {Levels} contours
 * @property {Levels} regions
 * @property {number[][] | null} surface
 * @property {number[][] | null} term
 * @typedef {object} Witness
 * @property {number[]} weights
 * @property {number} distance
 * @property {number[] | null} point
 * @property {{negative: number[], positive: number[]} | null} hulls
 * @typedef {{message: string, scaling: Scaling | null, solver: {iterations: number, seconds: number}}} Common
 * @typedef {Common & (Fit | {status: "not_separable", witness: Witness})} Reply
 * @typedef {{alpha: number, slack: number, signedMargin: number, role: Role, isBounded: boolean}} Facts
 * @typedef {"plain" | "free" | "bounded" | "wrong" | "witness"} Standing how a point is marked
 */

/** @param {Pick<Fit, "roles">} fit */
export const errorCount = ({ roles }) => roles.filter((role) => role === "misclassified").length;

export class Result {
  /** @type {Map<number, number> | undefined} */
  #indices;

  /**
   * @param {Scene} scene
   * @param {Rectangle} window the rectangle of the picture
   * @param {number | null} termOf the id of the point whose term was asked for
   * @param {Reply} reply
   */
  constructor(scene, window, termOf, reply) {
    this.scene = scene;
    this.window = window;
    this.termOf = termOf;
    this.reply = reply;
    this.fit = reply.status === "not_separable" ? null : reply;
    this.witness = reply.status === "not_separable" ? reply.witness : null;
  }

  /**
   * Where the reply speaks of this point, or -1 if it was added or relabelled since.
   * @param {Point} point
   * @param {number} [likely] its place in the current scene
   */
  indexOf(point, likely = 0) {
    const { points } = this.scene;
    let index = likely;
    if (points[index]?.id !== point.id) {
      this.#indices ??= new Map(points.map(({ id }, place) => [id, place]));
      index = this.#indices.get(point.id) ?? -1;
    }
    return points[index]?.sign === point.sign ? index : -1;
  }

  /**
   * @param {Point} point
   * @param {number} [likely]
   * @returns {Facts | null}
   */
  factsOf(point, likely) {
    const index = this.indexOf(point, likely);
    if (!this.fit || index < 0) return null;
    const { alphas, slacks, decision, roles, C } = this.fit;
    return {
      alpha: alphas[index],
      slack: slacks[index],
      signedMargin: point.sign * decision[index],
      role: roles[index],
      isBounded: alphas[index] === C,
    };
  }

  /**
   * @param {Point} point
   * @param {number} [likely]
   * @returns {Standing}
   */
  standingOf(point, likely) {
    const index = this.indexOf(point, likely);
    if (index < 0) return "plain";
    if (!this.fit) return this.witness?.weights[index] ? "witness" : "plain";
    const alpha = this.fit.alphas[index];
    if (alpha === 0) return "plain";
    if (this.fit.roles[index] === "misclassified") return "wrong";
    return alpha === this.fit.C ? "bounded" : "free";
  }
}
