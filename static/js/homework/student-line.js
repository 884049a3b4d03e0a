/** Converts between a line that a student draws and the w and b that they would type. */

/** @type {(one: number, other: number) => number} */
const divisorOf = (one, other) => (other ? divisorOf(other, one % other) : Math.abs(one));

/** @type {(above: number, below: number) => string} */
function fraction(above, below) {
  const common = divisorOf(above, below) * Math.sign(below);
  return below === common ? String(above / common) : `${above / common}/${below / common}`;
}

/**
 * The sign classifies most points correctly, and the scale gives the nearest point |f| = 1.
 * @param {Pair[]} ends two positions whose coordinates are multiples of 1/2
 * @param {{at: Pair, sign: ClassIndex}[]} points
 */
export function entriesForLine([[x1, x2], [z1, z2]], points) {
  // Multiplying by 4 makes w and b integers.
  const [w1, w2] = [4 * (z2 - x2), 4 * (x1 - z1)];
  const b = -w1 * x1 - w2 * x2;
  const margins = points.map(({ at, sign }) => sign * (w1 * at[0] + w2 * at[1] + b));
  const facing = Math.sign(margins.reduce((sum, margin) => sum + Math.sign(margin), 0)) || 1;
  const scale = facing * Math.min(...margins.filter(Boolean).map(Math.abs));
  return { w: [fraction(w1, scale), fraction(w2, scale)], b: [fraction(b, scale)] };
}

/**
 * Where w·x + b = 0, or where w·(x₁², x₂²) + b = 0, out to `edge` and perhaps beyond.
 * @type {(w: number[], b: number, edge: number, isSquared: boolean) => Pair[][]}
 */
export function zeroLevel([w1, w2], b, edge, isSquared) {
  if (Math.abs(w1) > Math.abs(w2))
    return zeroLevel([w2, w1], b, edge, isSquared).map((path) => path.map(([x, y]) => [y, x]));
  const height = (/** @type {number} */ across) => -(b + w1 * across) / w2;
  if (!isSquared) return [[-edge, edge].map((across) => [across, height(across)])];
  // Only the part of the line where both squares are non-negative maps back to input space.
  const ends = [0, -b / w1, edge ** 2].filter((at) => at >= 0 && at <= edge ** 2 && height(at) > -1e-9);
  const [low, high] = [Math.min(...ends), Math.max(...ends)];
  const squares = Array.from(
    { length: ends.length && 41 },
    (_, step) => low + (high - low) * Math.sin((Math.PI * step) / 80) ** 2,
  );
  return [1, -1].flatMap((right) =>
    [1, -1].map((up) =>
      squares.map(
        (at) => /** @type {Pair} */ ([right * Math.sqrt(at), up * Math.sqrt(Math.max(height(at), 0))]),
      ),
    ),
  );
}
