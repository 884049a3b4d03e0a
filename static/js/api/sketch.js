/** Builds contours from a drag update's `sketch`, by interpolating f on a fine grid and tracing its levels. */

/** @typedef {{at: Pair, isOnEdge: boolean}} Vertex */

export const LEVELS = /** @type {const} */ ([
  ["negative_margin", -1],
  ["boundary", 0],
  ["positive_margin", 1],
]);

/** @type {Map<string, Float64Array[]>} */
const weightsBySize = new Map();

/**
 * Barycentric interpolation weights, from `count` Chebyshev nodes to `size` evenly spaced positions.
 * @param {number} count
 * @param {number} size
 */
function weightsFor(count, size) {
  const key = `${count} ${size}`;
  const weights =
    weightsBySize.get(key) ??
    Array.from({ length: size }, (_, index) => {
      const shares = Float64Array.from({ length: count }, (_, node) => {
        const distance = index / (size - 1) - (1 - Math.cos((node * Math.PI) / (count - 1))) / 2;
        return ((node % 2 ? -1 : 1) * (node % (count - 1) ? 2 : 1)) / (distance || 1e-100);
      });
      const total = shares.reduce((sum, share) => sum + share);
      return shares.map((share) => share / total);
    });
  weightsBySize.set(key, weights);
  return weights;
}

/**
 * Interpolates each row at `size` positions, and transposes the result.
 * @param {ArrayLike<number>[]} rows
 * @param {number} size
 */
const spread = (rows, size) =>
  weightsFor(rows[0].length, size).map((weights) => {
    const column = new Float64Array(rows.length);
    for (let index = 0; index < rows.length; index++) {
      const row = rows[index];
      let sum = 0;
      for (let node = 0; node < weights.length; node++) sum += weights[node] * row[node];
      column[index] = sum;
    }
    return column;
  });

/** @type {(sketch: number[][], size: number) => Float64Array[]} f on an even grid, a row for each x₂ */
export const onGrid = (sketch, size) => spread(spread(sketch, size), size);

/**
 * @param {Float64Array[]} grid
 * @param {Rectangle} window
 * @param {readonly (typeof LEVELS)[number][]} [levels]
 * @returns {{contours: Api<"Levels">, regions: Api<"Levels">}}
 */
export function traced(grid, window, levels = LEVELS) {
  const [contours, regions] = /** @type {Api<"Levels">[]} */ ([{}, {}]);
  for (const [name, level] of levels) {
    const rings = ringsAbove(grid, level, window);
    regions[name] = rings.map((ring) => [...ring, ring[0]].map(({ at }) => at));
    contours[name] = rings.flatMap(splitAtEdges);
  }
  return { contours, regions };
}

/**
 * Traces the outline of each region where f > level. Nodes beyond the grid count as outside.
 * @type {(grid: Float64Array[], level: number, window: Rectangle) => Vertex[][]}
 */
function ringsAbove(grid, level, { x1, x2 }) {
  const size = grid.length;
  const exists = (/** @type {number} */ x, /** @type {number} */ y) =>
    x >= 0 && x < size && y >= 0 && y < size;
  const isInside = (/** @type {number} */ x, /** @type {number} */ y) => exists(x, y) && grid[y][x] > level;
  const isPassed = new Uint8Array(size * size);

  /** @type {(x: number, y: number) => Vertex[]} starts at a node whose left neighbour is outside */
  const walk = (x, y) => {
    const ring = [];
    for (let [outX, outY] = [-1, 0]; outX !== -1 || !isPassed[y * size + x]; ) {
      if (outX === -1) isPassed[y * size + x] = 1;
      const isOnEdge = !exists(x + outX, y + outY);
      const share = isOnEdge ? 0 : (grid[y][x] - level) / (grid[y][x] - grid[y + outY][x + outX]);
      const [across, up] = [(x + share * outX) / (size - 1), (y + share * outY) / (size - 1)];
      /** @type {Pair} */
      const at = [x1[0] + across * (x1[1] - x1[0]), x2[0] + up * (x2[1] - x2[0])];
      if (!isOnEdge || !(x % (size - 1) || y % (size - 1)) || !ring.at(-1)?.isOnEdge)
        ring.push({ at, isOnEdge });

      const [aheadX, aheadY] = [x - outY, y + outX];
      if (!isInside(aheadX, aheadY)) [outX, outY] = [-outY, outX];
      else if (isInside(aheadX + outX, aheadY + outY))
        [x, y, outX, outY] = [aheadX + outX, aheadY + outY, outY, -outX];
      else [x, y] = [aheadX, aheadY];
    }
    return ring;
  };

  const rings = [];
  for (let y = 0; y < size; y++) {
    const row = grid[y];
    for (let x = 0; x < size; x++)
      if (row[x] > level && !(x && row[x - 1] > level) && !isPassed[y * size + x]) rings.push(walk(x, y));
  }
  return rings;
}

/** @type {(ring: Vertex[]) => Pair[][]} */
function splitAtEdges(ring) {
  const start = Math.max(
    ring.findIndex(({ isOnEdge }) => isOnEdge),
    0,
  );
  /** @type {Pair[][]} */
  const lines = [[]];
  for (const { at, isOnEdge } of [...ring.slice(start), ...ring.slice(0, start + 1)]) {
    if (isOnEdge) lines.push([]);
    else lines[lines.length - 1].push(at);
  }
  return lines.filter((line) => line.length > 1);
}
