/** A reply, tied to the scene that it was computed for. */

import { pairOf, sideOf } from "../scene/classes.js";
import { hasClasses, hasTarget, squaresSlack, targetOf } from "../scene/tasks.js";

/**
 * @import {ClassPair} from "../scene/classes.js"
 * @typedef {"outside" | "on_margin" | "inside_margin" | "misclassified" | "correct" | "undecided"} ClassRole the last two only of a `Candidate`
 * @typedef {ClassRole | "inside_tube" | "on_tube" | "outside_tube" | "inlier" | "on_boundary" | "outlier"} Role
 * @typedef {{x: number[], f: (number | null)[]}} Curve
 * @typedef {Record<"negative_margin" | "boundary" | "positive_margin", Pair[][]>} Levels
 * @typedef {{mean: number[], scale: number[]}} Scaling
 * @typedef {{powers: Pair, coefficient: number}} Monomial
 * @typedef {object} Fit a machine that has a function f
 * @property {"optimal" | "inexact"} status
 * @property {number[] | null} w
 * @property {number} b for one class, −ρ
 * @property {number | null} margin null if w = 0, and absent in the tasks that have none
 * @property {number[]} support_vectors
 * @property {number[]} alphas in regression, α − α*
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
 * @property {{iterations: number, seconds: number}} solver
 * @property {number} [equivalent_C] this and the rest belong to some tasks, or to ν
 * @property {{violating: number, support: number} | null} [nu_shares]
 * @property {number} [epsilon]
 * @property {number} [tube] its half-width, in the target's units
 * @property {{mean: number, scale: number} | null} [target_scaling]
 * @property {Curve | null} [curve]
 * @property {number} [rmse]
 * @property {number | null} [r2]
 * @property {number | null} [rho]
 * @property {number | null} [radius]
 * @property {number[] | null} [centre]
 * @typedef {object} Witness
 * @property {number[]} weights
 * @property {number} distance
 * @property {boolean} contradiction
 * @property {number[] | null} point
 * @property {{negative: number[], positive: number[]} | null} hulls
 * @typedef {{classes: ClassPair, indices: number[], message: string, scaling: Scaling | null, definiteness: string | null, witness: Witness | null}} MachineFields
 * @typedef {Fit & MachineFields} Machine without a classifier, it has the reply's status, and its numbers are null
 * @typedef {object} Reply for any number of classes. Two classes are one machine.
 * @property {"optimal" | "inexact" | "not_separable" | "no_margin" | "not_a_kernel"} status
 * @property {string} message
 * @property {{least: number | null, greatest: number} | null} [nu_range]
 * @property {Machine[]} machines
 * @property {Record<string, number[]>} standings
 * @property {number[] | null} support_vectors null unless every machine has a classifier
 * @property {Pair[][] | null} borders
 * @property {{labels: (ClassIndex | null)[], decision: number[][]} | null} predictions with each machine's f
 * @property {number[] | null} direction
 * @property {Pair[][] | null} undefined
 * @property {ClassIndex[]} classes
 * @property {Pair[][][] | null} regions this and the rest come from a vote, so one machine has none
 * @property {ClassIndex[] | null} [fitted]
 * @property {Record<string, Pair[][]> | null} [doubts]
 * @typedef {{alpha?: number, weight?: number, slack?: number, signedMargin?: number, value?: number, residual?: number, role: Role, isBounded: boolean}} PointStats
 * @typedef {{margin?: number | null, tube?: number, support?: number, errors?: number, points: number, rmse?: number, r2?: number | null}} Totals
 * @typedef {"plain" | "free" | "bounded" | "wrong" | "plain_wrong" | "free_wrong" | "outlier" | "plain_outlier" | "witness" | "absent"} SupportStatus
 * decides how a point is drawn. At an optimum of the hinge loss, a wrong point is always bounded.
 */

export class Result {
  /** @type {Map<number, number> | undefined} */
  #indices;
  /** @type {Set<number>[] | undefined} each machine's support vectors */
  #supports;
  /** @type {string | null} the name of the projection in which its curves were traced */
  tracedIn = "plain";
  /** @type {Rectangle | null} the view that was asked for */
  view = null;

  /**
   * @param {Scene} scene
   * @param {Rectangle} window the area that the contours cover
   * @param {number | null} termOf the id of the point whose term was asked for
   * @param {Reply} reply
   * @param {boolean} [isDragUpdate] whether it is a brief reply sent during a drag
   * @param {Row | null} [probe] the position for which a prediction was requested
   */
  constructor(scene, window, termOf, reply, isDragUpdate = false, probe = null) {
    this.scene = scene;
    this.window = window;
    this.termOf = termOf;
    this.reply = reply;
    this.isDragUpdate = isDragUpdate;
    this.probe = probe;
    this.machines = reply.machines;
    /** The classes of the machine that is shown alone, if there is one. `fit` and `witness` are its own. */
    this.pair = pairOf(scene);
    const [first] = reply.machines;
    this.fit = this.pair && reply.support_vectors ? first : null;
    this.witness = (this.pair && first.witness) ?? null;
    this.isIndefinite = reply.status === "not_a_kernel";
    this.scaling = first.scaling;
    /** @type {SupportStatus[]} */
    this.supportStatuses = Array(scene.points.length).fill("plain");
    for (const [supportStatus, indices] of Object.entries(reply.standings))
      for (const index of indices) this.supportStatuses[index] = /** @type {SupportStatus} */ (supportStatus);
  }

  /** Summary numbers, if there is an f. The margin is the narrowest of any machine. `errors` counts outliers, or points outside the tube, too. */
  get totals() {
    const { pair, reply, fit, scene } = this;
    if (!reply.support_vectors) return null;
    const margins = this.machines.flatMap(({ margin }) => margin ?? []);
    const { tube, rmse, r2 } = fit ?? {};
    return {
      margin: margins.length ? Math.min(...margins) : null,
      support: reply.support_vectors.length,
      errors:
        reply.standings.wrong?.length ??
        reply.standings.bounded.filter((index) => fit?.roles[index] === "outside_tube").length,
      points: scene.points.filter((point) => (pair ? sideOf(pair, point) : point.sampleWeight !== 0)).length,
      ...(hasTarget(scene) && { tube, rmse, r2 }),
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
    const [supportStatus, { scene }] = [this.supportStatuses[index], this];
    return {
      alpha: alphas[index],
      slack: slacks[index],
      value: decision[index],
      ...(hasClasses(scene) && { signedMargin: side * decision[index] }),
      ...(hasTarget(scene) && { residual: targetOf(scene.points[index].at) - decision[index] }),
      role: roles[index],
      isBounded:
        supportStatus === "bounded" ||
        (supportStatus === "wrong" && status === "optimal" && !squaresSlack(scene)),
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

  /** @type {(point: Point, likely?: number) => boolean} */
  isWrong(point, likely) {
    return this.supportStatusOf(point, likely) === "wrong";
  }

  /** @type {(point: Point, likely?: number) => Machine[]} those in which the point is a support vector */
  machinesSupportedBy(point, likely) {
    const index = this.indexOf(point, likely);
    this.#supports ??= this.machines.map(
      ({ alphas, indices }) => new Set(indices.filter((_, at) => alphas?.[at])),
    );
    return this.machines.filter((_, machine) => this.#supports?.[machine].has(index));
  }
}
