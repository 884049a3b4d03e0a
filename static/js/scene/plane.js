/** Planes of the input space, in any number of features. */

/**
 * @import {Line} from "../plot/contours.js"
 * @typedef {Pick<ProjectingPlane, "origin" | "axes">} Plane its points are origin + x₁·axes[0] + x₂·axes[1]
 * @typedef {Api<"PlaneReply">} ProjectingPlane a point's coordinates are components·(x − origin)
 * @typedef {{w: number[], b: number}} Affine f = w·(x − mean)/scale + b
 */

/** @type {Scaling} */
export const NO_SCALING = { mean: [0, 0], scale: [1, 1] };

/** @type {(left: number[], right: number[]) => number} */
export const dot = (left, right) => left.reduce((sum, value, axis) => sum + value * right[axis], 0);

/** What is left of a unit vector is rounding error below this length. */
const PARALLEL = 1e-6;

/** @type {(plane: ProjectingPlane, at: Row) => Pair} */
export function coordinatesIn({ origin, components: [first, second] }, at) {
  let [across, up] = [0, 0];
  for (let feature = 0; feature < origin.length; feature++) {
    across += first[feature] * (at[feature] - origin[feature]);
    up += second[feature] * (at[feature] - origin[feature]);
  }
  return [across, up];
}

/** @type {(plane: ProjectingPlane, at: Row, position: Pair) => Row} moves a point parallel to the plane */
export function movedTo(plane, at, position) {
  const [across, up] = coordinatesIn(plane, at).map((now, axis) => position[axis] - now);
  return at.map((value, feature) => value + across * plane.axes[0][feature] + up * plane.axes[1][feature]);
}

/** @type {(plane: ProjectingPlane, signs: number[]) => ProjectingPlane} reverses each axis whose sign is −1 */
export function mirrored({ origin, axes, components }, signs) {
  /** @param {Row[]} rows */
  const signed = (rows) => rows.map((row, axis) => row.map((part) => part * signs[axis]));
  return { origin, axes: signed(axes), components: signed(components) };
}

/** @type {(f: Affine, scaling: Scaling | null, at: Row) => number} */
const valueAt = ({ w, b }, scaling, at) =>
  b + dot(w, scaling ? at.map((value, index) => (value - scaling.mean[index]) / scaling.scale[index]) : at);

/** @type {(plane: Plane, f: Affine, scaling: Scaling | null) => Line} f on the plane, in the plane's coordinates */
export function lineIn({ origin, axes }, f, scaling) {
  const slopes = f.w.map((part, feature) => part / (scaling?.scale[feature] ?? 1));
  return { w: axes.map((axis) => dot(slopes, axis)), b: valueAt(f, scaling, origin), scaling: NO_SCALING };
}

/**
 * Turns a plane so that its first axis runs along a new w from the boundary, and its second turns least.
 * @type {(plane: Plane, f: Affine, scaling: Scaling | null) => ProjectingPlane}
 */
export function turnedAlong({ origin, axes }, f, scaling) {
  const scale = (/** @type {number} */ feature) => scaling?.scale[feature] ?? 1;
  const length = Math.sqrt(dot(f.w, f.w));
  const along = f.w.map((part) => part / length);
  /** @param {Row} axis */
  const across = (axis) => {
    const direction = axis.map((part, feature) => part / scale(feature));
    const share = dot(direction, along);
    const rest = direction.map((part, feature) => part - share * along[feature]);
    const left = Math.sqrt(dot(rest, rest));
    return left > PARALLEL ? rest.map((part) => part / left) : null;
  };
  const units = [along, across(axes[1]) ?? across(axes[0]) ?? along.map(() => 0)];
  const distance = valueAt(f, scaling, origin) / length;
  return {
    origin: origin.map((value, feature) => value - distance * along[feature] * scale(feature)),
    axes: units.map((unit) => unit.map((part, feature) => part * scale(feature))),
    components: units.map((unit) => unit.map((part, feature) => part / scale(feature))),
  };
}
