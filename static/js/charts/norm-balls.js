/** The outlines of the ℓ1, ℓ2 and ℓ∞ balls. */

/** @type {(norm: "l1" | "l2" | "max", radius: number) => Pair[]} */
export function ball(norm, radius) {
  return Array.from({ length: 73 }, (_, index) => {
    const [x, y] = [Math.cos((index * Math.PI) / 36), Math.sin((index * Math.PI) / 36)];
    const length = { l1: Math.abs(x) + Math.abs(y), l2: 1, max: Math.max(Math.abs(x), Math.abs(y)) }[norm];
    return [(radius * x) / length, (radius * y) / length];
  });
}
