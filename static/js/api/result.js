/** A reply, tied to the scene that it was computed for. */

import { pairOf, sideOf } from "../scene/classes.js";
import { hasClasses, hasTarget, squaresSlack, targetOf } from "../scene/tasks.js";

/**
 * @import {ClassPair} from "../scene/classes.js"
 * @typedef {Api<"ScalingReply">} Scaling
 * @typedef {Api<"SolveOptimal" | "SolveInexact">} Classified
 * @typedef {NonNullable<Api<"SolveOptimal" | "RegressOptimal" | "OneClassOptimal">["roles"]>[number] | "correct" | "undecided"} Role the last two only of a `Candidate`
 * @typedef {Pick<Api<"RegressOptimal">, "epsilon" | "tube" | "target_scaling" | "curve" | "rmse" | "r2"> & Pick<Api<"OneClassOptimal">, "rho" | "radius" | "centre">} TaskFields
 * @typedef {Having<Omit<Classified, "classes" | "roles" | "witness">, "support_vectors" | "slacks" | "contours" | "regions"> & Partial<TaskFields> & {roles: Role[]}} Fit
 * a machine that has a function f, as `withFitFields` gives it. In regression `alphas` are α − α*, and for one class `b` is −ρ.
 * @typedef {Fit & Pick<Api<"MachineReply">, "indices" | "witness"> & {classes: ClassPair}} Machine without a classifier, it has the reply's status, and its numbers are null
 * @typedef {{labels: (ClassIndex | null)[]} & Pick<Api<"Votes">, "decision">} Predictions null stands for the rest
 * @typedef {Omit<Api<"MulticlassReply">, "machines" | "predictions"> & Partial<Api<"ProjectReply">> & {machines: Machine[], predictions: Predictions | null}} Reply
 * for any number of classes. Two classes are one machine, which has none of the fields that come from a vote.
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
