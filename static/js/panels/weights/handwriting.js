/**
 * Turns pen strokes into pixels like the data's own. The digits were made so: each was centred and scaled to fill
 * a bitmap's height, and its ink was counted in blocks of 4 × 4.
 */

/**
 * @typedef {Pair[]} Stroke with y downwards
 * @typedef {object} Hand how a set's pictures are written, on average
 * @property {Pair} shape rows and columns
 * @property {Pair} inkRange the values of paper and of full ink
 * @property {number} ink as a share of the picture
 * @property {Pair} size the width and the height that the ink spans, in pixels
 */

const BLOCK = 4;
/** A finer picture needs fewer dots to a pixel. */
const MAX_DOTS_ACROSS = 128;
/** The pen's radius lies between these shares of the writing's height. */
const [THINNEST, THICKEST] = [0.04, 0.16];
/** Narrow writing is widened by at most this much, so that a 1 stays a line. */
const MAX_WIDENING = 1.4;

/** @type {(rows: Row[], shape: Pair, inkRange: Pair) => Hand} */
export function handOf(rows, shape, inkRange) {
  const [[paper, full], columns] = [inkRange, shape[1]];
  let [ink, width, height] = [0, 0, 0];
  for (const row of rows) {
    // The height was made to fill whole rows. A column at the ink's edge counts by its darkest pixel.
    const [across, down] = [Array(columns).fill(0), Array(shape[0]).fill(0)];
    for (const [at, value] of row.entries()) {
      const [share, x, y] = [(value - paper) / (full - paper || 1), at % columns, Math.floor(at / columns)];
      ink += share / row.length;
      across[x] = Math.max(across[x], share);
      down[y] = Math.max(down[y], share);
    }
    width += across.reduce((sum, share) => sum + share);
    height += down.filter((share) => share > 0).length;
  }
  return { shape, inkRange, ink: ink / rows.length, size: [width / rows.length, height / rows.length] };
}

/** @type {(x: number, y: number, from: Pair, to: Pair) => number} */
function squaredDistance(x, y, from, to) {
  const [dx, dy] = [to[0] - from[0], to[1] - from[1]];
  const along = ((x - from[0]) * dx + (y - from[1]) * dy) / (dx * dx + dy * dy || 1);
  const share = Math.min(Math.max(along, 0), 1);
  return (x - from[0] - share * dx) ** 2 + (y - from[1] - share * dy) ** 2;
}

/** @type {(strokes: Stroke[], hand: Hand, radius: number) => Stroke[]} centred and scaled for a pen of that radius, in pixels */
function fitted(strokes, { shape, size }, radius) {
  const [xs, ys] = [0, 1].map((axis) => strokes.flat().map((at) => at[axis]));
  const [width, height] = [xs, ys].map((values) => Math.max(...values) - Math.min(...values) || 1e-9);
  const [x0, y0] = [xs, ys].map((values) => (Math.max(...values) + Math.min(...values)) / 2);
  const [roomX, roomY] = size.map((length) => Math.max(length - 2 * radius, 0));
  // A flat stroke is not blown up to the full height.
  const scaleY = roomY / Math.max(height, width / 2);
  const scaleX = Math.min(roomX / width, MAX_WIDENING * scaleY);
  return strokes.map((stroke) =>
    stroke.map(([x, y]) => [shape[1] / 2 + (x - x0) * scaleX, shape[0] / 2 + (y - y0) * scaleY]),
  );
}

/** @type {(strokes: Stroke[], hand: Hand) => Row} with a pen that leaves as much ink as the data have */
export function pixelsOf(strokes, hand) {
  const [[rows, columns], [paper, full]] = [hand.shape, hand.inkRange];
  const block = Math.max(Math.min(BLOCK, Math.floor(MAX_DOTS_ACROSS / Math.max(rows, columns))), 1);
  const across = block * columns;
  const distances = new Float64Array(across * block * rows);
  const [least, most] = [THINNEST, THICKEST].map((share) => share * hand.size[1]);
  let radius = (least + most) / 2;
  // The scale depends on the pen and the pen on the scale, but only a little.
  for (let round = 0; round < 2; round++) {
    distances.fill(Infinity);
    for (const stroke of fitted(strokes, hand, radius))
      for (const [index, to] of stroke.entries()) {
        const from = stroke[index - 1] ?? to;
        for (let dot = 0; dot < distances.length; dot++) {
          const [x, y] = [((dot % across) + 0.5) / block, (Math.floor(dot / across) + 0.5) / block];
          distances[dot] = Math.min(distances[dot], squaredDistance(x, y, from, to));
        }
      }
    const reach = Math.sqrt(distances.toSorted()[Math.floor(hand.ink * (distances.length - 1))]);
    radius = Math.min(Math.max(reach, least), most);
  }
  const counts = Array(rows * columns).fill(0);
  for (const [dot, distance] of distances.entries())
    if (Math.sqrt(distance) <= radius)
      counts[Math.floor(dot / across / block) * columns + Math.floor((dot % across) / block)] += 1;
  return counts.map((count) => paper + ((full - paper) * count) / block ** 2);
}
