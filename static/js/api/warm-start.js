/** Remembers each machine's last α by point id, to warm-start the next solve. */

import { classPairsOf, pairOf, sideIn } from "../scene/classes.js";

export class WarmStart {
  /** @type {Map<string, Map<number, number>>} */
  #byMachine = new Map();
  /** @type {Scene | undefined} */
  #solved;

  /** @param {Result} result */
  remember({ scene, fit, ensemble }) {
    this.#solved = scene;
    const machines = ensemble?.machines ?? (fit ? [{ ...fit, classes: pairOf(scene), indices: null }] : []);
    for (const { classes, alphas, indices } of machines) {
      if (!alphas) continue;
      const byId = new Map();
      for (let at = 0; at < alphas.length; at++)
        if (alphas[at]) byId.set(scene.points[indices?.[at] ?? at].id, alphas[at]);
      this.#byMachine.set(String(classes), byId);
    }
  }

  /**
   * The warm-start fields for the next request.
   * @param {Scene} scene
   */
  fieldsFor(scene) {
    /** @type {(match: unknown, points: Point[]) => number[]} */
    const alphasOf = (match, points) => {
      const known = this.#byMachine.get(String(match));
      return points.map(({ id }) => known?.get(id) ?? 0);
    };
    const [{ points, model }, pair, solved] = [scene, pairOf(scene), this.#solved];
    if (pair) return { warm_start: alphasOf(pair, points) };
    const isAlike = solved?.model === model && solved.points.length === points.length;
    return {
      warm_start: classPairsOf(scene).map((match) =>
        alphasOf(
          match,
          points.filter(({ classIndex }) => sideIn(match, classIndex)),
        ),
      ),
      moved: isAlike ? [...points.keys()].filter((index) => points[index] !== solved.points[index]) : null,
    };
  }
}
