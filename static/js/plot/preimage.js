/** Inverts a typed feature map numerically, since it has no closed-form inverse. */

const STEPS = 25;

/**
 * Finds a point near `start` whose image is closest to `position`, by damped Gauss-Newton steps.
 * @param {(at: Pair) => number[]} project
 * @param {Pair} position
 * @param {Pair} start
 * @param {Pair} freedom the length scale of each axis; 0 fixes that coordinate
 * @returns {Pair}
 */
export function preimage(project, position, start, freedom) {
  const residualOf = (/** @type {Pair} */ at) => project(at).map((value, axis) => position[axis] - value);
  /** @type {(at: Pair, step: number[]) => Pair} */
  const moved = (at, step) => [at[0] + step[0] * freedom[0], at[1] + step[1] * freedom[1]];
  let [at, residual, damping] = [start, residualOf(start), 1e-3];
  for (let count = 0; count < STEPS; count++) {
    const [u, v] = [
      [1e-6, 0],
      [0, 1e-6],
    ].map((step) => residualOf(moved(at, step)).map((value, axis) => (residual[axis] - value) / 1e-6));
    /** @type {(one: number[], other: number[]) => number} */
    const inner = (one, other) => one[0] * other[0] + one[1] * other[1];
    const ridge = damping * (inner(u, u) + inner(v, v));
    const [a, b, c, p, q] = [
      inner(u, u) + ridge,
      inner(u, v),
      inner(v, v) + ridge,
      inner(u, residual),
      inner(v, residual),
    ];
    const step = [c * p - b * q, a * q - b * p].map((part) => part / (a * c - b * b));
    const next = moved(
      at,
      step.map((part) => part / Math.max(4 * Math.hypot(...step), 1)),
    );
    const nextResidual = residualOf(next);
    if (Math.hypot(...nextResidual) < Math.hypot(...residual))
      [at, residual, damping] = [next, nextResidual, damping / 4];
    else damping *= 8;
  }
  return /** @type {Pair} */ (
    at.map((value, axis) => (value === start[axis] ? value : Number(value.toPrecision(6))))
  );
}
