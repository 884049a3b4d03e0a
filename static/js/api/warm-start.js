/** Remembers each machine's last α, to warm-start the next solve. */

import { classPairsOf, pairOf, sideIn } from "../scene/classes.js";

export class WarmStart {
  /** @type {Map<string, {points: Point[], indices: number[], alphas: number[]}>} */
  #byMachine = new Map();
  /** @type {Result | undefined} */
  #last;

  /** @param {Result} result */
  remember(result) {
    this.#last = result;
    for (const { classes, indices, alphas } of result.machines)
      if (alphas) this.#byMachine.set(String(classes), { points: result.scene.points, indices, alphas });
  }

  /** @type {(scene: Scene) => number[][]} for each machine, the last α of each of its points */
  alphasFor(scene) {
    const [last, pair] = [this.#last, pairOf(scene)];
    if (last?.reply.support_vectors && hasOnlyMoved(last, scene)) return last.machines.map((m) => m.alphas);
    return (pair ? [pair] : classPairsOf(scene)).map((classes) => {
      const { points = [], indices = [], alphas = [] } = this.#byMachine.get(String(classes)) ?? {};
      const byId = new Map();
      for (let at = 0; at < alphas.length; at++) if (alphas[at]) byId.set(points[indices[at]].id, alphas[at]);
      // A machine that is shown alone is sent every point.
      const own = scene.points.filter(({ classIndex }) => pair || sideIn(classes, classIndex));
      return own.map(({ id }) => byId.get(id) ?? 0);
    });
  }
}

/** @type {(last: Result, scene: Scene) => boolean} whether the machines have the same points, as in a drag */
const hasOnlyMoved = ({ scene: solved }, { points, model }) =>
  solved.model === model &&
  solved.points.length === points.length &&
  solved.points.every(
    ({ id, classIndex }, at) => id === points[at].id && classIndex === points[at].classIndex,
  );
