/** A scene's classes, and the pair of them that the shown binary machine separates. */

import { config } from "../config.js";
import { hasClasses } from "./tasks.js";

/**
 * @typedef {Pick<Scene, "points" | "model"> & {task?: Task}} Problem
 * @typedef {[negative: ClassIndex | null, positive: ClassIndex]} ClassPair null stands for the rest
 */

/** Every class that a point can have, in rising order. */
export const CLASS_INDICES = config.classes.map(({ sign }) => sign);

/** @type {WeakMap<Point[], Map<ClassIndex, number>>} */
const sizesByPoints = new WeakMap();
/** @type {ClassPair} */
const DEFAULT_PAIR = [-1, 1];

/** @type {(points: Point[]) => Map<ClassIndex, number>} the size of each non-empty class, in rising order */
export function sizesOf(points) {
  const known = sizesByPoints.get(points);
  if (known) return known;
  const sizes = new Map();
  for (const { classIndex } of points) sizes.set(classIndex, (sizes.get(classIndex) ?? 0) + 1);
  sizesByPoints.set(points, new Map([...sizes].sort(([a], [b]) => a - b)));
  return sizesOf(points);
}

/** @param {Pick<Scene, "points">} scene */
export const classesOf = ({ points }) => [...sizesOf(points).keys()];

/** @param {Pick<Scene, "points">} scene */
export const isMulticlass = ({ points }) => sizesOf(points).size > 2;

/**
 * Whether classes are named by letters, because there are some beyond −1 and +1.
 * @param {Pick<Scene, "points">} scene
 */
export const isLettered = (scene) => classesOf(scene).some((classIndex) => classIndex > 1);

/** @param {ClassIndex} classIndex */
export const classStyleOf = (classIndex) => config.classes[Math.max(classIndex, 0)];

/**
 * The classes that a point can be given: all up to the highest one in use.
 * @param {import("./tasks.js").Sample} scene
 * @param {ClassIndex} [chosen] one that may have no point yet
 */
export function offeredClasses(scene, chosen = 1) {
  if (!hasClasses(scene)) return [1];
  const last = Math.max(1, chosen, ...classesOf(scene));
  return CLASS_INDICES.filter((classIndex) => classIndex <= last);
}

/** @type {(scene: Pick<Scene, "points">, classIndex: ClassIndex) => ClassIndex} cycles through the offered classes */
export function nextClass(scene, classIndex) {
  const offered = offeredClasses(scene, classIndex);
  return offered[(offered.indexOf(classIndex) + 1) % offered.length];
}

/** @type {(scene: Problem) => ClassPair[]} one for each binary machine, in the API's order */
export function classPairsOf(scene) {
  const classes = classesOf(scene);
  if (scene.model.strategy === "ovr") return classes.map((classIndex) => [null, classIndex]);
  return classes.flatMap((low, index) =>
    classes.slice(index + 1).map((high) => /** @type {ClassPair} */ ([low, high])),
  );
}

/** @type {(scene: Problem) => ClassPair | null} the shown machine's classes, or null if all classes are shown together */
export function pairOf(scene) {
  const [classes, { pair }] = [classesOf(scene), scene.model];
  if (classes.length <= 2) return classes.length === 2 ? [classes[0], classes[1]] : DEFAULT_PAIR;
  return pair &&
    pair[0] !== pair[1] &&
    pair.every((classIndex) => classIndex === null || classes.includes(classIndex))
    ? pair
    : null;
}

/** @type {(pair: ClassPair, classIndex: ClassIndex) => number} the class's label y in that machine, or 0 if it is left out */
export function sideIn([negative, positive], classIndex) {
  if (classIndex === positive) return 1;
  return negative === null || classIndex === negative ? -1 : 0;
}

/** @type {(pair: ClassPair, point: Point) => number} like `sideIn`, but also 0 if the sample weight is 0 */
export const sideOf = (pair, { classIndex, sampleWeight }) =>
  sampleWeight === 0 ? 0 : sideIn(pair, classIndex);

/** @type {(scene: Problem) => number[]} each point's label y in the shown machine */
export function sidesOf(scene) {
  const pair = pairOf(scene) ?? DEFAULT_PAIR;
  return scene.points.map((point) => sideOf(pair, point));
}

/** @param {ClassPair} pair */
export const isDefaultPair = (pair) => String(pair) === String(DEFAULT_PAIR);

/**
 * Whether the weights differ from one machine to the next: a machine against the rest balances its own two sides.
 * @param {Problem} scene
 */
export function balancesEachMachine(scene) {
  const [pair, { class_weight: byClass, strategy }] = [pairOf(scene), scene.model];
  return byClass === "balanced" && (pair ? pair[0] === null : strategy === "ovr");
}

/** @type {(scene: Problem, classIndex: ClassIndex) => number} in the shown machine, or else in the class's own */
export function classWeightOf(scene, classIndex) {
  const [{ class_weight: byClass }, { length }, sizes] = [scene.model, scene.points, sizesOf(scene.points)];
  if (byClass !== "balanced") return byClass?.[classIndex] ?? 1;
  const size = sizes.get(classIndex);
  if (!size) return 1;
  if (!balancesEachMachine(scene)) return length / (sizes.size * size);
  const positive = pairOf(scene)?.[1] ?? classIndex;
  return length / (2 * (classIndex === positive ? size : length - (sizes.get(positive) ?? 0)));
}

/** @param {Problem} scene */
export const isWeighted = ({ points, model }) =>
  Boolean(model.class_weight) || points.some(({ sampleWeight }) => sampleWeight !== undefined);
